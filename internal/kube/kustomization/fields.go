package kustomization

import (
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Survey answers which kustomize fields and built-in plugins a tree uses.
type Survey struct{ kustomizations, configs []*yaml.Node }

// NewSurvey reads every kustomization and every built-in plugin config in files.
func NewSurvey(files tree.Tree) *Survey {
	s := &Survey{}
	addConfigs := func(data string) {
		if !strings.Contains(data, "builtin") {
			return
		}
		for _, doc := range documents([]byte(data)) {
			if setting(doc, "apiVersion") == "builtin" {
				s.configs = append(s.configs, doc)
			}
		}
	}
	for name, f := range files {
		if !slices.Contains(FileNames, path.Base(name)) {
			addConfigs(string(f.Data))
			continue
		}
		for _, doc := range documents(f.Data) {
			s.kustomizations = append(s.kustomizations, doc)
			for _, field := range []string{"generators", "transformers", "validators"} {
				for _, inline := range texts(doc, field) {
					addConfigs(inline)
				}
			}
		}
	}
	return s
}

// Uses reports whether the tree uses a dotted kustomization field such as "labels.includeTemplates".
// "field=value" asks for a value too, and "builtin:Kind" for a plugin config.
func (s *Survey) Uses(field string) bool {
	if kind, ok := strings.CutPrefix(field, "builtin:"); ok {
		return slices.ContainsFunc(s.configs, func(config *yaml.Node) bool { return setting(config, "kind") == kind })
	}
	field, value, valued := strings.Cut(field, "=")
	keys := strings.Split(field, ".")
	return slices.ContainsFunc(s.kustomizations, func(k *yaml.Node) bool {
		if valued {
			return slices.Contains(texts(k, keys...), value)
		}
		return len(yamlnode.All(k, keys...)) > 0
	})
}

// TypeOf returns the apiVersion and kind of a kustomization file. Both may be left out.
func TypeOf(data []byte) (apiVersion, kind string) {
	docs := documents(data)
	if len(docs) == 0 {
		return "", ""
	}
	return setting(docs[0], "apiVersion"), setting(docs[0], "kind")
}
