package reports_test

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

var _ = Describe("a large run", func() {
	var run *reports.Run
	departure := func(i int, effect golden.Effect) reports.Departure {
		return reports.Departure{Departure: golden.Departure{
			Kind: golden.FailsDifferently, Effect: effect, Case: run.Cases[i].ID, Engine: "b", Detail: "detail of " + string(effect),
		}}
	}
	BeforeEach(func() {
		run = runOf(cases.Documented, []string{"a", "b"}, slices.Repeat([][]runner.Verdict{{runner.Pass, runner.Fail}}, 70)...)
		for i := range run.Cases {
			run.Cases[i].ID = []string{"early/", "late/"}[i/40] + run.Cases[i].ID
			run.Results[2*i].Case, run.Results[2*i+1].Case = run.Cases[i].ID, run.Cases[i].ID
		}
		run.FailOn = golden.Change
		run.Engines[0].HeldTo = &golden.Standard{Engine: "a"}
		run.Depart(golden.Gate{}, []reports.Departure{departure(1, golden.Bytes), departure(41, golden.Change), departure(42, golden.Regression)})
	})

	It("shows areas, what departed and what to try, but no known failure", func() {
		Expect(renderedAs(reports.Terminal, run)).To(SatisfyAll(
			MatchRegexp(`(?m)^early +40 +40 +0\nlate +30 +30 +0!$`), Not(ContainSubstring("case-2")),
			MatchRegexp(`(?s)detail of regression.*detail of change.*bytes +fails differently +early/case-1 `),
			ContainSubstring("kustcheck case show late/case-42"),
			HaveSuffix("2 departures (1 regression, 1 change); tolerated: 1 in bytes\n")))
	})

	It("has the rest with --verbose", func() {
		verbose, err := reports.Render(run, reports.Terminal, reports.Style{Verbose: true})
		Expect(err).NotTo(HaveOccurred())
		Expect(string(verbose)).To(SatisfyAll(MatchRegexp(`early/case-2 +documented +pass +fail`), ContainSubstring("detail of bytes")))
	})

	It("annotates regressions first, and what is tolerated as a warning", func() {
		Expect(strings.Split(strings.TrimSpace(renderedAs(reports.GitHub, run)), "\n")).To(HaveExactElements(
			MatchRegexp(`^::error .*\(regression\)`), MatchRegexp(`^::error .*\(change\)`), MatchRegexp(`^::warning .*\(bytes, tolerated\)`)))
	})

	It("keeps all that through a merge, and merges only with the same threshold", func() {
		merged, err := reports.Merge(reports.Part{Name: "one", Run: run})
		Expect(err).NotTo(HaveOccurred())
		Expect(renderedAs(reports.JSON, merged)).To(Equal(renderedAs(reports.JSON, run)))
		other := *run
		other.FailOn = golden.Regression
		Expect(reports.Merge(reports.Part{Name: "one", Run: run}, reports.Part{Name: "two", Run: &other})).Error().
			To(MatchError(ContainSubstring("two was run with --fail-on regression")))
	})
})
