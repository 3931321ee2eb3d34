package setters

import (
	"bytes"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// file is one that may hold setter comments.
type file struct {
	// path is for the user, and name leads from the directory that is being set.
	path, name string
	// mustParse is unset for a file that need not be YAML unless it has such a comment.
	mustParse bool
}

func isKustomization(name string) bool { return slices.Contains(kustomization.FileNames, name) }

// find lists the YAML files under root, and the files of any name that its kustomizations read as
// YAML. Each is listed once, whatever links lead to it, and none lies outside root.
func (p *Plan) find(root string) ([]file, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, text.FileError(root, err)
	}
	if !info.IsDir() {
		return []file{{path: root, name: filepath.Base(root), mustParse: true}}, nil
	}
	realRoot, err := tree.DiskPath(root)
	if err != nil {
		return nil, err
	}
	f := finder{root: realRoot, files: map[string]bool{}, outside: map[string]bool{}}
	isYAML := func(name string) bool {
		return yamlnode.HasExtension(name) || isKustomization(name) || name == "Kptfile"
	}
	names, err := yamlnode.Find(tree.HostPath(realRoot), isYAML, f.leadsInside)
	if err != nil {
		return nil, err
	}
	if err := f.add(names); err != nil {
		return nil, err
	}
	shown := func(real string) string { return filepath.Join(root, tree.Rel(realRoot, real)) }
	for _, real := range slices.Sorted(maps.Keys(f.outside)) {
		if data, _ := f.disk.Read(real); bytes.Contains(data, []byte(marker)) && len(p.given(string(data))) > 0 {
			p.warnf("%s has setter comments, but lies outside %s and is left as it is", shown(real), root)
		}
	}
	var files []file
	for _, real := range slices.Sorted(maps.Keys(f.files)) {
		files = append(files, file{path: shown(real), name: tree.Rel(realRoot, real), mustParse: f.files[real]})
	}
	return files, nil
}

// finder works with paths on a tree.Disk, free of links.
type finder struct {
	disk tree.Disk
	root string
	// files tells whether each must parse.
	files, outside map[string]bool
}

func (f *finder) leadsInside(link string) bool {
	real, err := tree.DiskPath(link)
	return err == nil && tree.Within(f.root, real)
}

func (f *finder) add(names []string) error {
	var kustomizations []string
	for _, name := range names {
		real, err := tree.DiskPath(name)
		if err != nil {
			return err
		}
		f.files[real] = !f.isChartTemplate(real)
		if isKustomization(filepath.Base(name)) {
			kustomizations = append(kustomizations, path.Dir(real))
		}
	}
	for _, dir := range kustomizations {
		reach, err := kustomization.Scan(&f.disk, dir)
		if err != nil {
			return err
		}
		for _, use := range reach.Uses {
			f.addUse(use, reach.Entries[use.Target].Directory)
		}
	}
	return nil
}

func (f *finder) addUse(use kustomization.Use, isDir bool) {
	_, listed := f.files[use.Target]
	switch {
	case !use.Exists || isDir:
	case !tree.Within(f.root, use.Target):
		f.outside[use.Target] = true
	case use.Role == kustomization.Data && listed: // a generator's input may be any text
		f.files[use.Target] = false
	case use.Role == kustomization.Patch || use.Role.Builds():
		f.files[use.Target] = true
	}
}

func (f *finder) isChartTemplate(name string) bool {
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		if _, err := f.disk.Stat(path.Join(dir, "../Chart.yaml")); err == nil && path.Base(dir) == "templates" {
			return true
		}
	}
	return false
}
