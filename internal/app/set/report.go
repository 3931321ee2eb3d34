package set

import (
	"fmt"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/reference/setters"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// Report is the fields that setters gave a value.
type Report struct {
	Schema int  `json:"schema"`
	DryRun bool `json:"dryRun"`
	// Files are those that changed or, in a dry run, would.
	Files    []string        `json:"files"`
	Fields   []setters.Field `json:"fields"`
	Warnings []string        `json:"warnings"`
}

// maxSetValue keeps a certificate or a long list from widening the table.
const maxSetValue = 60

// Page lists each field with its old and new value.
func (s *Report) Page(reports.Style) page.Page {
	p := page.Page{Title: "kustcheck set"}
	table := page.Table{Head: []string{"where", "field", "value"}}
	for _, f := range s.Fields {
		where, to := fmt.Sprintf("%s:%d", f.File, f.Line), text.Head(f.To, maxSetValue)
		value := page.Text(to + " (unchanged)").In(page.Muted)
		if f.Changed {
			value = page.Text(text.Head(f.From, maxSetValue) + " → " + to)
		}
		table.Rows = append(table.Rows, []page.Span{page.Text(where), page.Code(f.Path), value})
		p.Checks = append(p.Checks, page.Check{Suite: "set", Name: where + " " + f.Path})
	}
	if len(s.Fields) > 0 {
		p.Add(table, page.Line{})
	}
	p.Add(page.Line{page.Text(s.Summary())})
	return p
}

// Summary words the outcome in one line.
func (s *Report) Summary() string {
	changed, verb := 0, "set"
	for _, f := range s.Fields {
		if f.Changed {
			changed++
		}
	}
	if s.DryRun {
		verb = "dry run: would set"
	}
	return fmt.Sprintf("%s %s in %s", verb, text.Count(changed, "field"), text.Count(len(s.Files), "file"))
}
