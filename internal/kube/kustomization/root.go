package kustomization

import (
	"path"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Root returns the path and the mapping of the kustomization in dir. The mapping is nil
// unless the file is exactly one.
func Root(files tree.Tree, dir string) (string, *yaml.Node) {
	for _, name := range FileNames {
		name = path.Join(dir, name)
		if stream := yamlnode.Parse(files[name].Data); stream != nil && len(stream.Content) == 1 && yamlnode.IsMap(stream.Content[0]) {
			return name, stream.Content[0]
		}
	}
	return "", nil
}

// FileIn returns the kustomization file of a directory, with links resolved. If there is none, it returns the usual name.
func FileIn(src tree.Source, dir string) (file string, exists bool) {
	for _, name := range FileNames {
		real, err := tree.Resolve(src, path.Join(dir, name), nil)
		if f, _ := src.Stat(real); err == nil && !f.Directory {
			return real, true
		}
	}
	return path.Join(dir, FileNames[0]), false
}
