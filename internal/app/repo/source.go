package repo

import (
	"path"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/flux"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// source is the disk, or a Revision, with the generated kustomizations in place.
type source struct {
	disk      tree.Disk
	revision  *Revision
	generated map[string][]byte
}

func (s *source) Stat(name string) (tree.File, error) {
	if s.generated[name] != nil {
		return tree.File{}, nil
	}
	return s.disk.Stat(s.revision.place(name))
}

func (s *source) Read(name string) ([]byte, error) {
	if data := s.generated[name]; data != nil {
		return data, nil
	}
	return s.disk.Read(s.revision.place(name))
}

func (s *source) List(dir string) ([]string, error) {
	entries, err := s.revision.readDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// identify returns the name of the kustomization file in dir, and what it says it is.
func (s *source) identify(dir string) (file string, component, isFlux bool) {
	for _, name := range kustomization.FileNames {
		real, err := tree.Resolve(s, path.Join(dir, name), nil)
		if f, _ := s.Stat(real); err != nil || f.Directory {
			continue
		}
		data, _ := s.Read(real)
		apiVersion, kind := kustomization.TypeOf(data)
		return name, kind == "Component", strings.HasPrefix(apiVersion, flux.Group+"/")
	}
	return "", false, false
}

// written is a source without the generated kustomizations.
type written struct{ *source }

func (w written) Stat(name string) (tree.File, error) { return w.disk.Stat(w.revision.place(name)) }
