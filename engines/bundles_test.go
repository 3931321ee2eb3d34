package engines_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
)

var _ = It("names the products that bundle a release", func() {
	Expect(engines.BundledBy("v4.5.7")).To(Equal([]string{"kubectl 1.25–1.26", "Argo CD 2.5–2.6", "Flux kustomize-controller 0.27–0.35"}))
	Expect(engines.BundledBy("v4.0.5")).To(Equal([]string{"kubectl 1.21.0"}))
	Expect(engines.BundledBy("v5.4.2")).To(Equal([]string{"kubectl 1.31", "Argo CD 2.12"}))
	Expect(engines.BundledBy("v4.5.3")).To(BeEmpty())
	Expect(engines.BundledBy("")).To(BeEmpty())
})

var _ = Describe("Unbundle", func() {
	DescribeTable("finds the release that a product bundles",
		func(spec string, want *engines.Bundled) { Expect(engines.Unbundle(spec)).To(Equal(want)) },
		Entry(nil, "argocd@v2.14", &engines.Bundled{Product: "Argo CD 2.14", Engine: "kustomize@v5.4.3"}),
		Entry(nil, "argocd@2.10.7", &engines.Bundled{Product: "Argo CD 2.10.7", Engine: "kustomize@v5.2.1"}),
		Entry(nil, "argocd@v3.3.0", &engines.Bundled{Product: "Argo CD 3.3.0", Engine: "kustomize@v5.8.0"}),
		Entry(nil, "argocd@v3.3", &engines.Bundled{Product: "Argo CD 3.3", Engine: "kustomize@v5.8.1"}),
		Entry(nil, "flux@v2.4.0", &engines.Bundled{Product: "Flux 2.4.0", Engine: "kustomize@v5.4.3", Unrestricted: true}),
		Entry(nil, "flux@v1.7", &engines.Bundled{Product: "Flux kustomize-controller 1.7", Engine: "kustomize@v5.7.1", Unrestricted: true}),
		Entry(nil, "kustomize-controller@v0.30",
			&engines.Bundled{Product: "Flux kustomize-controller 0.30", Engine: "kustomize@v4.5.7", Unrestricted: true}),
		Entry(nil, "flux@v1.41.0", nil),
		Entry(nil, "kustomize@v5.8.2", nil),
		Entry(nil, "flux", nil),
	)

	DescribeTable("knows the product's helm and Flux",
		func(spec, helm, flux string) {
			bundled, err := engines.Unbundle(spec)
			Expect(err).NotTo(HaveOccurred())
			Expect([]string{bundled.Helm(), bundled.Flux()}).To(Equal([]string{helm, flux}))
		},
		Entry(nil, "argocd@v2.14", "v3.16.3", ""),
		Entry(nil, "argocd@2.10.7", "v3.14.3", ""),
		Entry(nil, "flux@v2.4.0", "", "v2.4"),
		Entry(nil, "kustomize-controller@v1.7", "", "v2.7"),
		Entry(nil, "kustomize-controller@v0.30", "", "v0.30"),
	)

	It("refuses a version that its tables lack", func() {
		for _, spec := range []string{"argocd@v9.0", "argocd@v2", "argocd@latest", "flux@v2.99.0", "flux@v1.41", "kustomize-controller@v1.41.0"} {
			Expect(engines.Unbundle(spec)).Error().To(MatchError(HavePrefix(spec)), spec)
		}
	})
})
