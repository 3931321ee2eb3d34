package golden

import (
	"context"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/runner"
)

// Cases by what they expect, and outputs for them.
const (
	wantsA       = "-- kustomization.yaml --\n-- want.yaml --\n" + a + "---\n" + b
	asserts      = "expect: {assert: [{path: \"$[?@.kind=='A'].v\", equals: 1}]}\n-- kustomization.yaml --\n"
	wantsError   = "expect: {error: no}\n-- kustomization.yaml --\n"
	wantsNoDeath = "expect: {noCrash: true}\n-- kustomization.yaml --\n"

	a, a2, a3, b, b2 = "kind: A\nv: 1\n", "kind: A\nv: 2\n", "kind: A\nv: 3\n", "kind: B\nv: 1\n", "kind: B\nv: 2\n"
)

func parsed(rest string) *cases.Case {
	GinkgoHelper()
	c, err := cases.Parse("c", "c", []byte("title: T\nbasis: observed\n"+rest))
	Expect(err).NotTo(HaveOccurred())
	return c
}

func builds(docs ...string) engines.Response {
	response := engines.Response{Status: engines.OK, Output: docs[0]}
	for _, doc := range docs[1:] {
		response.Output += "---\n" + doc
	}
	return response
}

func warns(response engines.Response, warnings string) engines.Response {
	response.Warnings = warnings
	return response
}

func refuses(message string) engines.Response {
	return engines.Response{Status: engines.Failed, Error: message}
}
func crashes(message string) engines.Response {
	return engines.Response{Status: engines.Crashed, Error: message}
}

var hangs = engines.Response{Status: engines.TimedOut, Error: engines.OutOfTime}

func judged(c *cases.Case, response engines.Response) []runner.Result {
	return []runner.Result{runner.Judge(c, engines.Info{Name: "e"}, runner.Outcome{Response: response})}
}

var heldToItself = map[string]Standard{"e": {Engine: "e"}}

// gateOn records a response in a file, and returns that file's text and a gate on it.
func gateOn(ctx context.Context, c *cases.Case, response engines.Response) (Gate, string) {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	Expect(Update(ctx, dir, []*cases.Case{c}, judged(c, response), nil)).Error().NotTo(HaveOccurred())
	store, err := Load(dir)
	Expect(err).NotTo(HaveOccurred())
	content, err := os.ReadFile(filepath.Join(dir, c.ID+Extension))
	Expect(err).NotTo(HaveOccurred())
	return Gate{Store: store}, string(content)
}

var _ = DescribeTable("the effect of",
	func(ctx context.Context, rest string, recorded, actual engines.Response, want Effect, detail string) {
		c := parsed(rest)
		gate, _ := gateOn(ctx, c, recorded)
		departures := gate.Compare([]*cases.Case{c}, heldToItself, judged(c, actual))
		if want == "" {
			Expect(departures).To(BeEmpty())
			return
		}
		Expect(departures).To(ConsistOf(SatisfyAll(HaveField("Effect", want), HaveField("Detail", ContainSubstring(detail)))))
		failsOn := map[Effect][]Effect{Regression: {Regression, Change, "", Bytes}, Change: {Change, "", Bytes}, Bytes: {Bytes}}
		var failed []Effect
		for _, gate.FailOn = range []Effect{Regression, Change, "", Bytes} {
			if len(gate.Check([]*cases.Case{c}, heldToItself, judged(c, actual))) > 0 {
				failed = append(failed, gate.FailOn)
			}
		}
		Expect(failed).To(Equal(failsOn[want]))
	},
	Entry("a lost pass", wantsA, builds(a, b), builds(a2, b), Regression, "v: 1 → 2"),
	Entry("other wrong output", wantsA, builds(a2, b), builds(a3, b), Regression, "v: 2 → 3"),
	Entry("wrong output that becomes an error", wantsA, builds(a2, b), refuses("x"), Regression, "actual: fail: x"),
	Entry("an error that becomes a crash", wantsA, refuses("x"), crashes("panic: x (in p.f)"), Regression, "panic"),
	Entry("a crash in another place", wantsA, crashes("panic: x (in p.f)"), crashes("panic: x (in p.g)"), Regression, "p.g"),
	Entry("a crash that becomes a hang", wantsA, crashes("panic: x (in p.f)"), hangs, Regression, "time limit"),

	Entry("a fix", wantsA, builds(a2, b), builds(a, b), Change, "passes"),
	Entry("a hang that becomes an error", wantsA, hangs, refuses("x"), Change, "fail: x"),
	Entry("an error that becomes wrong output", wantsA, refuses("x"), builds(a2), Change, "succeeded"),
	Entry("other words for a known failure", wantsA, refuses("it cannot be"), refuses("well: it cannot be"), Change, "well"),
	Entry("a value that no assertion names", asserts, builds(a, b), builds(a, b2), Change, "v: 1 → 2"),
	Entry("a resource that no assertion names", asserts, builds(a, b), builds(a), Change, "removed"),
	Entry("another cause of an expected error", wantsError, refuses("no such file"), refuses("no matches for target"), Change, "matches"),
	Entry("an error that becomes output, where both will do", wantsNoDeath, refuses("x"), builds(a), Change, "actual: it builds"),
	Entry("output that becomes none, where both will do", wantsNoDeath, builds(a), builds(""), Change, "removed"),

	Entry("another order", wantsA, builds(a, b), builds(b, a), Bytes, "order"),
	Entry("another order under assertions", asserts, builds(a, b), builds(b, a), Bytes, "order"),
	Entry("another order of wrong output", wantsA, builds(a2, b), builds(b, a2), Bytes, "order"),
	Entry("other formatting", asserts, builds(a), builds("{kind: A, v: 1}\n"), Bytes, "+{kind: A, v: 1}"),
	Entry("other words for an expected error", wantsError, refuses("no matches for target"), refuses("no matches for the target"),
		Bytes, "reworded"),
	Entry("a new warning", wantsA, builds(a, b), warns(builds(a, b), "old field"), Bytes, "+old field"),
	Entry("a lost warning before an error", wantsA, warns(refuses("x"), "old field"), refuses("x"), Bytes, "-old field"),

	Entry("shuffled warnings", asserts, warns(builds(a), "x\n"+unusedVars+"P,Q"), warns(builds(a), unusedVars+"Q,P\nx"), Effect(""), ""),
	Entry("another time and machine in helm's error", wantsError,
		refuses("2026-01-02 03:04:05.6 +0000 UTC m=+0.1 no\nruntime.goexit\n\truntime/asm_amd64.s:1693\nend"),
		refuses("2027-01-02 03:04:09.77 +0000 UTC m=+0.25 no\nruntime.goexit\n\truntime/asm_arm64.s:1268\nend"), Effect(""), ""),
	Entry("another stack trace", wantsA, warns(crashes("panic: x"), "goroutine 1"), warns(crashes("panic: x"), "goroutine 8"), Effect(""), ""),
)

var _ = Describe("a record of schema 1", func() {
	var c *cases.Case
	var corpus []*cases.Case
	var store Store
	BeforeEach(func() {
		c = parsed(asserts)
		corpus = []*cases.Case{c}
		store = Store{c.ID: {Digest: c.Digest(), Records: map[string]Record{"e": passes, "other": passes}}}
	})

	It("is held to its verdict, and says that it verifies no more", func() {
		results := judged(c, warns(builds(a, b), "w"))
		Expect(Gate{Store: store}.Compare(corpus, heldToItself, results)).To(BeEmpty())
		Expect(Gate{Store: store}.VerdictOnly(corpus, heldToItself, results)).To(ConsistOf(c.ID))
		Expect(Gate{Store: store, FailOn: Bytes}.Check(corpus, heldToItself, results)).To(ConsistOf(HaveField("Kind", PartialGolden)))
	})

	It("is replaced only on request, and then alone", func() {
		results := judged(c, builds(a))
		Expect(store.With(corpus, results)).To(Equal(store))
		Expect(store.Renewed(corpus, results)[c.ID].Records).
			To(Equal(map[string]Record{"e": {Verdict: runner.Pass, Whole: true, Accepted: a}, "other": passes}))
	})
})

var _ = Describe("a pass that renders a Secret", func() {
	const generator = "expect: {noCrash: true}\n-- kustomization.yaml --\nsecretGenerator: [{name: s, literals: [pin=hunter2-otter]}]\n"
	const leaks = `hunter|aHVudGVy|sesame|c2VzYW1l|f7cbh6d2dk`
	secret := func(encoded string) string {
		return "data:\n  pin: " + encoded + "\nkind: Secret\nmetadata:\n  name: s-f7cbh6d2dk\n"
	}
	hunter, sesame := secret("aHVudGVyMi1vdHRlcg=="), secret("c2VzYW1lLXNlYWw=")
	embedded := func(value string) string {
		return "kind: ConfigMap\ndata: {a: '{kind: Secret, stringData: {pin: " + value + "}}'}\n"
	}

	DescribeTable("keeps its values out of the golden and the departure",
		func(ctx context.Context, rest string, recorded, actual engines.Response, want Effect, detail string) {
			c := parsed(rest)
			gate, content := gateOn(ctx, c, recorded)
			Expect(content).NotTo(MatchRegexp(leaks))
			gate.FailOn = Bytes
			Expect(gate.Check([]*cases.Case{c}, heldToItself, judged(c, recorded))).To(BeEmpty())
			Expect(gate.Check([]*cases.Case{c}, heldToItself, judged(c, actual))).To(ConsistOf(SatisfyAll(
				HaveField("Effect", want), HaveField("Detail", SatisfyAll(ContainSubstring(detail), Not(MatchRegexp(leaks)))))))
		},
		Entry("when a value changes", generator, builds(hunter), builds(sesame), Change, "data.pin"),
		Entry("when no file holds the value", wantsNoDeath, builds(hunter), builds(sesame), Change, "data.pin"),
		Entry("when a Secret appears", wantsNoDeath, builds(a), builds(a, sesame), Change, "Secret s-"),
		Entry("when something else changes", generator, builds(hunter, a), builds(hunter, a2), Change, "v: 1 → 2"),
		Entry("when a copy moves", generator, builds("kind: A\nx: hunter2-otter\n"), builds("kind: A\ny: hunter2-otter\n"), Change, "masked"),
		Entry("when the order changes", generator, builds(hunter, a), builds(a, hunter), Bytes, "order"),
		Entry("when the case pins the value", "-- kustomization.yaml --\n-- want.yaml --\n"+hunter+"---\n"+a,
			builds(hunter, a), builds(a, hunter), Bytes, "order"),
		Entry("when a comment has it", generator, builds(a+"# hunter2-otter\n"), builds(a), Bytes, "formatted"),
		Entry("when a warning has it", generator, warns(builds(a), "bad hunter2-otter"), builds(a), Bytes, "-bad (masked)"),
		Entry("when it lies in a string", wantsNoDeath, builds(embedded("hunter")), builds(embedded("sesame")), Change, "differs"),
		Entry("when the output is not YAML", generator, builds("[hunter2-otter"), builds("{hunter2-otter"), Change, "not shown"),
	)

	It("has a seal that is slow to guess, unless the case holds the value", func() {
		Expect(seal(parsed(wantsNoDeath), hunter)).To(Equal(fingerprints.Seal(hunter)))
		Expect(seal(parsed(asserts), hunter)).To(Equal(fingerprints.Seal(hunter)))
		Expect(seal(parsed("-- kustomization.yaml --\n-- want.yaml --\n"+hunter), hunter)).NotTo(Equal(fingerprints.Seal(hunter)))
	})

	It("can have a value ignored", func(ctx context.Context) {
		c := parsed(wantsNoDeath)
		rules, err := ignore.Load([]string{"$.data.pin"}, nil)
		Expect(err).NotTo(HaveOccurred())
		gate, _ := gateOn(ctx, c, builds(hunter))
		gate.Ignore = rules.Apply
		Expect(gate.Compare([]*cases.Case{c}, heldToItself, judged(c, builds(sesame)))).To(BeEmpty())
	})
})
