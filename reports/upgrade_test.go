package reports_test

import (
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

type upgradeChange struct {
	Case, Effect  string
	StopsBuilding bool
}

// upgradeOf makes a case of each pair of results.
func upgradeOf(basis cases.Basis, from, to string, pairs ...[2]runner.Result) reports.Report {
	GinkgoHelper()
	run := runOf(basis, []string{from, to}, make([][]runner.Verdict, len(pairs))...)
	for i, pair := range pairs {
		pair[0].Case, pair[0].Engine = run.Cases[i].ID, from
		pair[1].Case, pair[1].Engine = run.Cases[i].ID, to
		run.Results = append(run.Results, pair[:]...)
	}
	upgrade, err := run.Upgrade(from, to)
	Expect(err).NotTo(HaveOccurred())
	return upgrade
}

func changesOf(upgrade reports.Report) []upgradeChange {
	GinkgoHelper()
	var parsed struct{ Changes []upgradeChange }
	Expect(json.Unmarshal([]byte(renderedAs(reports.JSON, upgrade)), &parsed)).To(Succeed())
	return parsed.Changes
}

var _ = Describe("an upgrade's report", func() {
	var (
		passes  = runner.Result{Verdict: runner.Pass}
		refuses = runner.Result{Verdict: runner.Pass, Error: "no"}
		errs    = runner.Result{Verdict: runner.Fail, Reason: "error: found:\n- east", Error: "found:\n- east"}
		misses  = runner.Result{Verdict: runner.Fail, Reason: "differs:\n- west", Output: "kind: A\nv: 1\n"}
		cannot  = runner.Result{Verdict: runner.Unsupported, NotRun: true}
	)

	DescribeTable("marks what stopped building",
		func(basis cases.Basis, from, to runner.Result, effect string, stops bool) {
			Expect(changesOf(upgradeOf(basis, "a", "b", [2]runner.Result{from, to}))).To(HaveExactElements(
				upgradeChange{Case: "case-0", Effect: effect, StopsBuilding: stops}))
		},
		Entry("a wish that was met", cases.Requested, passes, errs, "regressed", true),
		Entry("a wrong output that is now an error", cases.Observed, misses, errs, "changed", true),
		Entry("a bad input that is now refused", cases.Confirmed, misses, refuses, "fixed", true),
		Entry("a case that allows either", cases.Confirmed, passes, refuses, "changed", true),
		Entry("a feature that was ignored and is now refused", cases.Documented,
			runner.Result{Verdict: runner.Unsupported}, runner.Result{Verdict: runner.Unsupported, Error: "unknown field"}, "changed", true),
		Entry("not an error that was one before", cases.Documented, refuses, errs, "regressed", false),
		Entry("not an operation that an engine lacks", cases.Documented, passes, cannot, "regressed", false),
	)

	It("lists that first, in every format", func() {
		upgrade := upgradeOf(cases.Documented, "a", "b", [2]runner.Result{passes, misses}, [2]runner.Result{misses, refuses})
		Expect(changesOf(upgrade)).To(HaveExactElements(HaveField("Case", "case-1"), HaveField("Case", "case-0")))
		Expect(renderedAs(reports.Markdown, upgrade)).To(MatchRegexp(`(?s)1 case stopped building.*case-1.*1 case regressed.*case-0`))
		Expect(renderedAs(reports.GitHub, upgrade)).To(MatchRegexp(`(?m)^::warning.*built on a, and no longer does`))
	})

	It("notices other content behind one reason, and not other formatting", func() {
		other, reformatted := misses, misses
		other.Output, reformatted.Output = "kind: A\nv: 2\n", "{v: 1, kind: A}\n"
		upgrade := upgradeOf(cases.Documented, "a", "b", [2]runner.Result{misses, reformatted}, [2]runner.Result{misses, other})
		Expect(changesOf(upgrade)).To(HaveExactElements(upgradeChange{Case: "case-1", Effect: "changed"}))
		Expect(reports.Render(upgrade, reports.Terminal, reports.Style{Verbose: true})).To(ContainSubstring("v: 1 → 2"))
	})

	It("notices, in the goldens, other content behind two passes", func() {
		c, err := cases.Parse("a", "a.txtar", []byte("title: T\nbasis: documented\nexpect: {noCrash: true}\n-- kustomization.yaml --\n"))
		Expect(err).NotTo(HaveOccurred())
		passing := func(output string) golden.Record {
			return golden.Record{Verdict: runner.Pass, Whole: true, Accepted: output}
		}
		run, err := reports.Recorded([]*cases.Case{c}, golden.Store{"a": {Digest: c.Digest(), Records: map[string]golden.Record{
			"old": passing("v: 1\n"), "reformatted": passing("{v: 1}\n"), "new": passing("v: 2\n"),
		}}}, []string{"old", "reformatted", "new"})
		Expect(err).NotTo(HaveOccurred())
		Expect(run.Upgrade("old", "reformatted")).To(WithTransform(changesOf, BeEmpty()))
		Expect(run.Upgrade("old", "new")).To(WithTransform(changesOf, HaveExactElements(upgradeChange{Case: "a", Effect: "changed"})))
	})

	It("never shows what a run accepted, which may be a Secret", func() {
		first, second := passes, passes
		first.Accepted, second.Accepted = "v: hunter1\n", "v: hunter2\n"
		run := runOf(cases.Documented, []string{"a", "b"}, []runner.Verdict{runner.Pass, runner.Pass})
		run.Cases[0].Text = "title: T\nbasis: documented\nexpect: {noCrash: true}\n-- kustomization.yaml --\n"
		run.Results[0].Accepted, run.Results[1].Accepted = first.Accepted, second.Accepted
		Expect(renderedAs(reports.HTML, run)).NotTo(ContainSubstring("hunter"))
		Expect(changesOf(upgradeOf(cases.Documented, "a", "b", [2]runner.Result{first, second}))).To(BeEmpty())
	})

	It("colours a diff, and not an error", func() {
		Expect(renderedAs(reports.HTML, upgradeOf(cases.Documented, "a", "b", [2]runner.Result{misses, errs}))).To(And(
			MatchRegexp(`class="bad"> *- west`), MatchRegexp(`\n *- east`)))
	})

	It("leaves out what a neighbour cannot run", func() {
		upgrade := upgradeOf(cases.Documented, "a", "argocd@v3.2.12", [2]runner.Result{passes, cannot}, [2]runner.Result{passes, misses})
		Expect(changesOf(upgrade)).To(HaveExactElements(HaveField("Case", "case-1")))
		Expect(renderedAs(reports.Terminal, upgrade)).To(ContainSubstring("0 the same, 0 skipped, 1 not applicable"))
	})
})

var _ = Describe("the feature table", func() {
	It("does not tick a feature on a release that predates it", func() {
		run := runOf(cases.Documented, []string{"kubectl@1.20.3", "kubectl@1.21.2", "mine"},
			[]runner.Verdict{runner.Pass, runner.Pass, runner.Pass})
		run.Cases[0].Features = []string{"overlays"}
		run.Engines[2].Local, run.Engines[2].KustomizeVersion = true, "v2.0.3"
		Expect(renderedAs(reports.Markdown, run.ByFeature())).To(ContainSubstring("| `overlays` | v2.1.0 | 1 | no | ✓ | ✓ |"))
	})

	It("has a column for a release of Flux, which is no neighbour", func() {
		run := runOf(cases.Documented, []string{"flux@v2.4"}, []runner.Verdict{runner.Pass})
		Expect(renderedAs(reports.Markdown, run.ByFeature())).To(And(ContainSubstring("| flux v2.4 |"), Not(ContainSubstring("Neighbours"))))
	})

	It("counts a neighbour only on what it can run", func() {
		run := runOf(cases.Documented, []string{"argocd@v3.2.12"}, []runner.Verdict{runner.Pass}, []runner.Verdict{runner.Unsupported})
		run.Results[1].NotRun = true
		Expect(renderedAs(reports.Markdown, run.ByFeature())).To(ContainSubstring("| `argocd@v3.2.12` | 100.0% of 1 | 1 | 0 | 0 | 0 |"))
	})
})
