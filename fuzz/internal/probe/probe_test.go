package probe_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestProbe(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "probe")
}

func input(kustomization string) cases.Input {
	return cases.Input{Operation: cases.Build, Dir: ".", Files: tree.FromStrings(map[string]string{"kustomization.yaml": kustomization})}
}

var _ = It("exists only for kustomize releases that can be imported", func(ctx context.Context) {
	for _, name := range []string{engines.Reference, "kubectl@1.34.3", "kustomize@v4.5.2", "./kustomize"} {
		Expect(probe.Open(ctx, engines.Info{Name: name}, nil)).Error().To(MatchError(probe.ErrNoProbe), name)
	}
})

var _ = It("refuses an input that would change the shared schema", func() {
	Expect(probe.Accepts(input("openapi: {path: schema.json}"))).To(BeFalse())
	Expect(probe.Accepts(input("namePrefix: openapi-"))).To(BeTrue())
})

var _ = It("builds in memory as its release, and reports each block once", func(ctx context.Context) {
	if testing.Short() {
		Skip("builds an instrumented release")
	}
	p, err := probe.Open(ctx, engines.Info{Name: "kustomize@v5.8.2"}, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	defer p.Close()
	labelled := input("configMapGenerator: [{name: c}]\nbuildMetadata: [managedByLabel]")
	response, first, err := p.Build(ctx, labelled, true)
	Expect(response, err).To(HaveField("Output", ContainSubstring("managed-by: kustomize-v5.8.2\n")))
	Expect(first).NotTo(BeEmpty())

	response, second, err := p.Build(ctx, input("resources: [absent.yaml]"), true)
	Expect(response, err).To(And(HaveField("Status", engines.Failed), HaveField("Error", ContainSubstring("absent.yaml: no such file"))))
	Expect(second).To(And(Not(BeEmpty()), Not(ContainElement(BeElementOf(first)))))
})
