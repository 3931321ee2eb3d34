package argocd

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/gobwas/glob"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Directory says which files of a plain directory count.
type Directory struct {
	Recurse bool   `json:"recurse"`
	Include string `json:"include"`
	Exclude string `json:"exclude"`
}

// Files lists the manifests of a plain directory, and its Jsonnet files.
func (d Directory) Files(src tree.Source, dir string) (manifests, jsonnet []string) {
	tree.Walk(src, dir, func(name string, f tree.File) bool {
		rel := tree.Rel(dir, name)
		switch {
		case f.Directory:
		case d.Include != "" && !matches(d.Include, rel), d.Exclude != "" && matches(d.Exclude, rel):
		case path.Ext(name) == ".jsonnet":
			jsonnet = append(jsonnet, name)
		case slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)):
			manifests = append(manifests, name)
		}
		return name == dir || d.Recurse
	})
	return manifests, jsonnet
}

// matches takes a pattern in which * crosses slashes. A malformed one matches nothing.
func matches(pattern, name string) bool {
	compiled, err := glob.Compile(pattern)
	return err == nil && compiled.Match(name)
}

// Objects reads one file of a plain directory. Argo CD passes over a file that is no manifest, such as Helm values.
func Objects(name string, data []byte) ([]any, error) {
	if bytes.Contains(data, []byte("+argocd:skip-file-rendering")) {
		return nil, nil
	}
	docs, err := manifest.ParseObjects(name, data)
	if err == nil && slices.ContainsFunc(docs, func(doc any) bool { return manifest.Text(doc, "kind") == "" }) {
		err = fmt.Errorf("%s: a document has no kind", name)
	}
	lacks := func(word string) bool { return !bytes.Contains(data, []byte(word)) }
	if err != nil && slices.ContainsFunc([]string{"apiVersion", "kind", "metadata"}, lacks) {
		return nil, nil
	}
	return docs, err
}
