package reference

import (
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/reference/build"
)

func handleBuild(r request) ([]byte, error) {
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
	return stock.AsYAML(request.Run())
}
