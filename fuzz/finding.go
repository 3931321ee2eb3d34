package fuzz

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/oracle"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
	"github.com/kustcheck/kustcheck/runner"
)

// Finding is one fault, confirmed on the real engine.
type Finding struct {
	Oracle string `json:"oracle"`
	Engine string `json:"engine"`
	// Signature is the symptom, and what a minimal input needs to show it. No two findings share one.
	Signature string `json:"signature"`
	Detail    string `json:"detail"`
	// Known is the ID of a known case with this fault, or "" if the finding is new.
	Known string `json:"known,omitempty"`
	// Recipe makes the input again as it was before it was reduced; see Replay.
	Recipe string `json:"recipe"`
	// Releases gives the case's verdict for each run of releases. Only new findings are bisected.
	Releases []string `json:"releases,omitempty"`
	// Case is the reduced input with an expectation that Engine does not meet. Its ID follows from the
	// Signature, and its Note is the text for a report.
	Case *cases.Case `json:"-"`
}

// bisect words the verdicts of a suspect's case along the releases, or gives up with nothing.
func (l *lab) bisect(s suspect) (runs []string) {
	if len(l.Releases) == 0 || s.oracle.Name == oracle.Repeat {
		return nil
	}
	list := slices.Clone(l.Releases)
	if !slices.ContainsFunc(list, func(e engines.Engine) bool { return e.Info().Name == s.target.name() }) {
		list = append(list, s.target.engine)
		slices.SortStableFunc(list, func(a, b engines.Engine) int { return engines.Compare(a.Info().Name, b.Info().Name) })
	}
	r := runner.Runner{Jobs: 1, Timeout: pin.HangTimeout}
	if s.Failure.Kind == failure.Runaway {
		r.Timeout = shortTimeout
	}
	changes, err := r.Bisect(l.ctx, s.Case.Input, list)
	if err != nil {
		return nil
	}
	c := pin.NewCase("", s.Case.Input)
	c.Want, c.Expect = s.Case.Want, s.Case.Expect
	verdict := func(engine string, outcome runner.Outcome) runner.Verdict {
		return runner.Judge(c, engines.Describe(engine), outcome).Verdict
	}
	first, current := list[0].Info().Name, "the same"
	end := func(last string) {
		runs = append(runs, strings.Join(slices.Compact([]string{first, last}), " to ")+": "+current)
	}
	for _, change := range changes {
		before, after := verdict(change.Last, change.Before), verdict(change.First, change.After)
		if current = string(before); before != after {
			end(change.Last)
			first, current = change.First, string(after)
		}
	}
	end(list[len(list)-1].Info().Name)
	return runs
}

var notSlug = regexp.MustCompile(`[^a-z0-9]+`)

// report completes a finding's case, and hands it over.
func (c *campaign) report(f Finding, s suspect) (err error) {
	sum := sha256.Sum256([]byte(f.Signature))
	slug := strings.Trim(notSlug.ReplaceAllString(strings.ToLower(text.Head(s.Symptom, 50)), "-"), "-")
	f.Case.ID = fmt.Sprintf("%s-%s-%x", f.Oracle, slug, sum[:3])
	f.Case.Title = s.oracle.Rule + ", but: " + text.Head(f.Signature, 200)
	f.Case.Features = pin.Features(f.Case.Input)
	f.Case.Note = c.note(f, s.oracle)
	c.count(func(stats *Stats) {
		if f.Known == "" {
			stats.New++
		} else {
			stats.Known++
		}
		if c.Found != nil {
			err = c.Found(f)
		}
	})
	return err
}

// note follows the headings of kustomize's form for a bug report.
func (c *campaign) note(f Finding, o oracle.Oracle) string {
	status := "New: no known case shows this."
	if f.Known != "" {
		status = "Known: the case " + f.Known + " shows this."
	}
	expected := o.Rule + "."
	switch {
	case o.Name == oracle.Differential:
		expected = "What " + c.targets[0].name() + " does."
	case o.Rewrites:
		expected += " want.yaml is the output for the input before it was rewritten; either of the two may be the wrong one."
	}
	lines := []string{
		status, "",
		"What happened, on " + f.Engine + ":", text.Printable(text.Head(f.Detail, 1500)), "",
		"What was expected: " + expected,
		"How to reproduce: unpack the files below, and run `kustomize build " + f.Case.Dir + "`.",
	}
	if len(f.Releases) > 0 {
		lines = append(lines, "Releases: "+strings.Join(f.Releases, "; ")+".")
	}
	lines = append(lines, fmt.Sprintf("Found by the %s oracle. Before reduction: `kustcheck fuzz --replay %s`.", o.Name, f.Recipe))
	return strings.Join(lines, "\n") + "\n"
}
