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
	Schema   int            `json:"schema"`
	Engines  []string       `json:"engines"`
	Seed     uint64         `json:"seed"`
	Stats    fuzz.Stats     `json:"stats"`
	Findings []savedFinding `json:"findings"`
	Warnings []string       `json:"warnings,omitempty"`
}

// savedFinding is a finding and its case file.
type savedFinding struct {
	fuzz.Finding
	New  bool   `json:"new"`
	File string `json:"file"`
}

// newReport makes the report, with the new findings first.
func newReport(engines []string, seed uint64, stats fuzz.Stats, findings []savedFinding) *Report {
	findings = append([]savedFinding{}, findings...)
	slices.SortFunc(findings, func(a, b savedFinding) int {
		return cmp.Or(cmp.Compare(min(len(a.Known), 1), min(len(b.Known), 1)), cmp.Compare(a.File, b.File))
	})
	return &Report{Schema: reports.Schema, Engines: engines, Seed: seed, Stats: stats, Findings: findings}
}

// Summary is the report in one line.
func (f *Report) Summary() string {
	return fmt.Sprintf("%s with seed %d in %s.", text.Count(f.Stats.Inputs, "input"), f.Seed, f.Stats)
}

// Page implements Report. Each new finding is a section that can be pasted into an issue.
func (f *Report) Page(style reports.Style) page.Page {
	p := page.Page{Title: "Fuzzing " + strings.Join(f.Engines, ", ")}
	table := page.Table{Head: []string{"status", "oracle", "signature", "known as"}}
	for _, finding := range f.Findings {
		check := page.Check{Suite: finding.Oracle, Name: finding.Signature, File: finding.File}
		status := page.Text("known").In(page.Muted)
		if finding.New {
			status, check.Failure, check.Detail = page.Text("new").In(page.Bad), finding.Case.Title, finding.Case.Note
		}
		if finding.New || style.Verbose {
			p.Add(page.Heading{page.Text(finding.Case.Title)}, page.Listing{Text: finding.Case.Note})
			for _, name := range finding.Case.PathsInReadingOrder() {
				p.Add(page.Line{page.Code(name)}, page.Listing{Text: string(finding.Case.Files[name].Data)})
			}
			p.Add(page.Line{page.Text("As a case: "), page.Code(finding.File)})
		}
		p.Checks = append(p.Checks, check)
		signature := page.Text(text.Head(finding.Signature, 100))
		table.Rows = append(table.Rows, []page.Span{status, page.Text(finding.Oracle), signature, page.Code(finding.Known)})
	}
	tone := page.Bad
	if f.Stats.New == 0 {
		tone = page.Good
		p.Checks = append(p.Checks, page.Check{Suite: "fuzz", Name: "no new finding"})
	}
	if len(table.Rows) > 0 {
		p.Add(page.Heading{page.Text("Findings")}, table)
	}
	page.AddWarnings(&p, "fuzz", f.Warnings)
	p.Add(page.Line{page.Text(f.Summary()).In(tone)})
	return p
}
