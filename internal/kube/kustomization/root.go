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
