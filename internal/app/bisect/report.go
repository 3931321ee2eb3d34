package bisect

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// report is where the behaviour of one input changes along a list of engines.
type report struct {
	Schema  int      `json:"schema"`
	OK      bool     `json:"ok"`
	Input   string   `json:"input"`
	Engines []string `json:"engines"`
	Changes []step   `json:"changes"`
	// Builds has one entry for each engine.
	Builds []build `json:"builds"`
	// Unverified says why the builds show too little to call the input unchanged.
	Unverified string `json:"unverified,omitempty"`
	// Help names the setting or the flag that gets past an error.
	Help     string   `json:"help,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// build is what a named engine did.
type build struct {
	Engine string `json:"engine"`
	side
	// Skipped says why it was left out of the comparison.
	Skipped string `json:"skipped,omitempty"`

	empty bool
}

// step is one change, between neighbouring engines.
type step struct {
	Last   string `json:"last"`
	First  string `json:"first"`
	Before side   `json:"before"`
	After  side   `json:"after"`
	// Difference is how the output changed, if both engines built.
	Difference string `json:"difference,omitempty"`
	// Dangling are the references that named a resource of Last's output, and name none of First's.
	Dangling []change.Dangling `json:"dangling,omitempty"`
	// Precision is set if the change was narrowed down.
	Precision *precision `json:"precision,omitempty"`
}

// side is what one engine did.
type side struct {
	Status engines.Status `json:"status,omitempty"`
	Error  string         `json:"error,omitempty"`
	// Verdict is set if the input is a case.
	Verdict runner.Verdict `json:"verdict,omitempty"`
}

// newReport describes the outcomes of some engines.
func (j Job) newReport(s subject, list []engines.Info, outcomes []runner.Outcome) *report {
	b := &report{Schema: reports.Schema, Input: j.Name, Changes: []step{}}
	masked := s.source == nil && !j.ShowSecrets
	known := sync.OnceValue(func() *secrets.Known { return secrets.Find(s.input.Files) })
	shown := func(message string) string {
		if s.target != nil {
			message = s.target.Localize(message)
		}
		if masked && message != "" {
			message = known().Redact(message)
		}
		return message
	}
	sides := map[string]side{}
	for i, outcome := range outcomes {
		one := build{Engine: list[i].Name, Skipped: shown(outcome.Skipped), empty: strings.TrimSpace(outcome.Output) == ""}
		one.Status, one.Error = outcome.Status, shown(outcome.Error)
		if s.source != nil {
			one.Verdict = runner.Judge(s.source, list[i], outcome).Verdict
		} else if b.Help == "" {
			b.Help = help(one.Error)
		}
		b.Engines, b.Builds = append(b.Engines, one.Engine), append(b.Builds, one)
		sides[one.Engine] = one.side
	}
	for _, found := range runner.Changes(b.Engines, outcomes) {
		next := step{Last: found.Last, First: found.First, Before: sides[found.Last], After: sides[found.First]}
		if builds(found.Before) && builds(found.After) {
			next.describe(s.input, found.Before.Output, found.After.Output, masked)
		}
		b.Changes = append(b.Changes, next)
	}
	b.Unverified = unverified(b.Builds)
	b.OK = len(b.Changes) == 0 && b.Unverified == ""
	return b
}

// flags are what this command has in place of a setting.
var flags = map[failure.Obstacle]string{
	failure.Restricted: "--load-restrictor LoadRestrictionsNone",
	failure.HelmOff:    "--enable-helm",
	failure.PluginsOff: "--enable-alpha-plugins",
}

func help(message string) string {
	if flag := flags[failure.Parse(engines.Failed, message).Obstacle()]; flag != "" {
		return repo.Help(message) + " For one run, " + flag + " does what the setting does."
	}
	return repo.Help(message)
}

// unverified says why some builds cannot show that nothing changes, or returns "". A case may expect an error.
func unverified(all []build) string {
	ran := slices.DeleteFunc(slices.Clone(all), func(b build) bool { return b.Skipped != "" })
	switch {
	case len(ran) == 0:
		return "no build finished"
	case slices.ContainsFunc(ran, func(b build) bool { return b.Verdict == runner.Pass }):
	case !slices.ContainsFunc(ran, func(b build) bool { return b.Status == engines.OK }):
		return "no engine builds it"
	case !slices.ContainsFunc(ran, func(b build) bool { return !b.empty || b.Verdict != "" }):
		return "it renders nothing"
	}
	for _, end := range []build{all[0], all[len(all)-1]} {
		if end.Skipped != "" {
			return end.Engine + " could not be compared"
		}
	}
	return ""
}

// describe gives a step the change between two outputs.
func (s *step) describe(input cases.Input, before, after string, masked bool) {
	from, to, err := change.Parse(before, after)
	var edits []change.Edit
	switch {
	case err != nil && masked:
		s.Difference = "the output changed, and is not YAML; --show-secrets prints it"
		return
	case err != nil:
		s.Difference = manifest.LineDiff(before, after)
		return
	case masked:
		edits = append(edits, change.Masking(secrets.Find(input.Files, before, after).Mask))
		from, to, _ = edits[0](from, to) // masking cannot fail
	}
	s.Difference = change.Describe(from, to, true)
	renderings, _ := change.Read(before, after) // both have just been parsed
	changes, _ := renderings.Between(edits...)
	s.Dangling = changes.Dangling()
}

func (s side) String() string {
	words := map[engines.Status]string{
		engines.OK: "builds", engines.Failed: "fails", engines.Crashed: "crashes",
		engines.TimedOut: "hangs", engines.Unsupported: "cannot run it",
	}[s.Status]
	if s.Verdict != "" {
		words += " (" + string(s.Verdict) + ")"
	}
	const maxError = 600
	switch {
	case strings.Contains(s.Error, "\n") && len(s.Error) <= maxError: // it quotes the input at fault
		words += ": " + s.Error
	case s.Error != "":
		words += ": " + failure.Parse(s.Status, s.Error).Brief(maxError)
	}
	return words
}

// Summary is the report in one line.
func (b *report) Summary() string {
	compared := 0
	for _, one := range b.Builds {
		if one.Skipped == "" {
			compared++
		}
	}
	across := "across " + text.Count(compared, "engine")
	if left := len(b.Builds) - compared; left > 0 {
		across += fmt.Sprintf(", with %d more not verified", left)
	}
	switch {
	case b.OK:
		return "No change " + across + "."
	case len(b.Changes) == 0:
		return "Not verified: " + b.Unverified + "."
	case b.Unverified != "":
		across += "; " + b.Unverified
	}
	return text.Count(len(b.Changes), "change") + " " + across + "."
}

// Page implements Report.
func (b *report) Page(reports.Style) page.Page {
	p := page.Page{Title: "Bisection of " + b.Input}
	for _, s := range b.Changes {
		detail, alarms := s.detail(), repo.Alarms(false, s.Dangling)
		p.Add(page.Heading{page.Code(s.Last), page.Text(" → "), page.Code(s.First)})
		p.Add(repo.Notices(page.Bad, alarms...)...)
		p.Add(page.Listing{Text: detail, Diff: s.Difference != ""})
		detail = repo.Lines(append(alarms, detail)...)
		if s.Precision != nil {
			p.Add(repo.Notices(page.Plain, s.Precision.Note)...)
			detail = repo.Lines(detail, s.Precision.Note)
		}
		p.Checks = append(p.Checks, page.Check{Suite: b.Input, Name: s.First, Failure: "differs from " + s.Last, Detail: detail})
	}
	// With no change, one build speaks for all.
	var common string
	i := slices.IndexFunc(b.Builds, func(one build) bool { return one.Skipped == "" && one.Status != engines.OK })
	if i >= 0 && len(b.Changes) == 0 {
		common = b.Builds[i].Engine + " " + b.Builds[i].String()
		p.Add(page.Heading{page.Text("Every build fails in one way")}, page.Listing{Text: common})
	}
	p.Add(repo.Notices(page.Plain, b.Help)...)
	b.addSkipped(&p)
	tone := page.Warn
	switch {
	case b.OK:
		tone = page.Good
		p.Checks = append(p.Checks, page.Check{Suite: b.Input, Name: "no change"})
	case len(b.Changes) == 0:
		tone = page.Bad
		p.Checks = append(p.Checks, page.Check{Suite: b.Input, Name: "no change", Failure: b.Summary(), Detail: repo.Lines(common, b.Help)})
	}
	repo.AddWarnings(&p, b.Input, b.Warnings)
	p.Add(page.Line{page.Text(b.Summary()).In(tone)}, page.Line{page.Text("Engines: " + strings.Join(b.Engines, ", ")).In(page.Muted)})
	return p
}

func (s step) detail() string {
	if s.Difference == "" {
		return fmt.Sprintf("%s %s\n%s %s", s.Last, s.Before, s.First, s.After)
	}
	var lines []string
	if s.Before.Verdict != s.After.Verdict {
		lines = append(lines, fmt.Sprintf("%s → %s", s.Before.Verdict, s.After.Verdict))
	}
	for _, d := range s.Dangling {
		lines = append(lines, d.Resource.String(), "  "+d.String())
	}
	return strings.Join(append(lines, s.Difference), "\n")
}

func (b *report) addSkipped(p *page.Page) {
	table := page.Table{Head: []string{"engine", "reason"}}
	for _, one := range b.Builds {
		if one.Skipped != "" {
			table.Rows = append(table.Rows, []page.Span{page.Code(one.Engine), page.Text(one.Skipped)})
			p.Checks = append(p.Checks, page.Check{Suite: b.Input, Name: one.Engine, Skip: one.Skipped, Warn: true})
		}
	}
	if len(table.Rows) > 0 {
		p.Add(page.Heading{page.Text("Not verified")}, table)
	}
}
