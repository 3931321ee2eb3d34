// Package translate turns a request of the engine protocol into one for the reference implementation.
package translate

import (
	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/reference/build"
)

// Build returns the build that r asks for, in r's root directory.
func Build(r protocol.Request[cases.Options]) build.Request {
	o := r.Options
	request := build.Request{
		Dir: r.Dir, KustomizationMerge: o.KustomizationMerge, KustomizationPatch: o.KustomizationPatch,
		Options: stock.Options{
			Helm: o.Helm, HelmCommand: r.Helm, HelmKubeVersion: o.HelmKubeVersion, HelmAPIVersions: o.HelmAPIVersions,
			LoadRestrictor: o.LoadRestrictor, Reorder: o.Reorder, ManagedByLabel: o.ManagedByLabel, Plugins: o.Plugins,
		},
	}
	request.Options.Functions.EnableExec = o.Plugins
	for _, patch := range o.Patches {
		request.Patches = append(request.Patches, build.Patch{Name: "the patch", Text: patch.Patch, Target: patch.Target})
	}
	return request
}
