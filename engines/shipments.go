package engines

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// Shipment is a minor release of a tool that holds kustomize. A patch release that holds another
// kustomize than the later ones, as Argo CD 3.3.0 does, is a Shipment of its own.
type Shipment struct {
	// Tool is kubectl, argocd, flux or kustomize-controller.
	Tool string
	// Version is "3.3" or "3.3.0". First is the same, unless earlier patches differ: then it is "3.3.1".
	Version, First string
	// Kustomize is the version in it.
	Kustomize string
}

// Shipments lists the releases whose kustomize is known, each tool's from the oldest.
func Shipments() []Shipment {
	controllers := shipmentsOf("kustomize-controller", fluxBundles)
	all := slices.Concat(shipmentsOf("kubectl", kubectlBundles), shipmentsOf("argocd", argoBundles), controllers)
	for _, controller := range controllers {
		if minor, ok := strings.CutPrefix(controller.Version, "1."); ok {
			all = append(all, Shipment{Tool: "flux", Version: "2." + minor, First: "2." + minor, Kustomize: controller.Kustomize})
		}
	}
	return all
}

func shipmentsOf(tool string, table []bundle) (list []Shipment) {
	for _, b := range table {
		list = append(list, Shipment{Tool: tool, Version: b.first, First: b.first, Kustomize: b.kustomize})
		if b.last == "" {
			continue
		}
		var major, first, last int
		_, _ = fmt.Sscanf(b.first, "%d.%d", &major, &first) // the tables are tested
		_, _ = fmt.Sscanf(b.last, "%d.%d", &major, &last)
		list[len(list)-1].Version = fmt.Sprintf("%d.%d", major, first)
		for minor := first + 1; minor <= last; minor++ {
			version := fmt.Sprintf("%d.%d", major, minor)
			list = append(list, Shipment{Tool: tool, Version: version, First: version, Kustomize: b.kustomize})
		}
	}
	return list
}

// Products lists the minor releases of Argo CD and Flux whose kustomize is known, as Open takes them.
func Products() []string {
	var names []string
	for _, s := range Shipments() {
		if s.Tool != "kubectl" {
			names = append(names, s.Tool+"@"+semver.MajorMinor("v"+s.Version))
		}
	}
	return slices.Compact(names)
}

// StandIn returns the release among names that is nearest to a kustomize release: itself, a kubectl that holds
// it, the next patch, or else the last one. It returns "" if no release has the same minor version.
func StandIn(release string, names []string) string {
	if slices.Contains(names, release) {
		return release
	}
	wanted, nearest := Describe(release).KustomizeVersion, ""
	for _, name := range slices.SortedFunc(slices.Values(names), Compare) {
		info := Describe(name)
		isRelease := name != Library && name != Reference && !info.Unrestricted
		if !isRelease || semver.MajorMinor(info.KustomizeVersion) != semver.MajorMinor(wanted) {
			continue
		}
		nearest = name
		if semver.Compare(info.KustomizeVersion, wanted) >= 0 {
			if own := "kustomize@" + info.KustomizeVersion; slices.Contains(names, own) {
				return own
			}
			break
		}
	}
	return nearest
}
