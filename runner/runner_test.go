package runner_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/runner"
)

func TestRunner(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "runner")
}

func caseOf(text string) *cases.Case {
	GinkgoHelper()
	c, err := cases.Parse("a/b", "b.txtar", []byte("title: T\nbasis: observed\n"+text))
	Expect(err).NotTo(HaveOccurred())
	return c
}

func openEngine(ctx context.Context, spec string) engines.Engine {
	GinkgoHelper()
	if testing.Short() && strings.Contains(spec, "@") {
		Skip("needs a release")
	}
	engine, err := engines.Open(ctx, spec)
	Expect(err).NotTo(HaveOccurred())
	return engine
}

const (
	listed   = "-- kustomization.yaml --\nresources: [r.yaml]\n"
	twoKinds = "-- r.yaml --\n{apiVersion: v1, kind: Pod, metadata: {name: p}}\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: m}}\n"
	wantBoth = "-- want.yaml --\n" +
		"{apiVersion: v1, kind: Pod, metadata: {name: p}}\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: m}}\n"
	panicking = "-- kustomization.yaml --\ncrds: [empty.json]\n-- empty.json --\n"
	sorted    = listed + "sortOptions: {order: fifo}\n" + twoKinds
)

var _ = Describe("a verdict", func() {
	for _, spec := range []string{engines.Library, "kustomize@v5.8.2"} {
		DescribeTable("on "+spec,
			func(ctx context.Context, text string, verdict runner.Verdict, reason string) {
				result, err := new(runner.Runner).RunCase(ctx, caseOf(text), openEngine(ctx, spec))
				Expect(err).NotTo(HaveOccurred())
				Expect(result.Reason).To(MatchRegexp(reason))
				Expect(result.Verdict).To(Equal(verdict))
			},
			Entry("ignores the order of documents", listed+twoKinds+wantBoth, runner.Pass, "^$"),
			Entry("unless asked", "expect: {order: true}\n"+listed+twoKinds+wantBoth, runner.Fail, `order \["Pod p", "Namespace m"\]`),
			Entry("ignores warnings", listed+"commonLabels: {}\n"+twoKinds+wantBoth, runner.Pass, "^$"),
			Entry("unless asked", "expect: {noWarnings: true}\n"+listed+"commonLabels: {}\n"+twoKinds, runner.Fail, "no warning"),
			Entry("finds an expected warning", "expect: {warning: deprecated}\n"+listed+"commonLabels: {}\n"+twoKinds, runner.Pass, "^$"),
			Entry("has no path of the machine", listed+wantBoth, runner.Fail, `<root>/r.yaml: no such file`),
			Entry("needs the expected error", "expect: {error: other}\n"+listed, runner.Fail, "should match /other/"),
			Entry("needs an error at all", "expect: {error: .}\n"+listed+twoKinds, runner.Fail, "^succeeded"),
			Entry("takes no crash for an error", "expect: {error: .}\n"+panicking, runner.Crash,
				`^panic: runtime error: index out of range.* \(in accumulator.makeNameToApiMap\)$`),
			Entry("takes no fatal exit for an error",
				"expect: {error: .}\n"+listed+
					"patches: [{target: {kind: Pod}, patch: '[{\"op\": \"remove\", \"path\": \"/kind\"}]'}]\nnamePrefix: a\n"+twoKinds, runner.Crash,
				"^(fatal|panic): "),
			Entry("ends a loop", "timeout: 300ms\nexpect: {noCrash: true}\n"+listed+
				"-- r.yaml --\n{apiVersion: v1, kind: A, metadata: {name: a}, spec: &x {y: *x}}\n", runner.Timeout, "time limit"),
			Entry("takes no empty output for an absence",
				"expect: {assert: [{path: '$[*].a', absent: true}]}\n-- kustomization.yaml --\nresources: []\n", runner.Fail, "output is empty"),
			Entry("needs a value to equal", "expect: {assert: [{path: '$[*].a', equals: null}]}\n"+listed+twoKinds, runner.Fail, "found: nothing"),
			Entry("needs every value to equal", "expect: {assert: [{path: '$[*].kind', equals: Pod}]}\n"+listed+twoKinds, runner.Fail,
				`found: "Namespace", "Pod"`),
			Entry("skips plugins", "options: {plugins: true}\n"+listed+twoKinds+wantBoth, runner.Skipped, "--allow-exec"),
			Entry("skips a flag that is smuggled to helm",
				"options: {helm: true}\n-- kustomization.yaml --\nhelmCharts: [{name: a, releaseName: --post-renderer=false}]\n"+wantBoth,
				runner.Skipped, "would pass --post-renderer=false to helm"),
			Entry("skips a read outside the case",
				"options: {loadRestrictor: none}\n-- kustomization.yaml --\nconfigMapGenerator: [{name: a, files: [/etc/passwd]}]\n"+wantBoth,
				runner.Skipped, "reads /etc/passwd"),
			Entry("skips a directory outside the case", "-- kustomization.yaml --\nresources: [../../other]\n"+wantBoth, runner.Skipped,
				"outside its files"),
			Entry("skips a helm that is not there", "options: {helm: true, helmMajor: 99}\n"+listed+wantBoth, runner.Skipped, "needs helm 99"),
			Entry("knows what the engine lacks", "operation: set\nexpect: {same: true}\n"+listed, runner.Unsupported, "lacks the set operation"),
		)
	}

	DescribeTable("on a release that predates the feature",
		func(ctx context.Context, text string, verdict runner.Verdict) {
			Expect(new(runner.Runner).RunCase(ctx, caseOf(text), openEngine(ctx, "kustomize@v4.5.7"))).To(HaveField("Verdict", verdict))
		},
		Entry("is unsupported if it fails", "features: [sortOptions]\n"+sorted+wantBoth, runner.Unsupported),
		Entry("is a failure if the case names no such feature", sorted+wantBoth, runner.Fail),
		Entry("is a pass if it passes", "features: [sortOptions]\n"+listed+twoKinds+wantBoth, runner.Pass),
		Entry("is no pass for refusing the feature", "features: [sortOptions]\nexpect: {error: sortOptions}\n"+sorted, runner.Unsupported),
		Entry("is still a crash", "features: [sortOptions]\nexpect: {noCrash: true}\n"+panicking, runner.Crash),
	)

	It("sees the case's variables, and none of the user's", func(ctx context.Context) {
		GinkgoT().Setenv("USERS", "leaked")
		c := caseOf("options: {env: {OWN: given}}\nexpect: {assert: [{path: '$[0].data', equals: {OWN: given, USERS: ''}}]}\n" +
			"-- kustomization.yaml --\nconfigMapGenerator: [{name: a, envs: [e]}]\n-- e --\nOWN\nUSERS\n")
		Expect(new(runner.Runner).RunCase(ctx, c, openEngine(ctx, "kustomize@v4.5.7"))).To(HaveField("Reason", ""))
	})
})

// counted counts the builds that reach a real engine.
type counted struct {
	engines.Engine
	builds *atomic.Int32
}

func (c counted) Run(ctx context.Context, request engines.Request) (engines.Response, error) {
	c.builds.Add(1)
	return c.Engine.Run(ctx, request)
}

var _ = Describe("the cache", func() {
	var r *runner.Runner
	var library counted
	BeforeEach(func(ctx context.Context) {
		r, library = &runner.Runner{CacheDir: GinkgoT().TempDir()}, counted{openEngine(ctx, engines.Library), new(atomic.Int32)}
		Expect(r.RunCase(ctx, caseOf(listed+twoKinds+wantBoth), library)).To(HaveField("Verdict", runner.Pass))
	})

	It("answers for the same input, and judges it anew", func(ctx context.Context) {
		Expect(r.RunCase(ctx, caseOf(listed+twoKinds+"-- want.yaml --\n"), library)).To(HaveField("Verdict", runner.Fail))
		Expect(library.builds.Load()).To(BeEquivalentTo(1))
	})

	It("misses for another file, option or engine", func(ctx context.Context) {
		Expect(r.RunCase(ctx, caseOf(listed+"namePrefix: a\n"+twoKinds+wantBoth), library)).To(HaveField("Verdict", runner.Fail))
		Expect(r.RunCase(ctx, caseOf("options: {managedByLabel: true}\n"+listed+twoKinds+wantBoth), library)).
			To(HaveField("Verdict", runner.Fail))
		Expect(r.RunCase(ctx, caseOf(listed+twoKinds+wantBoth), counted{openEngine(ctx, engines.Reference), library.builds})).
			To(HaveField("Verdict", runner.Pass))
		Expect(library.builds.Load()).To(BeEquivalentTo(4))
	})

	It("passes over a damaged entry, and a directory that cannot be written", func(ctx context.Context) {
		entries, _ := filepath.Glob(filepath.Join(r.CacheDir, "results", "*", "*"))
		Expect(entries).To(HaveLen(1))
		content, _ := os.ReadFile(entries[0])
		content[len(content)-6] = 'x'
		Expect(os.WriteFile(entries[0], content, 0o600)).To(Succeed())
		Expect(r.RunCase(ctx, caseOf(listed+twoKinds+wantBoth), library)).To(HaveField("Verdict", runner.Pass))
		r.CacheDir = os.DevNull
		Expect(r.RunCase(ctx, caseOf(listed+twoKinds+wantBoth), library)).To(HaveField("Verdict", runner.Pass))
		Expect(library.builds.Load()).To(BeEquivalentTo(3))
	})
})
