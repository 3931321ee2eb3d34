package runner_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/runner"
)

// judged runs a case with the default settings: nothing is allowed, and nothing is cached.
func judged(ctx context.Context, spec, text string) runner.Result {
	GinkgoHelper()
	result, err := new(runner.Runner).RunCase(ctx, caseOf(text), openEngine(ctx, spec))
	Expect(err).NotTo(HaveOccurred())
	return result
}

var _ = DescribeTable("a refusal",
	func(ctx context.Context, text string, verdict runner.Verdict, reason string) {
		result := judged(ctx, engines.Library, "expect: {refusal: true}\n"+text)
		Expect(result.Reason).To(MatchRegexp(reason))
		Expect(result.Verdict).To(Equal(verdict))
	},
	Entry("passes if the twin builds", "twin: {}\n"+listed+"-- twin/r.yaml --\n", runner.Pass, "^$"),
	Entry("fails if the twin is refused too", "twin: {}\n"+listed+"-- twin/r.yaml --\n[\n", runner.Fail, "so is its twin"),
	Entry("fails if the input builds", "twin: {without: [r.yaml]}\n"+listed+twoKinds, runner.Fail, "succeeded, but should fail"),
	Entry("is no crash", "twin: {}\n"+panicking+"-- twin/empty.json --\n{}\n", runner.Crash, "index out of range"),
	Entry("takes a twin's options",
		"dir: a\ntwin: {options: {loadRestrictor: none}}\n-- a/kustomization.yaml --\nresources: [../r.yaml]\n"+twoKinds,
		runner.Pass, "^$"),
	Entry("is skipped with its twin", "twin: {options: {plugins: true}}\n"+listed, runner.Skipped, "--allow-exec"),
)

var _ = It("gives no credit for a refusal to a release that lacks the feature", func(ctx context.Context) {
	const text = "features: [sortOptions]\nexpect: {refusal: true}\ntwin: {}\n" + listed + "-- twin/r.yaml --\n"
	Expect(judged(ctx, "kustomize@v4.5.7", text).Verdict).To(Equal(runner.Unsupported))
})

// trivial is an engine that implements nothing.
type trivial func(cases.Input) engines.Response

func (trivial) Info() engines.Info { return engines.Info{Name: "trivial", Extended: true} }

func (t trivial) Run(_ context.Context, r engines.Request) (engines.Response, error) {
	files, err := tree.ReadRegular(r.Root)
	return t(cases.Input{Dir: r.Dir, Files: files}), err
}

func failing(message string) trivial {
	return func(cases.Input) engines.Response { return engines.Response{Status: engines.Failed, Error: message} }
}

var _ = DescribeTable("the corpus gives no credit",
	func(ctx context.Context, engine trivial, owed func(*cases.Case) bool) {
		all, err := cases.Builtin()
		Expect(err).NotTo(HaveOccurred())
		var counted []*cases.Case
		for _, c := range all {
			if c.Basis.Conformance() && !owed(c) {
				counted = append(counted, c)
			}
		}
		results, err := new(runner.Runner).Run(ctx, counted, []engines.Engine{engine})
		Expect(err).NotTo(HaveOccurred())
		Expect(results).To(ContainElement(HaveField("Verdict", runner.Fail)))
		var passed []string
		for _, result := range results {
			if result.Verdict == runner.Pass {
				passed = append(passed, result.Case)
			}
		}
		Expect(passed).To(BeEmpty())
	},
	Entry("to an engine that always fails", failing("cannot parse path kustomization.yaml"), func(*cases.Case) bool { return false }),
	// Not crashing, and leaving files alone, is what such an engine really does.
	Entry("to one that prints the listed resources",
		trivial(func(in cases.Input) engines.Response {
			return engines.Response{Status: engines.OK, Output: corpus.Echo(in)}
		}),
		func(c *cases.Case) bool {
			return c.Expect.NoCrash || c.Operation.ChangesFiles() && c.Expect.Same != nil
		}),
)
