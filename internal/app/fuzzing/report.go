package fuzzing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/fuzz"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// Report is what one fuzzing run found.
type Report struct {
	Schema      int            `json:"schema"`
	Engines     []string       `json:"engines"`
	Seed        uint64         `json:"seed"`
	ChangesOnly bool           `json:"changesOnly,omitempty"`
	Stats       fuzz.Stats     `json:"stats"`
	Findings    []savedFinding `json:"findings"`
	Change      *fuzz.Change   `json:"change,omitempty"`
	Warnings    []string       `json:"warnings,omitempty"`
}

// newReport makes the report, with the gravest findings first, and the new ones before the known.
func newReport(engines []string, seed uint64, stats fuzz.Stats, findings []savedFinding) *Report {
	findings = append([]savedFinding{}, findings...)
	slices.SortFunc(findings, func(a, b savedFinding) int {
		return cmp.Or(a.Effect.Compare(b.Effect), cmp.Compare(min(len(a.Known), 1), min(len(b.Known), 1)), cmp.Compare(a.File, b.File))
	})
	return &Report{Schema: reports.Schema, Engines: engines, Seed: seed, Stats: stats, Findings: findings}
}

func (f *Report) fails() bool {
	return slices.ContainsFunc(f.Findings, func(finding savedFinding) bool { return finding.Fails })
}

// Summary is the report in one line.
func (f *Report) Summary() string {
	return fmt.Sprintf("%s with seed %d in %s.", text.Count(f.Stats.Inputs, "input"), f.Seed, f.Stats)
}

// Page implements Report. Each finding that fails the run is a section that can be pasted into an issue.
func (f *Report) Page(style reports.Style) page.Page {
	p := page.Page{Title: "Fuzzing " + strings.Join(f.Engines, ", ")}
	passed := "no new finding"
	if f.ChangesOnly {
		p.Title = "What changes from " + strings.Join(f.Engines, " to ")
		passed = "no difference that fails the run"
	}
	for _, finding := range f.Findings {
		check := page.Check{Suite: cmp.Or(string(finding.Effect), finding.Oracle), Name: finding.Signature, File: finding.File}
		if finding.Fails {
			check.Failure, check.Detail = finding.Case.Title, finding.Case.Note
		} else if f.ChangesOnly { // a difference is never a pass
			check.Skip = cmp.Or(finding.Known, "below --fail-on")
		}
		p.Checks = append(p.Checks, check)
		if finding.Fails || style.Verbose {
			p.Add(finding.section()...)
		}
	}
	tone := page.Bad
	if !f.fails() {
		tone = page.Good
		p.Checks = append(p.Checks, page.Check{Suite: "fuzz", Name: passed})
	}
	if len(f.Findings) > 0 {
		p.Add(page.Heading{page.Text("Findings")}, f.table())
	}
	addChange(&p, f.Change, style.Verbose)
	page.AddWarnings(&p, "fuzz", f.Warnings)
	p.Add(page.Line{page.Text(f.Summary()).In(tone)})
	return p
}

func (f savedFinding) section() []page.Block {
	heading := page.Heading{page.Text(f.Case.Title)}
	if f.Effect != "" {
		heading = page.Heading{page.Textf("%s: %s", f.Effect, text.Head(f.Signature, 200))}
	}
	blocks := []page.Block{heading, page.Listing{Text: f.Case.Note}}
	for _, command := range f.Case.Options.Commands {
		blocks = append(blocks, page.Line{page.Code("kustomize " + strings.Join(command, " "))})
	}
	for _, name := range f.Case.PathsInReadingOrder() {
		blocks = append(blocks, page.Line{page.Code(name)}, page.Listing{Text: string(f.Case.Files[name].Data)})
	}
	return append(blocks, page.Line{page.Text("As a case: "), page.Code(f.File)})
}

func (f *Report) table() page.Table {
	table := page.Table{Head: []string{"status", "oracle", "signature", "function", "known as"}}
	if f.ChangesOnly {
		table.Head[1] = "effect"
	}
	for _, finding := range f.Findings {
		status := page.Text("known").In(page.Muted)
		if finding.New {
			status.Text = "new"
		}
		if finding.Fails {
			status.Tone = page.Bad
		}
		signature := text.Head(finding.Signature, 100)
		if n := len(finding.Symptoms); n > 0 {
			signature += fmt.Sprintf(" and %d more", n)
		}
		table.Rows = append(table.Rows, []page.Span{
			status, page.Text(cmp.Or(string(finding.Effect), finding.Oracle)), page.Text(signature),
			page.Code(finding.Function), page.Code(finding.Known),
		})
	}
	return table
}

// addChange lists the changed lines that the run says nothing about.
func addChange(p *page.Page, change *fuzz.Change, all bool) {
	if change == nil {
		return
	}
	if change.Lines == 0 && len(change.Unmeasured) == 0 {
		p.Add(page.Heading{page.Text("Kustomize's own code differs in no line; imports and dependencies are not compared")})
		return
	}
	reached := fmt.Sprintf("Inputs reached %d of %s", change.Reached, text.Count(change.Lines, "changed line"))
	p.Add(page.Heading{page.Text(reached)})
	addLines(p, "No input reached these:", change.Unreached, all)
	addLines(p, "These are outside a function or in the YAML parser, and are not counted:", change.Unmeasured, all)
	if len(change.Unreached) > 0 {
		p.Checks = append(p.Checks, page.Check{Suite: "fuzz", Name: "changed lines", Skip: reached, Warn: true})
	}
}

func addLines(p *page.Page, title string, list []fuzz.Lines, all bool) {
	const few = 20 // two releases differ in thousands
	if len(list) == 0 {
		return
	}
	p.Add(page.Line{page.Text(title).In(page.Warn)})
	shown := list
	if !all {
		shown = list[:min(few, len(list))]
	}
	for chunk := range slices.Chunk(shown, 200) { // a longer listing would be cut
		var listing strings.Builder
		for _, lines := range chunk {
			fmt.Fprintln(&listing, lines)
		}
		p.Add(page.Listing{Text: listing.String()})
	}
	if len(shown) < len(list) {
		p.Add(page.Line{page.Textf("and %d more; --verbose lists them", len(list)-len(shown)).In(page.Muted)})
	}
}
