package build

import (
	"errors"
	"maps"
	_ "unsafe" // for go:linkname

	"sigs.k8s.io/kustomize/api/builtins" //nolint:staticcheck // the only public names of the two transformers
	"sigs.k8s.io/kustomize/api/resmap"

	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
)

// factories makes a transformer of each built-in kind.
type factories = map[int]func() resmap.TransformerPlugin

// transformerFactories is the table from which kustomize makes every built-in transformer, whether a
// kustomization's field or a config asks for it. krusty offers no way to register one, so the table
// is reached by its link name. Rewriting the patches on disk instead would show in errors and in
// transformer annotations, and could not name the resource that a patch fails on.
//
// If a newer kustomize moves the table, this one stays nil, which CheckExtension reports.
//
//go:linkname transformerFactories sigs.k8s.io/kustomize/api/internal/plugins/builtinhelpers.TransformerFactories
var transformerFactories factories

// ErrNoExtension says that appends cannot be made to create their list with the linked kustomize.
var ErrNoExtension = errors.New("the reference implementation cannot extend the linked " + stock.APIModule +
	": its table of built-in transformers has moved, or lacks a patch transformer; use the version in kustcheck's go.mod")

// patchFactories returns the entries of the table for the two transformers that apply JSON patches.
func patchFactories() (factories, error) {
	found := factories{}
	for kind, newStock := range transformerFactories {
		switch newStock().(type) {
		case *builtins.PatchTransformerPlugin, *builtins.PatchJson6902TransformerPlugin:
			found[kind] = newStock
		}
	}
	if len(found) != 2 {
		return nil, ErrNoExtension
	}
	return found, nil
}

// CheckExtension returns ErrNoExtension if every Request that is not Strict would.
func CheckExtension() error {
	building.Lock()
	defer building.Unlock()
	_, err := patchFactories()
	return err
}

// createListsOnAppend wraps the patch transformers, until restore is called.
func createListsOnAppend() (restore func(), err error) {
	originals, err := patchFactories()
	for kind, newStock := range originals {
		transformerFactories[kind] = func() resmap.TransformerPlugin { return &appender{stock: newStock(), newStock: newStock} }
	}
	return func() { maps.Copy(transformerFactories, originals) }, err
}
