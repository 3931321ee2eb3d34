package probe_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
	"github.com/kustcheck/kustcheck/internal/exec/guest/trace"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/runner"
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
		Expect(probe.OfRelease(ctx, name, nil)).Error().To(MatchError(probe.ErrNoProbe), name)
	}
})

var _ = It("keeps an input that would change the shared schema out of its memory", func() {
	Expect(probe.FitsMemory(input("openapi: {path: schema.json}"))).To(BeFalse())
	Expect(probe.FitsMemory(input("namePrefix: openapi-"))).To(BeTrue())
})

var _ = Describe("the probe of a release", Ordered, func() {
	var p *probe.Probe
	BeforeAll(func(ctx context.Context) {
		if testing.Short() {
			Skip("builds an instrumented release")
		}
		var err error
		p, err = probe.OfRelease(ctx, "kustomize@v5.8.2", GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(p.Close)
	})
	build := func(ctx context.Context, in cases.Input, ask probe.Ask) probe.Run {
		GinkgoHelper()
		run, err := p.Build(ctx, in, ask)
		Expect(err).NotTo(HaveOccurred())
		return run
	}
	labelled := input("configMapGenerator: [{name: c}]\nbuildMetadata: [managedByLabel]")

	It("builds in memory as its release, and reports each feature once", func(ctx context.Context) {
		first := build(ctx, labelled, probe.Ask{Features: true})
		Expect(first.Output).To(ContainSubstring("managed-by: kustomize-v5.8.2\n"))
		Expect(first.Features).NotTo(BeEmpty())

		second := build(ctx, input("resources: [absent.yaml]"), probe.Ask{Features: true})
		Expect(second.Response).To(And(HaveField("Status", engines.Failed), HaveField("Error", ContainSubstring("absent.yaml: no such file"))))
		Expect(second.Features).To(And(Not(BeEmpty()), Not(ContainElement(BeElementOf(first.Features)))))
	})

	It("words an error as the runner does for the release", func(ctx context.Context) {
		clash := input("configMapGenerator: [{name: a}, {name: a}]") // the error has an address in it
		engine, err := engines.Open(ctx, "kustomize@v5.8.2")
		Expect(err).NotTo(HaveOccurred())
		Expect(new(runner.Runner).Execute(ctx, engine, clash)).To(HaveField("Error", build(ctx, clash, probe.Ask{}).Error))
	})

	It("forces a condition for one build", func(ctx context.Context) {
		site := slices.IndexFunc(p.Sites, func(s probe.Site) bool { return strings.Contains(s.Condition, "NeedHashSuffix()") && s.Value })
		Expect(build(ctx, labelled, probe.Ask{}).Reached(site)).To(BeTrue())
		Expect(build(ctx, labelled, probe.Ask{Settings: trace.Settings{Never: site}}).Output).To(ContainSubstring("name: c\n"))
		Expect(build(ctx, labelled, probe.Ask{}).Output).To(ContainSubstring("name: c-"))
	})

	It("gives the words that kustomize compares a value with", func(ctx context.Context) {
		run := build(ctx, input("configMapGenerator: [{name: c, behavior: sometimes}]"), probe.Ask{Settings: trace.Settings{Comparisons: true}})
		Expect(run.Comparisons).To(ContainElement(trace.Comparison{Value: "sometimes", Word: "merge"}))
	})

	It("runs commands on disk, and says which code they reached", func(ctx context.Context) {
		in := input("namePrefix: a-\n")
		in.Operation, in.Options.Commands = cases.Commands, []cases.Command{{"edit", "set", "namespace", "shop"}}
		run, err := p.Execute(ctx, new(runner.Runner), in)
		Expect(run.Output, err).To(ContainSubstring("namespace: shop"))
		site := slices.IndexFunc(p.Sites, func(s probe.Site) bool { return strings.HasSuffix(s.Function, ".RunSetNamespace") })
		Expect(run.Reached(site)).To(BeTrue())
	})

	It("has no changed line beside itself", func() {
		Expect(p.ChangedFrom(p)).To(BeEmpty())
	})
})
