package build

import (
	_ "unsafe" // for go:linkname

	"sigs.k8s.io/kustomize/api/builtins" //nolint:staticcheck // the only public names of the two transformers
	"sigs.k8s.io/kustomize/api/resmap"
)

// transformerFactories is the table from which kustomize makes every built-in transformer, whether a
// kustomization's field or a config asks for it. krusty offers no way to register one, so the table
// is reached by its link name. Rewriting the patches on disk instead would show in errors and in
// transformer annotations, and could not name the resource that a patch fails on.
//
// If a newer kustomize moves the table, this one stays nil, and the tests of appends fail.
//
//go:linkname transformerFactories sigs.k8s.io/kustomize/api/internal/plugins/builtinhelpers.TransformerFactories
var transformerFactories map[int]func() resmap.TransformerPlugin

// createListsOnAppend wraps the two transformers that apply JSON patches, until restore is called.
func createListsOnAppend() (restore func()) {
	wrapped := map[int]func() resmap.TransformerPlugin{}
	for kind, newStock := range transformerFactories {
		switch newStock().(type) {
		case *builtins.PatchTransformerPlugin, *builtins.PatchJson6902TransformerPlugin:
			wrapped[kind] = newStock
			transformerFactories[kind] = func() resmap.TransformerPlugin { return &appender{stock: newStock(), newStock: newStock} }
		}
	}
	return func() {
		for kind, newStock := range wrapped {
			transformerFactories[kind] = newStock
		}
	}
}
