package views

import (
	"fmt"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// Bisect is where the behaviour of one input changes along a list of engines.
type Bisect struct {
	Schema  int            `json:"schema"`
	Input   string         `json:"input"`
	Engines []string       `json:"engines"`
	Changes []BisectChange `json:"changes"`
}

// BisectChange is one change, between neighbouring engines.
type BisectChange struct {
	Last   string     `json:"last"`
	First  string     `json:"first"`
	Before BisectSide `json:"before"`
	After  BisectSide `json:"after"`
	// Difference is how the output changed, if both engines built.
	Difference string `json:"difference,omitempty"`
}

// BisectSide is what one engine did.
type BisectSide struct {
	Status engines.Status `json:"status"`
	Error  string         `json:"error,omitempty"`
	// Verdict is set if the input is a case.
	Verdict runner.Verdict `json:"verdict,omitempty"`
}

// NewBisect makes the report. c is the case, or nil for a directory. The values of Secrets are masked
// unless showSecrets is set.
func NewBisect(input string, c *cases.Case, list []engines.Info, changes []runner.Change, showSecrets bool) *Bisect {
	b := &Bisect{Schema: reports.Schema, Input: input, Changes: []BisectChange{}}
	byName := map[string]engines.Info{}
	for _, engine := range list {
		b.Engines, byName[engine.Name] = append(b.Engines, engine.Name), engine
	}
	side := func(engine string, outcome runner.Outcome) BisectSide {
		s := BisectSide{Status: outcome.Status, Error: outcome.Error}
		if c != nil {
			s.Verdict = runner.Judge(c, byName[engine], outcome).Verdict
		}
		return s
	}
	for _, change := range changes {
		reported := BisectChange{Last: change.Last, First: change.First, Before: side(change.Last, change.Before), After: side(change.First, change.After)}
		if change.Before.Status == engines.OK && change.After.Status == engines.OK {
			reported.Difference = outputChange(change.Before.Output, change.After.Output, showSecrets)
		}
		b.Changes = append(b.Changes, reported)
	}
	return b
}

func outputChange(before, after string, showSecrets bool) string {
	from, fromErr := manifest.Parse("output", []byte(before))
	to, toErr := manifest.Parse("output", []byte(after))
	switch {
	case (fromErr != nil || toErr != nil) && showSecrets:
		return manifest.LineDiff(before, after)
	case fromErr != nil || toErr != nil:
		return "the output changed, and is not YAML; --show-secrets prints it"
	case !showSecrets:
		from, to = secrets.Mask(from), secrets.Mask(to)
	}
	if changes := manifest.Diff(from, to); len(changes) > 0 {
		return manifest.Describe(changes)
	}
	return manifest.Describe(manifest.OrderChange(from, to))
}

func (s BisectSide) String() string {
	words := map[engines.Status]string{
		engines.OK: "builds", engines.Failed: "fails", engines.Crashed: "crashes", engines.TimedOut: "hangs", engines.Unsupported: "cannot run it",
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
func (b *Bisect) Summary() string {
	if len(b.Changes) == 0 {
		return fmt.Sprintf("No change across %s.", text.Count(len(b.Engines), "engine"))
	}
	return fmt.Sprintf("%s across %s.", text.Count(len(b.Changes), "change"), text.Count(len(b.Engines), "engine"))
}

// Page implements Report.
func (b *Bisect) Page(reports.Style) page.Page {
	p := page.Page{Title: "Bisection of " + b.Input}
	for _, change := range b.Changes {
		detail := change.Difference
		if detail == "" {
			detail = fmt.Sprintf("%s %s\n%s %s", change.Last, change.Before, change.First, change.After)
		} else if change.Before.Verdict != change.After.Verdict {
			detail = fmt.Sprintf("%s → %s\n%s", change.Before.Verdict, change.After.Verdict, detail)
		}
		p.Add(page.Heading{page.Code(change.Last), page.Text(" → "), page.Code(change.First)}, page.Listing{Text: detail, Diff: change.Difference != ""})
		p.Checks = append(p.Checks, page.Check{Suite: b.Input, Name: change.First, Failure: "differs from " + change.Last, Detail: detail})
	}
	tone := page.Warn
	if len(b.Changes) == 0 {
		tone, p.Checks = page.Good, []page.Check{{Suite: b.Input, Name: "no change"}}
	}
	p.Add(page.Line{page.Text(b.Summary()).In(tone)}, page.Line{page.Text("Engines: " + strings.Join(b.Engines, ", ")).In(page.Muted)})
	return p
}
