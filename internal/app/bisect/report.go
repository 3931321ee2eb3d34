package bisect

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// report is where the behaviour of one input changes along a list of engines.
type report struct {
	Schema  int      `json:"schema"`
	Input   string   `json:"input"`
	Engines []string `json:"engines"`
	Changes []step   `json:"changes"`
}

// step is one change, between neighbouring engines.
type step struct {
	Last   string `json:"last"`
	First  string `json:"first"`
	Before side   `json:"before"`
	After  side   `json:"after"`
	// Difference is how the output changed, if both engines built.
	Difference string `json:"difference,omitempty"`
}

// side is what one engine did.
type side struct {
	Status engines.Status `json:"status"`
	Error  string         `json:"error,omitempty"`
	// Verdict is set if the input is a case.
	Verdict runner.Verdict `json:"verdict,omitempty"`
}

// newReport describes the changes of an input. c is its case, or nil for a directory.
func (j Job) newReport(input cases.Input, c *cases.Case, list []engines.Engine, changes []runner.Change) *report {
	b := &report{Schema: reports.Schema, Input: j.Name, Engines: job.Names(list), Changes: []step{}}
	masked := c == nil && !j.ShowSecrets
	known := sync.OnceValue(func() *secrets.Known { return secrets.Find(input.Files) })
	sideOf := func(engine string, outcome runner.Outcome) side {
		s := side{Status: outcome.Status, Error: outcome.Error}
		if c != nil {
			s.Verdict = runner.Judge(c, list[slices.Index(b.Engines, engine)].Info(), outcome).Verdict
		}
		if masked && s.Error != "" {
			s.Error = known().Redact(s.Error)
		}
		return s
	}
	for _, found := range changes {
		s := step{Last: found.Last, First: found.First, Before: sideOf(found.Last, found.Before), After: sideOf(found.First, found.After)}
		if s.Before.Status == engines.OK && s.After.Status == engines.OK {
			s.Difference = outputChange(input, found.Before.Output, found.After.Output, masked)
		}
		b.Changes = append(b.Changes, s)
	}
	return b
}

func outputChange(input cases.Input, before, after string, masked bool) string {
	from, to, err := change.Parse(before, after)
	switch {
	case err != nil && masked:
		return "the output changed, and is not YAML; --show-secrets prints it"
	case err != nil:
		return manifest.LineDiff(before, after)
	case masked:
		from, to, _ = change.Masking(secrets.Find(input.Files, before, after).Mask)(from, to) // masking cannot fail
	}
	return change.Describe(from, to, true)
}

func (s side) String() string {
	words := map[engines.Status]string{
		engines.OK: "builds", engines.Failed: "fails", engines.Crashed: "crashes",
		engines.TimedOut: "hangs", engines.Unsupported: "cannot run it",
	}[s.Status]
	if s.Verdict != "" {
		words += " (" + string(s.Verdict) + ")"
	}
	if s.Error != "" {
		words += ": " + text.Tail(s.Error, 600)
	}
	return words
}

// Summary is the report in one line.
func (b *report) Summary() string {
	if len(b.Changes) == 0 {
		return fmt.Sprintf("No change across %s.", text.Count(len(b.Engines), "engine"))
	}
	return fmt.Sprintf("%s across %s.", text.Count(len(b.Changes), "change"), text.Count(len(b.Engines), "engine"))
}

// Page implements Report.
func (b *report) Page(reports.Style) page.Page {
	p := page.Page{Title: "Bisection of " + b.Input}
	for _, s := range b.Changes {
		detail := s.Difference
		if detail == "" {
			detail = fmt.Sprintf("%s %s\n%s %s", s.Last, s.Before, s.First, s.After)
		} else if s.Before.Verdict != s.After.Verdict {
			detail = fmt.Sprintf("%s → %s\n%s", s.Before.Verdict, s.After.Verdict, detail)
		}
		p.Add(page.Heading{page.Code(s.Last), page.Text(" → "), page.Code(s.First)})
		p.Add(page.Listing{Text: detail, Diff: s.Difference != ""})
		p.Checks = append(p.Checks, page.Check{Suite: b.Input, Name: s.First, Failure: "differs from " + s.Last, Detail: detail})
	}
	tone := page.Warn
	if len(b.Changes) == 0 {
		tone, p.Checks = page.Good, []page.Check{{Suite: b.Input, Name: "no change"}}
	}
	p.Add(page.Line{page.Text(b.Summary()).In(tone)}, page.Line{page.Text("Engines: " + strings.Join(b.Engines, ", ")).In(page.Muted)})
	return p
}
