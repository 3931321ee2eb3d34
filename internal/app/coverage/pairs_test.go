package coverage

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

var _ = Describe("the pairs of fields", func() {
	const images, replicas = "images: [{name: a}]\n", "replicas: [{name: a}]\n"
	DescribeTable("that a case holds",
		func(layered int, kustomizations map[string]string, want ...Pair) {
			files := tree.Tree{}
			for dir, text := range kustomizations {
				files[dir+"/kustomization.yaml"] = tree.File{Data: []byte(text)}
			}
			l := MeasureLayering([]*cases.Case{{Input: cases.Input{Operation: cases.Build, Dir: "top", Files: files}}})
			Expect(slices.DeleteFunc(Pairs(), func(p Pair) bool { return slices.Contains(l.UnheldPairs, p) })).To(ConsistOf(want))
			Expect(l.Layered).To(Equal(layered))
		},
		Entry("are not in one kustomization", 0, map[string]string{"top": replicas + "namePrefix: a"}),
		Entry("nor in one that is not built", 0, map[string]string{"top": images, "a": images, "b": images}),
		Entry("nor in siblings", 1, map[string]string{"top": "resources: [../a, ../b]", "a": images, "b": images}),
		Entry("reach through a layer", 1, map[string]string{"top": replicas + "resources: [../a]", "a": "bases: [../b]", "b": "namePrefix: a"},
			Pair{Below: "namePrefix", Above: "replicas"}),
		Entry("have a component above its consumer's base", 1,
			map[string]string{"top": "components: [../a]\nresources: [../b]", "a": replicas, "b": "namePrefix: a"},
			Pair{Below: "namePrefix", Above: "replicas"}),
		Entry("survive a cycle", 0, map[string]string{"top": images + "resources: [../a]", "a": images + "resources: [../top]"},
			Pair{Below: "images", Above: "images"}),
	)

	It("name only real fields", func() {
		for _, r := range reaches {
			Expect(Surface()).To(ContainElement(r.field))
		}
	})

	It("are all held by the built-in corpus, in at least 200 layered cases", func() {
		corpus, err := cases.Builtin()
		Expect(err).NotTo(HaveOccurred())
		Expect(MeasureLayering(corpus)).To(And(HaveField("UnheldPairs", BeEmpty()), HaveField("Layered", BeNumerically(">=", 200))))
	})
})
