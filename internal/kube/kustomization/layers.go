package kustomization

import (
	"path"
	"slices"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// Layer is one kustomization of a build. Its Survey knows only that file.
type Layer struct {
	*Survey
	// Below are the layers whose output this one works on: its bases and components and theirs, and for a
	// component also what its consumer had gathered before it.
	Below []*Layer
}

// Layers returns the kustomizations whose resources go into building a directory of a tree, that one first.
func Layers(files tree.Tree, dir string) []*Layer {
	reach := ScanTree(files, dir)
	s := stack{files: files, uses: reach.Uses, byDir: map[string]*Layer{}}
	s.add(reach.Dir, nil)
	return s.layers
}

type stack struct {
	files  tree.Tree
	uses   []Use
	byDir  map[string]*Layer
	layers []*Layer
}

// add returns the layer of dir followed by those below it, or nil if dir has no kustomization.
func (s *stack) add(dir string, gathered []*Layer) []*Layer {
	if layer, seen := s.byDir[dir]; seen {
		layer.include(gathered)
		return append([]*Layer{layer}, layer.Below...)
	}
	own := tree.Tree{}
	for _, name := range FileNames {
		if f, exists := s.files[tree.Rel(tree.Mount, path.Join(dir, name))]; exists {
			own[name] = f
		}
	}
	if len(own) == 0 {
		return nil
	}
	layer := &Layer{Survey: NewSurvey(own), Below: slices.Clone(gathered)}
	s.byDir[dir] = layer
	s.layers = append(s.layers, layer)
	for _, use := range s.uses { // a kustomization's resources come before its components
		switch {
		case use.From != dir:
		case use.Role == Resource, use.Role == Base:
			layer.include(s.add(use.Target, nil))
		case use.Role == Component:
			layer.include(s.add(use.Target, layer.Below))
		}
	}
	return append([]*Layer{layer}, layer.Below...)
}

func (l *Layer) include(below []*Layer) {
	for _, other := range below {
		if other != l && !slices.Contains(l.Below, other) {
			l.Below = append(l.Below, other)
		}
	}
}
