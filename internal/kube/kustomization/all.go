package kustomization

import (
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// RootMark stands for the directory of a tree's files.
const RootMark = "<root>"

// ScanAll is ScanTree for a tree in which anything may come into use, as after an edit. It follows every
// kustomization, and reads every other file as a plugin config of dir. A path that starts with RootMark is
// followed both as it stands and from the top of the tree.
func ScanAll(files tree.Tree, dir string) *Reach {
	s := new(Scanner).start(files.Source())
	s.readsRootMark = true
	loader := path.Join(tree.Mount, dir)
	for _, name := range files.Paths() {
		real, f, exists := s.reach(path.Join(tree.Mount, name))
		switch {
		case slices.Contains(FileNames, path.Base(name)):
			s.kustomization(path.Join(tree.Mount, path.Dir(name)), path.Join(tree.Mount, path.Dir(name)), false)
		case exists && !f.Directory:
			s.pluginConfigs(real, loader)
		}
	}
	return s.Reach
}

// withRootMarks adds, for each reference of dir that starts with RootMark, one that leads there without it.
func withRootMarks(list []Reference, dir string) []Reference {
	all := slices.Clone(list)
	for _, ref := range list {
		if rest, marked := strings.CutPrefix(ref.Path, RootMark+"/"); marked {
			ref.Path = tree.Rel(dir, tree.Mount) + "/" + rest
			all = append(all, ref)
		}
	}
	return all
}

// LooksRemote reports whether kustomize could take a reference for something to fetch.
func LooksRemote(reference string) bool {
	return alwaysRemote.MatchString(reference) || remoteUnlessLocal.MatchString(reference)
}
