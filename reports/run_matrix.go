package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/runner"
)

const (
	// maxNamedColumns is how many engine names fit across a terminal. More are numbered.
	maxNamedColumns = 5
	// maxFullRows is how many cases are listed even if they pass everywhere.
	maxFullRows = 60
)

func (r *Run) compact() bool { return len(r.Engines) > maxNamedColumns }

var verdictLooks = map[runner.Verdict]page.Span{
	runner.Pass:        {Text: "✓", Tone: page.Good},
	runner.Fail:        {Text: "✗", Tone: page.Warn},
	runner.Crash:       {Text: "C", Tone: page.Warn},
	runner.Timeout:     {Text: "T", Tone: page.Warn},
	runner.Unsupported: {Text: "-", Tone: page.Muted},
	runner.Skipped:     {Text: "s", Tone: page.Muted},
}

// matrixBlocks gives the table of verdicts, its footnotes, and how the failures differ.
func (r *Run) matrixBlocks(style Style) []page.Block {
	table := page.Table{Head: append([]string{"case", "basis"}, r.columnNames()...)}
	results := matrixOf(r.Results)
	departures := index(r.Departures, Departure.cell)
	var failures []page.Block
	for _, c := range r.Cases {
		row := results.row(c, r.Engines)
		groups := groupAlike(where(row, failed))
		cells := []page.Span{page.Code(c.ID), page.Text(string(c.Basis)).In(page.Muted)}
		listed := style.Verbose || len(r.Cases) <= maxFullRows
		for _, result := range row {
			span := r.verdictSpan(result, groups)
			_, departs := departures[cellOf(result)]
			if departs {
				span = page.Text(span.Text + "!").In(page.Bad)
			}
			cells = append(cells, span)
			listed = listed || departs || result.Verdict != runner.Pass && result.Verdict != runner.Skipped
		}
		if listed {
			table.Rows = append(table.Rows, cells)
		}
		if len(groups) > 1 && !r.compact() || len(groups) > 0 && style.Verbose {
			failures = append(failures, page.Line{page.Code(c.ID)}, groups.describe(style.Verbose))
		}
	}

	var blocks []page.Block
	if len(table.Rows) > 0 {
		blocks = append(blocks, table)
	}
	if hidden := len(r.Cases) - len(table.Rows); hidden > 0 {
		blocks = append(blocks, footnote("Not listed: "+text.Count(hidden, "case")+" that every engine passes or skips; --verbose lists all."))
	}
	if r.compact() {
		blocks = append(blocks, footnote("✓ pass, ✗ fail, C crash, T timeout, - unsupported, s skipped. The engines are numbered below."))
	}
	if len(r.Departures) > 0 {
		blocks = append(blocks, footnote("! marks a departure."))
	}
	if len(failures) > 0 {
		blocks = append(append(blocks, heading("How they fail")), failures...)
	}
	return blocks
}

// verdictSpan shows a result. If a case fails in several ways, a letter says which this is.
func (r *Run) verdictSpan(result runner.Result, failures resultGroups) page.Span {
	span := verdictLooks[result.Verdict]
	if !r.compact() {
		span.Text = string(result.Verdict)
		if failed(result) && len(failures) > 1 {
			span.Text += " " + groupLetter(failures.indexOf(result))
		}
	}
	return span
}

func failed(result runner.Result) bool {
	return slices.Contains([]runner.Verdict{runner.Fail, runner.Crash, runner.Timeout}, result.Verdict)
}

func alike(a, b runner.Result) bool { return a.Verdict == b.Verdict && a.Reason == b.Reason }

// resultGroups are one case's results. Those that are alike share a group.
type resultGroups [][]runner.Result

func groupAlike(results []runner.Result) (groups resultGroups) {
	for _, result := range results {
		if i := groups.indexOf(result); i >= 0 {
			groups[i] = append(groups[i], result)
		} else {
			groups = append(groups, []runner.Result{result})
		}
	}
	return groups
}

func (g resultGroups) indexOf(result runner.Result) int {
	return slices.IndexFunc(g, func(group []runner.Result) bool { return alike(group[0], result) })
}

func groupLetter(i int) string { return string(rune('A' + i%26)) }

// describe gives each group its letter, its engines and its reason.
func (g resultGroups) describe(inFull bool) page.Listing {
	var lines []string
	for i, group := range g {
		names := each(group, func(result runner.Result) string { return result.Engine })
		reason := " " + brief(group[0])
		if inFull {
			reason = strings.ReplaceAll("\n"+group[0].Reason, "\n", "\n    ")
		}
		lines = append(lines, fmt.Sprintf("%s %s:%s", groupLetter(i), strings.Join(names, ", "), reason))
	}
	return page.Listing{Text: strings.Join(lines, "\n"), Diff: true}
}

// brief words a failure in one line.
func brief(result runner.Result) string {
	const length = 160
	if result.Error != "" {
		return text.Tail(text.Line(result.Error), length)
	}
	heading, details, _ := strings.Cut(result.Reason, ":\n")
	return text.Head(text.Line(cmp.Or(details, heading)), length)
}
