package coverage

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestCoverage(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "coverage")
}

var _ = It("counts only the measured statements", func() {
	const profile = `mode: atomic
sigs.k8s.io/kustomize/api/krusty/a.go:1.1,2.2 2 7
sigs.k8s.io/kustomize/api/krusty/a.go:3.1,4.2 1 0
sigs.k8s.io/kustomize/api/types/helmchartargs.go:1.1,2.2 9 1
sigs.k8s.io/kustomize/api/internal/git/cloner.go:1.1,2.2 9 0
example.com/main.go:1.1,2.2 9 1
`
	const functions = "sigs.k8s.io/kustomize/api/krusty/a.go:1:\tRun\t100.0%\nsigs.k8s.io/kustomize/api/krusty/a.go:3:\tidle\t0.0%\n" +
		"sigs.k8s.io/kustomize/api/internal/git/cloner.go:1:\tclone\t0.0%\ntotal\t(statements)\t66.7%\n"
	s, err := summarize([]byte(profile), functions)
	Expect(err).NotTo(HaveOccurred())
	Expect(s.Packages).To(Equal([]Package{{"krusty", Count{2, 3}}}))
	Expect(s.Total.Percent()).To(Equal(66.6))
	Expect(s.UncoveredFunctions).To(Equal([]Function{{"krusty/a.go:3", "idle"}}))
})

var _ = Describe("Unused", func() {
	It("lists what no case uses", func() {
		c := &cases.Case{Input: cases.Input{Operation: cases.Build, Options: cases.Options{Reorder: "none"},
			Files: tree.FromStrings(map[string]string{
				"kustomization.yaml": "images: [{name: a, newTag: b}]", "t.yaml": "{apiVersion: builtin, kind: HashTransformer}",
			})}}
		unused := Unused([]*cases.Case{c})
		Expect(unused).To(ContainElements("images.digest", "patches.target.labelSelector", "builtin:LabelTransformer", "option:helm"))
		Expect(unused).NotTo(ContainElement(BeElementOf("images", "images.newTag", "builtin:HashTransformer", "option:reorder")))
	})

	It("is empty for the built-in corpus", func() {
		corpus, err := cases.Builtin()
		Expect(err).NotTo(HaveOccurred())
		Expect(Unused(corpus)).To(BeEmpty())
	})
})
