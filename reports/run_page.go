package reports

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/runner"
)

// Page lays the run out: the matrix or its areas, each engine's totals, each departure, and the outcome.
func (r *Run) Page(style Style) page.Page {
	p := page.Page{Title: "kustcheck run", Checks: r.checks()}
	if r.byArea(style) {
		p.Add(r.areaBlocks()...)
	} else {
		p.Add(r.matrixBlocks(style)...)
	}
	p.Add(heading("Engines"), r.totals())
	p.Add(r.skips()...)
	page.AddWarnings(&p, "gate", r.Warnings)
	p.Add(r.departureBlocks(style)...)
	if r.byArea(style) {
		p.Add(r.nextSteps()...)
	}
	p.Add(page.Line{}, page.Line{r.outcome()})
	return p
}

// Summary words the run's outcome in one line.
func (r *Run) Summary() string { return r.outcome().Text }

func (r *Run) outcome() page.Span {
	scope := text.Count(len(r.Cases), "case") + " on " + text.Count(len(r.Engines), "engine")
	if r.Shard != nil {
		scope += fmt.Sprintf(" (shard %d/%d)", r.Shard.Index, r.Shard.Count)
	}
	var tolerated string
	if len(r.Tolerated) > 0 {
		tolerated = "; tolerated: " + countByEffect(r.Tolerated)
	}
	switch {
	case !r.OK:
		departures := text.Count(len(r.Departures), "departure")
		if counts := countByEffect(r.Departures); counts != "" {
			departures += " (" + counts + ")"
		}
		return page.Textf("FAIL: %s, %s%s", scope, departures, tolerated).In(page.Bad)
	case !r.gated():
		return page.Textf("%s, as recorded", scope)
	case tolerated != "":
		return page.Textf("ok: %s, no %s%s", scope, r.FailOn, tolerated).In(page.Good)
	}
	return page.Textf("ok: %s, no departure", scope).In(page.Good)
}

func (r *Run) gated() bool {
	return slices.ContainsFunc(r.Engines, func(e Engine) bool { return e.HeldTo != nil })
}

func (r *Run) totals() page.Table {
	table := page.Table{Head: []string{"engine"}}
	for _, verdict := range runner.Verdicts() {
		table.Head = append(table.Head, string(verdict))
	}
	table.Head = append(table.Head, "conformance", "held to")
	for i, engine := range r.Engines {
		row := []page.Span{page.Code(engine.Name)}
		tally := r.Tally(engine.Name)
		if r.compact() {
			row[0].Text = fmt.Sprintf("%2d %s", i+1, engine.Name)
		}
		for _, verdict := range runner.Verdicts() {
			count := number(tally.Verdicts[verdict])
			if tally.Verdicts[verdict] == 0 {
				count.Tone = page.Muted
			}
			row = append(row, count)
		}
		table.Rows = append(table.Rows, append(row, page.Text(tally.Conformance()), page.Text(engine.heldTo())))
	}
	return table
}

func (e Engine) heldTo() string {
	switch {
	case e.HeldTo == nil:
		return "-"
	case e.HeldTo.Engine == e.Name:
		return "its goldens"
	case e.HeldTo.Engine != "":
		return e.HeldTo.Engine
	}
	bases := each(e.HeldTo.Bases, func(basis cases.Basis) string { return string(basis) })
	return strings.Join(bases, ", ") + " expectations"
}

// skips says why cases were skipped, since a skip is never a pass.
func (r *Run) skips() []page.Block {
	skipped := map[string]map[string]bool{}
	for _, result := range r.Results {
		if result.Verdict == runner.Skipped {
			if skipped[result.Reason] == nil {
				skipped[result.Reason] = map[string]bool{}
			}
			skipped[result.Reason][result.Case] = true
		}
	}
	var blocks []page.Block
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		blocks = append(blocks, page.Line{page.Textf("%s skipped: %s", text.Count(len(skipped[reason]), "case"), reason).In(page.Warn)})
	}
	return blocks
}

// checks fail where the gate does. A known failure is not a failed check, and not a passed one.
// Departures come first and in their order, since GitHub shows only the first annotations.
func (r *Run) checks() []page.Check {
	byID, results := r.casesByID(), matrixOf(r.Results)
	var checks []page.Check
	for _, f := range r.findings() {
		suite, name := f.Engine, f.Case
		if _, hasResult := results[f.cell()]; !hasResult { // such as an orphaned golden
			suite, name = "gate", strings.TrimSpace(kindWords(f.Kind)+" "+f.Case+f.Engine)
		}
		checks = append(checks, f.check(suite, name, byID[f.Case].File))
	}
	departed := index(r.findings(), finding.cell)
	for _, result := range r.Results {
		check := page.Check{Suite: result.Engine, Name: result.Case}
		_, departs := departed[cellOf(result)]
		switch {
		case departs:
			continue
		case result.Verdict == runner.Skipped || result.Verdict == runner.Unsupported:
			check.Skip, check.Detail = string(result.Verdict), result.Reason
		case result.Verdict != runner.Pass:
			check.Skip, check.Detail = "known or not enforced: "+string(result.Verdict), result.Reason
		}
		checks = append(checks, check)
	}
	return checks
}
