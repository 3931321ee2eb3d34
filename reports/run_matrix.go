package reports

import (
	"fmt"
	"slices"
	"strconv"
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

func (r *Run) matrix(style Style) []page.Block {
	table := page.Table{Head: []string{"case", "basis"}}
	for i, engine := range r.Engines {
		if r.compact() {
			engine.Name = strconv.Itoa(i + 1)
		}
		table.Head = append(table.Head, engine.Name)
	}
	results, departs := r.resultsByCell(), map[cell]bool{}
	for _, d := range r.Departures {
		departs[cell{d.Case, d.Engine}] = true
	}
	var ways []page.Block
	for _, c := range r.Cases {
		row := matrixRow{compact: r.compact()}
		for _, engine := range r.Engines {
			row.add(results[cell{c.ID, engine.Name}], departs[cell{c.ID, engine.Name}])
		}
		if row.notable || style.Verbose || len(r.Cases) <= maxFullRows {
			table.Rows = append(table.Rows, append([]page.Span{page.Code(c.ID), page.Text(string(c.Basis)).In(page.Muted)}, row.cells()...))
		}
		if len(row.ways) > 1 && !r.compact() || len(row.ways) > 0 && style.Verbose {
			ways = append(ways, page.Line{page.Code(c.ID)}, row.describeWays(style.Verbose))
		}
	}

	var blocks []page.Block
	if len(table.Rows) > 0 {
		blocks = append(blocks, table)
	}
	if hidden := len(r.Cases) - len(table.Rows); hidden > 0 {
		blocks = append(blocks, page.Line{page.Textf("Not listed: %s that every engine passes or skips; --verbose lists all.", text.Count(hidden, "case")).In(page.Muted)})
	}
	if r.compact() {
		blocks = append(blocks, page.Line{page.Text("✓ pass, ✗ fail, C crash, T timeout, - unsupported, s skipped. The engines are numbered below.").In(page.Muted)})
	}
	if len(r.Departures) > 0 {
		blocks = append(blocks, page.Line{page.Text("! marks a departure.").In(page.Muted)})
	}
	if len(ways) > 0 {
		blocks = append(append(blocks, page.Heading{page.Text("How they fail")}), ways...)
	}
	return blocks
}

// matrixRow is one case's results. Failures that look the same share a way, and a letter.
type matrixRow struct {
	compact bool
	results []runner.Result
	departs []bool
	ways    [][]runner.Result
	notable bool
}

func sameWay(a, b runner.Result) bool { return a.Verdict == b.Verdict && a.Reason == b.Reason }

func (m *matrixRow) wayOf(result runner.Result) int {
	return slices.IndexFunc(m.ways, func(way []runner.Result) bool { return sameWay(way[0], result) })
}

func (m *matrixRow) add(result runner.Result, departs bool) {
	m.results, m.departs = append(m.results, result), append(m.departs, departs)
	m.notable = m.notable || departs || result.Verdict != runner.Pass && result.Verdict != runner.Skipped
	if !slices.Contains([]runner.Verdict{runner.Fail, runner.Crash, runner.Timeout}, result.Verdict) {
		return
	}
	if i := m.wayOf(result); i >= 0 {
		m.ways[i] = append(m.ways[i], result)
	} else {
		m.ways = append(m.ways, []runner.Result{result})
	}
}

func wayLetter(i int) string { return string(rune('A' + i%26)) }

func (m *matrixRow) cells() []page.Span {
	cells := make([]page.Span, len(m.results))
	for i, result := range m.results {
		cells[i] = verdictLooks[result.Verdict]
		if !m.compact {
			cells[i].Text = string(result.Verdict)
			if way := m.wayOf(result); way >= 0 && len(m.ways) > 1 {
				cells[i].Text += " " + wayLetter(way)
			}
		}
		if m.departs[i] {
			cells[i].Text, cells[i].Tone = cells[i].Text+"!", page.Bad
		}
	}
	return cells
}

func (m *matrixRow) describeWays(inFull bool) page.Listing {
	var lines []string
	for i, way := range m.ways {
		var names []string
		for _, result := range way {
			names = append(names, result.Engine)
		}
		reason := " " + brief(way[0])
		if inFull {
			reason = "\n    " + strings.ReplaceAll(way[0].Reason, "\n", "\n    ")
		}
		lines = append(lines, fmt.Sprintf("%s %s:%s", wayLetter(i), strings.Join(names, ", "), reason))
	}
	return page.Listing{Text: strings.Join(lines, "\n"), Diff: true}
}

// brief words a failure in one line.
func brief(result runner.Result) string {
	const length = 160
	if result.Error != "" {
		return text.Tail(text.Line(result.Error), length)
	}
	_, changes, hasChanges := strings.Cut(result.Reason, "):\n")
	if !hasChanges {
		changes = result.Reason
	}
	return text.Head(text.Line(changes), length)
}
