// Package build is kustomize build with the reference engine's extensions: appends that create
// their list, and patches from outside the directory.
package build

import (
	"fmt"
	"sync"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
)

// Request is one rendering of a directory, which is never modified.
type Request struct {
	Dir     string
	Options stock.Options
	// Strict holds JSON 6902 appends to the RFC, as stock kustomize does.
	Strict bool
	// KustomizationMerge, then KustomizationPatch, edit the kustomization file as the build sees it.
	KustomizationMerge, KustomizationPatch string
	// Patches are applied, in order, to the rendered resources.
	Patches []Patch
}

// InputError is a fault in a patch or an edit that was given from outside the directory.
type InputError struct{ error }

// Unwrap returns the fault.
func (e InputError) Unwrap() error { return e.error }

// building serialises builds, which share kustomize's global schema and its table of transformers.
var building sync.Mutex

// Run renders the directory.
func (b Request) Run() (resmap.ResMap, error) { return b.RunOn(filesys.MakeFsOnDisk()) }

// RunOn is Run for a caller that watches, or stands in for, what the build reads from the disk.
func (b Request) RunOn(disk filesys.FileSystem) (resmap.ResMap, error) {
	building.Lock()
	defer building.Unlock()
	if !b.Strict {
		restore, err := createListsOnAppend()
		if err != nil {
			return nil, err
		}
		defer restore()
	}
	patches, err := parsePatches(b.Patches)
	if err != nil {
		return nil, InputError{err}
	}
	fSys, err := b.editKustomization(disk)
	if err != nil {
		return nil, err
	}
	resources, err := stock.Build(fSys, b.Dir, b.Options)
	if err != nil {
		return nil, err
	}
	for _, patch := range patches {
		if err := patch.apply(resources, b.Strict); err != nil {
			return nil, InputError{fmt.Errorf("%s: %w", patch.name, err)}
		}
	}
	return resources, nil
}
