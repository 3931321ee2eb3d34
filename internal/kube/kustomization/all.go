package kustomization

import (
	"path"
	"slices"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// ScanAll is ScanTree for a tree in which anything may come into use, as after an edit. It follows every
// kustomization, and reads every other file as a plugin config of dir.
func ScanAll(files tree.Tree, dir string) *Reach {
	s := (&Scanner{Source: files.Source()}).start()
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

// LooksRemote reports whether kustomize could take a reference for something to fetch.
func LooksRemote(reference string) bool {
	return alwaysRemote.MatchString(reference) || remoteUnlessLocal.MatchString(reference)
}
