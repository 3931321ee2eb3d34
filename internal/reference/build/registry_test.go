package build

import (
	"maps"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"sigs.k8s.io/kustomize/api/builtins" //nolint:staticcheck // the only public name of the transformer
	"sigs.k8s.io/kustomize/api/resmap"
)

var _ = Describe("the table of transformers", func() {
	BeforeEach(func() {
		Expect(CheckExtension()).To(Succeed())
		table := transformerFactories
		DeferCleanup(func() { transformerFactories = table })
	})

	It("is missed if kustomize has moved it", func() {
		transformerFactories = nil
		Expect(CheckExtension()).To(MatchError(ErrNoExtension))
		Expect(Request{Dir: "."}.Run()).Error().To(MatchError(ErrNoExtension))
	})

	It("must hold both patch transformers", func() {
		transformerFactories = maps.Clone(transformerFactories)
		maps.DeleteFunc(transformerFactories, func(_ int, create func() resmap.TransformerPlugin) bool {
			_, found := create().(*builtins.PatchJson6902TransformerPlugin)
			return found
		})
		Expect(Request{Dir: "."}.Run()).Error().To(MatchError(ErrNoExtension))
		Expect(Request{Dir: ".", Strict: true}.Run()).Error().To(MatchError(ContainSubstring("unable to find one of 'kustomization.yaml'")))
	})
})
