package reports

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/render/site"
)

// knownProducts are kustomize, and then the tools that hold it.
var knownProducts = []site.Product{
	{Tool: "kustomize", Name: "kustomize"},
	{Tool: "kubectl", Name: "kubectl", BuildsOnly: true},
	{Tool: "argocd", Name: "Argo CD"},
	{Tool: "flux", Name: "Flux", Unrestricted: true, BuildsOnly: true},
	{Tool: "kustomize-controller", Name: "Flux kustomize-controller", Unrestricted: true, BuildsOnly: true, Unlisted: true},
}

// siteProducts lists the versions that people run, each with the release of this run that stands for it.
func (r *Run) siteProducts() []site.Product {
	recorded := each(where(r.Engines, func(e Engine) bool { return isRelease(e.Info) }), func(e Engine) string { return e.Name })
	if len(recorded) == 0 {
		return nil
	}
	products := slices.Clone(knownProducts)
	products[0].Versions = kustomizeVersions(recorded)
	for _, s := range engines.Shipments() {
		product := &products[slices.IndexFunc(products, func(p site.Product) bool { return p.Tool == s.Tool })]
		engine := cmp.Or(sameKubectl(s, recorded), engines.StandIn("kustomize@"+s.Kustomize, recorded))
		product.Versions = append(product.Versions, site.Version{Version: s.Version, First: s.First, Kustomize: s.Kustomize, Engine: engine})
	}
	return products
}

// kustomizeVersions are the releases that are recorded, or that a product ships. A commit that kubectl ships is no release.
func kustomizeVersions(recorded []string) []site.Version {
	versions := each(slices.Concat(recorded, engines.Releases()), func(name string) string { return engines.Describe(name).KustomizeVersion })
	versions = append(versions, each(engines.Shipments(), func(s engines.Shipment) string { return s.Kustomize })...)
	versions = where(versions, func(version string) bool { return semver.IsValid(version) && semver.Prerelease(version) == "" })
	semver.Sort(versions)
	return each(slices.Compact(versions), func(version string) site.Version {
		bare := strings.TrimPrefix(version, "v")
		return site.Version{Version: bare, First: bare, Kustomize: version, Engine: engines.StandIn("kustomize@"+version, recorded)}
	})
}

// sameKubectl returns a recorded kubectl with the kustomize of a kubectl, if possible of its minor release.
// It is nearer than that kustomize, since kubectl builds it against other libraries.
func sameKubectl(s engines.Shipment, recorded []string) (nearest string) {
	for _, name := range recorded {
		version, isKubectl := strings.CutPrefix(name, "kubectl@")
		if s.Tool != "kubectl" || !isKubectl || engines.Describe(name).KustomizeVersion != s.Kustomize {
			continue
		}
		if nearest == "" || semver.MajorMinor("v"+version) == semver.MajorMinor("v"+s.Version) {
			nearest = name
		}
	}
	return nearest
}
