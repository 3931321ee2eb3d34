package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
)

// maxTolerated is how many departures that do not fail the run are listed without --verbose.
const maxTolerated = 20

func kindWords(kind golden.Kind) string { return strings.ReplaceAll(string(kind), "-", " ") }

// finding is a departure, and whether it fails the run.
type finding struct {
	Departure
	fails bool
}

// findings lists the departures that fail the run, and then the others.
func (r *Run) findings() []finding {
	return slices.Concat(
		each(r.Departures, func(d Departure) finding { return finding{Departure: d, fails: true} }),
		each(r.Tolerated, func(d Departure) finding { return finding{Departure: d} }),
	)
}

// effectNote follows other words. It is empty for the results of the first release, which had no effects.
func (f finding) effectNote() string {
	switch {
	case !f.fails:
		return fmt.Sprintf(" (%s, tolerated)", f.Effect)
	case f.Effect != "":
		return fmt.Sprintf(" (%s)", f.Effect)
	}
	return ""
}

func (f finding) label() string { return kindWords(f.Kind) + f.effectNote() }

func (f finding) tone() page.Tone {
	if f.fails {
		return page.Bad
	}
	return page.Warn
}

// departureBlocks gives each departure that fails the run in full, and a line to each of the others.
func (r *Run) departureBlocks(style Style) (blocks []page.Block) {
	byID := r.casesByID()
	for _, f := range r.findings() {
		if f.fails || style.Verbose {
			blocks = append(blocks, f.inFull(byID[f.Case].Title)...)
		}
	}
	if style.Verbose || len(r.Tolerated) == 0 {
		return blocks
	}
	table := page.Table{Head: []string{"effect", "departure", "case", "engine"}}
	listed := r.Tolerated[:min(len(r.Tolerated), maxTolerated)]
	for _, d := range listed {
		table.Rows = append(table.Rows, []page.Span{
			page.Text(string(d.Effect)).In(page.Warn), page.Text(kindWords(d.Kind)), page.Code(d.Case), page.Code(d.Engine),
		})
	}
	note := "--verbose shows each with its diff."
	if len(listed) < len(r.Tolerated) {
		note = fmt.Sprintf("And %d more; %s", len(r.Tolerated)-len(listed), note)
	}
	return append(blocks, heading("Tolerated by --fail-on "+string(r.FailOn)), table, footnote(note))
}

func (f finding) inFull(title string) []page.Block {
	heading := page.Heading{page.Text(kindWords(f.Kind)).In(f.tone())}
	if f.Case != "" {
		heading = append(heading, page.Text(": "), page.Code(f.Case))
	}
	if f.Engine != "" {
		heading = append(heading, page.Text(" on "), page.Code(f.Engine))
	}
	blocks := []page.Block{heading}
	if about := strings.TrimSpace(title + f.effectNote()); about != "" {
		blocks = append(blocks, page.Line{page.Text("  " + about)})
	}
	blocks = append(blocks, page.Listing{Text: f.Detail, Diff: true})
	if f.Command != "" {
		blocks = append(blocks, page.Line{page.Text("  $ ").In(page.Muted), page.Code(f.Command)})
	}
	return blocks
}

// countByEffect words departures as in "2 regressions, 1 change".
func countByEffect(departures []Departure) string {
	var counts []string
	for _, effect := range golden.Effects() {
		n := len(where(departures, func(d Departure) bool { return d.Effect == effect }))
		switch {
		case n == 0:
		case effect == golden.Bytes:
			counts = append(counts, fmt.Sprintf("%d in bytes", n))
		default:
			counts = append(counts, text.Count(n, string(effect)))
		}
	}
	return strings.Join(counts, ", ")
}

// check is the finding as a test result. One that is tolerated is not a passed check.
func (f finding) check(suite, name, file string) page.Check {
	check := page.Check{Suite: suite, Name: name, Detail: strings.TrimSpace(f.Detail + "\n\n" + f.Command), File: file}
	if f.fails {
		check.Failure = f.label()
	} else {
		check.Skip, check.Warn = f.label(), true
	}
	return check
}

// sortByEffect puts the regressions first, and keeps the order otherwise.
func sortByEffect(departures []Departure) {
	slices.SortStableFunc(departures, func(a, b Departure) int { return a.Effect.Compare(b.Effect) })
}

// Depart adds departures to the run, the gravest first. Those that do not fail the gate are Tolerated.
func (r *Run) Depart(gate golden.Gate, departures []Departure) {
	for _, d := range departures {
		if gate.Fails(d.Departure) {
			r.OK, r.Departures = false, append(r.Departures, d)
		} else {
			r.Tolerated = append(r.Tolerated, d)
		}
	}
	sortByEffect(r.Departures)
	sortByEffect(r.Tolerated)
}
