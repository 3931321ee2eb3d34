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

// bisect gives the verdict of a candidate's case for each run of releases that share one, such as
// "kustomize@v4.5.7 to kustomize@v5.0.1: pass". It returns nothing if a release cannot be run.
func (j *job) bisect(c candidate) (runs []string) {
	if len(j.Releases) == 0 || c.oracle.Name == oracle.Repeat {
		return nil
	}
	list := slices.Clone(j.Releases)
	if !slices.ContainsFunc(list, func(e engines.Engine) bool { return e.Info().Name == c.target.name() }) {
		list = append(list, c.target.engine)
		slices.SortStableFunc(list, func(a, b engines.Engine) int { return engines.Compare(a.Info().Name, b.Info().Name) })
	}
	r := runner.Runner{Jobs: 1, Timeout: pin.HangTimeout}
	if c.Failure.Kind == failure.Runaway {
		r.Timeout = shortTimeout
	}
	changes, err := r.Bisect(j.ctx, c.Case.Input, list)
	if err != nil {
		return nil
	}
	judged := pin.NewCase("", c.Case.Input)
	judged.Want, judged.Expect = c.Case.Want, c.Case.Expect
	verdictOf := func(engine string, outcome runner.Outcome) string {
		return string(runner.Judge(judged, engines.Describe(engine), outcome).Verdict)
	}
	first := list[0].Info().Name
	verdict := "the same"
	endRun := func(last string) {
		runs = append(runs, strings.Join(slices.Compact([]string{first, last}), " to ")+": "+verdict)
	}
	for _, change := range changes {
		verdict = verdictOf(change.Last, change.Before)
		if next := verdictOf(change.First, change.After); next != verdict {
			endRun(change.Last)
			first = change.First
			verdict = next
		}
	}
	endRun(list[len(list)-1].Info().Name)
	return runs
}

var notSlug = regexp.MustCompile(`[^a-z0-9]+`)

// report completes a finding's case, counts the finding, and calls Found.
func (f *fuzzer) report(finding Finding, c candidate) (err error) {
	sum := sha256.Sum256([]byte(finding.Signature))
	slug := strings.Trim(notSlug.ReplaceAllString(strings.ToLower(text.Head(c.Symptom, 50)), "-"), "-")
	finding.Case.ID = fmt.Sprintf("%s-%s-%x", finding.Oracle, slug, sum[:3])
	finding.Case.Title = c.oracle.Rule + ", but: " + text.Head(finding.Signature, 200)
	finding.Case.Features = pin.Features(finding.Case.Input)
	finding.Case.Note = finding.note(c.oracle, f.targets[0].name())
	f.locked(func() {
		if finding.Known == "" {
			f.stats.New++
		} else {
			f.stats.Known++
		}
		if f.Found != nil {
			err = f.Found(finding)
		}
	})
	return err
}

// note follows the headings of kustomize's form for a bug report.
func (f Finding) note(o oracle.Oracle, baseline string) string {
	status := "New: no known case shows this."
	if f.Known != "" {
		status = "Known: the case " + f.Known + " shows this."
	}
	expected := o.Rule + "."
	switch {
	case o.Name == oracle.Differential:
		expected = "What " + baseline + " does."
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
