package reports_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// runOf makes a run with a case for each row, which has a verdict for each engine.
func runOf(basis cases.Basis, names []string, rows ...[]runner.Verdict) *reports.Run {
	run := &reports.Run{Schema: reports.Schema, OK: true, Corpus: "corpus"}
	for _, name := range names {
		run.Engines = append(run.Engines, reports.Engine{Info: engines.Describe(name)})
	}
	for i, row := range rows {
		id := fmt.Sprint("case-", i)
		run.Cases = append(run.Cases, reports.Case{ID: id, Basis: basis, Features: []string{"images"}})
		for j, verdict := range row {
			run.Results = append(run.Results, runner.Result{Case: id, Engine: names[j], Verdict: verdict})
		}
	}
	return run
}

func renderedAs(format reports.Format, report reports.Report) string {
	GinkgoHelper()
	out, err := reports.Render(report, format, reports.Style{})
	Expect(err).NotTo(HaveOccurred())
	return string(out)
}

var _ = DescribeTable("an upgrade",
	func(basis cases.Basis, from, to runner.Verdict, want ...string) {
		upgrade, err := runOf(basis, []string{"a", "b"}, []runner.Verdict{from, to}).Upgrade("a", "b")
		Expect(err).NotTo(HaveOccurred())
		var parsed struct{ Changes []struct{ Effect string } }
		Expect(json.Unmarshal([]byte(renderedAs(reports.JSON, upgrade)), &parsed)).To(Succeed())
		var effects []string
		for _, change := range parsed.Changes {
			effects = append(effects, change.Effect)
		}
		Expect(effects).To(HaveExactElements(want))
	},
	Entry(nil, cases.Documented, runner.Pass, runner.Fail, "regressed"),
	Entry(nil, cases.Documented, runner.Pass, runner.Unsupported, "regressed"),
	Entry(nil, cases.Confirmed, runner.Fail, runner.Pass, "fixed"),
	Entry(nil, cases.Documented, runner.Unsupported, runner.Pass, "newly supported"),
	Entry(nil, cases.Documented, runner.Unsupported, runner.Fail, "changed"),
	Entry(nil, cases.Documented, runner.Fail, runner.Crash, "changed"),
	Entry(nil, cases.Observed, runner.Pass, runner.Fail, "changed"),
	Entry(nil, cases.Requested, runner.Fail, runner.Pass, "changed"),
	Entry(nil, cases.Observed, runner.Pass, runner.Crash, "regressed"),
	Entry(nil, cases.Requested, runner.Timeout, runner.Pass, "fixed"),
	Entry(nil, cases.Documented, runner.Fail, runner.Fail),
	Entry(nil, cases.Documented, runner.Skipped, runner.Pass),
)

var _ = It("letters the ways in which a case fails, and marks a departure", func() {
	run := runOf(cases.Documented, []string{"a", "b", "c", "d"}, []runner.Verdict{runner.Fail, runner.Pass, runner.Fail, runner.Fail})
	run.Results[0].Reason = "one reason"
	run.Results[2].Reason = "another"
	run.Results[3].Reason = "one reason"
	run.Departures = []reports.Departure{{Departure: golden.Departure{Case: "case-0", Engine: "c"}}}
	Expect(renderedAs(reports.Terminal, run)).To(And(
		MatchRegexp(`case-0 +documented +fail A +pass +fail B! +fail A\n`),
		ContainSubstring("A a, d: one reason\n"),
		ContainSubstring("B c: another\n"),
	))
})

var _ = DescribeTable("merging orders the engines",
	func(first, second []string, want ...string) {
		part := func(index int, names []string) reports.Part {
			run := runOf(cases.Documented, names, slices.Repeat([]runner.Verdict{runner.Pass}, len(names)))
			return reports.Part{Name: fmt.Sprint(index, ".json"), Run: run}
		}
		parts := []reports.Part{part(1, first)}
		if second != nil {
			parts = append(parts, part(2, second))
		}
		merged, err := reports.Merge(parts...)
		Expect(err).NotTo(HaveOccurred())
		var names []string
		for i, engine := range merged.Engines {
			names = append(names, engine.Name)
			Expect(merged.Results[i].Engine).To(Equal(engine.Name))
		}
		Expect(names).To(Equal(want))
	},
	Entry("as they ran, if all parts ran the same", []string{"kustomize@v5.8.2", "kustomize@v4.5.7"}, nil,
		"kustomize@v5.8.2", "kustomize@v4.5.7"),
	Entry("by version otherwise", []string{"kustomize@v5.8.2"}, []string{"kustomize@v4.5.7"}, "kustomize@v4.5.7", "kustomize@v5.8.2"),
)

var _ = Describe("conformance", func() {
	const old = "kubectl@1.20.3"
	passesLittle := func() *reports.Run {
		return runOf(cases.Documented, []string{old},
			[]runner.Verdict{runner.Pass}, []runner.Verdict{runner.Unsupported}, []runner.Verdict{runner.Skipped})
	}

	It("shows what it leaves out beside the figure", func() {
		Expect(renderedAs(reports.Markdown, passesLittle().ByFeature())).To(And(
			ContainSubstring("| `kubectl@1.20.3` | 100.0% of 1 | 1 | 0 | 1 | 1 |"), ContainSubstring("| `images` | v2.0.3 | 3 | ✓† |")))
	})

	It("does not give a green badge for supporting little", func() {
		svg, err := passesLittle().Badge(old)
		Expect(err).NotTo(HaveOccurred())
		Expect(string(svg)).To(And(ContainSubstring(">100.0% of 1, 2 unsupported or skipped<"), ContainSubstring(`fill="#b42318"`)))
	})

	It("keeps an engine's name as text in a badge", func() {
		const name = `"/><script>&`
		svg, err := runOf(cases.Confirmed, []string{name}, []runner.Verdict{runner.Pass}, []runner.Verdict{runner.Crash}).Badge(name)
		Expect(err).NotTo(HaveOccurred())
		var parsed struct {
			Title string `xml:"title"`
		}
		Expect(xml.Unmarshal(svg, &parsed)).To(Succeed())
		Expect(parsed.Title).To(Equal(name + ": kustomize conformance 50.0% of 2"))
	})

	It("is not earned by wishes", func() {
		_, err := runOf(cases.Requested, []string{old}, []runner.Verdict{runner.Pass}).Badge(old)
		Expect(err).To(MatchError(ContainSubstring("has no conformance")))
	})
})

var _ = DescribeTable("merging refuses a second shard",
	func(spoil func(*reports.Run), message string) {
		shard := func(index int) reports.Part {
			run := runOf(cases.Documented, []string{"library"}, []runner.Verdict{runner.Pass})
			id := fmt.Sprint("case-", index)
			run.Shard, run.Cases[0].ID, run.Results[0].Case = &runner.Shard{Index: index, Count: 2}, id, id
			return reports.Part{Name: fmt.Sprint(index, ".json"), Run: run}
		}
		first, second := shard(1), shard(2)
		Expect(reports.Merge(first, second)).To(HaveField("Results", HaveLen(2)))
		spoil(second.Run)
		Expect(reports.Merge(first, second)).Error().To(MatchError(ContainSubstring(message)))
	},
	Entry("of another build", func(r *reports.Run) { r.Engines[0].SHA256 = "ab" }, "different builds of library"),
	Entry("held to a baseline", func(r *reports.Run) { r.Engines[0].HeldTo = &golden.Standard{Engine: "x"} }, "different standards"),
	Entry("with the first one's case", func(r *reports.Run) { r.Cases[0].ID, r.Results[0].Case = "case-1", "case-1" }, "both hold case-1"),
	Entry("that lacks a result", func(r *reports.Run) { r.Results = nil }, "2.json: case-2 has no result on library"),
	Entry("with a result twice", func(r *reports.Run) { r.Results = append(r.Results, r.Results[0]) }, "repeated"),
	Entry("with an unknown verdict", func(r *reports.Run) { r.Results[0].Verdict = "ok" }, `"ok" is not a verdict`),
	Entry("beyond the count", func(r *reports.Run) { r.Shard.Index = 3 }, "there is no shard 3/2"),
)

var _ = It("keeps the site of the full matrix under 3 MB", func() {
	corpus, err := cases.Builtin()
	Expect(err).NotTo(HaveOccurred())
	store, err := golden.Builtin()
	Expect(err).NotTo(HaveOccurred())
	run, err := reports.Recorded(corpus, store, store.Engines())
	Expect(err).NotTo(HaveOccurred())
	Expect(len(renderedAs(reports.HTML, run))).To(BeNumerically("<", 3_000_000))
})
