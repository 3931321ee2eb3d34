package engines_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/engines"
)

var _ = It("lists each minor release of a tool, and a patch that differs", func() {
	Expect(engines.Shipments()).To(ContainElements(
		engines.Shipment{Tool: "kubectl", Version: "1.26", First: "1.26", Kustomize: "v4.5.7"},
		engines.Shipment{Tool: "argocd", Version: "2.10", First: "2.10", Kustomize: "v5.2.1"},
		engines.Shipment{Tool: "argocd", Version: "3.3.0", First: "3.3.0", Kustomize: "v5.8.0"},
		engines.Shipment{Tool: "argocd", Version: "3.3", First: "3.3.1", Kustomize: "v5.8.1"},
		engines.Shipment{Tool: "flux", Version: "2.4", First: "2.4", Kustomize: "v5.4.3"},
	))
	for _, s := range engines.Shipments() {
		if s.Tool != "kubectl" {
			Expect(engines.Unbundle(s.Tool + "@" + s.Version)).To(HaveField("Engine", "kustomize@"+s.Kustomize))
		}
	}
})

var _ = It("has the kustomize of every Argo CD since 2.5, and of every Flux, in the matrix", func() {
	for _, s := range engines.Shipments() {
		if s.Tool == "flux" || s.Tool == "argocd" && semver.Compare("v"+s.Version, "v2.5") >= 0 {
			Expect(engines.Releases()).To(ContainElement("kustomize@"+s.Kustomize), s.Tool+" "+s.Version)
		}
	}
})

var _ = DescribeTable("the release that stands in",
	func(release, want string) {
		recorded := []string{"library", "kubectl@1.23.6", "kustomize@v5.4.2", "kustomize@v5.4.3", "kubectl@1.34.3", "kustomize@v5.7.1"}
		Expect(engines.StandIn(release, recorded)).To(Equal(want))
	},
	Entry("is itself", "kustomize@v5.4.3", "kustomize@v5.4.3"),
	Entry("is a kubectl that holds it", "kustomize@v4.4.1", "kubectl@1.23.6"),
	Entry("is the next patch, as kustomize rather than kubectl", "kustomize@v5.7.0", "kustomize@v5.7.1"),
	Entry("is the last patch", "kustomize@v5.4.9", "kustomize@v5.4.3"),
	Entry("is never of another minor version, nor the library", "kustomize@v5.8.2", ""),
)
