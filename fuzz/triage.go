package fuzz

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/oracle"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/internal/triage/reduce"
	"github.com/kustcheck/kustcheck/runner"
)

// candidate is a violation on its way to being a finding.
type candidate struct {
	oracle.Violation
	target *target
	oracle oracle.Oracle
	// entry has the smallest input so far that shows the violation, and the recipe of the first.
	entry entry
}

// hangsWithoutSite reports a hang on an engine that cannot say where it hangs.
func hangsWithoutSite(f failure.Failure) bool { return f.Kind == failure.Runaway && f.Site == "" }

// isSpecificCrash reports a crash or hang that its symptom alone identifies, by a site or a message.
func (c candidate) isSpecificCrash() bool {
	return c.oracle.Name == oracle.Crash && !hangsWithoutSite(c.Failure)
}

func (c candidate) signature() signature {
	switch {
	case c.isSpecificCrash():
		return signature{symptom: c.Symptom}
	case c.oracle.Name == oracle.Differential:
		c.Symptom = "on " + c.target.name() + ", " + c.Symptom
	}
	return signature{symptom: c.Symptom, traits: oracle.NewTree(c.Case.Input).Traits()}
}

// How often an input is built again to see whether its result varies. A Go map of two keys changes its
// order in one run of eight.
const (
	reducingRepeats   = 24
	confirmingRepeats = 60
)

// reproduce reports whether an input shows the same symptom and, if so, returns the candidate for that
// input. A probe samples the stack and can miss the site of a hang, so a hang without a site matches
// any other hang, and the site is kept.
func (c candidate) reproduce(env oracle.Env, in cases.Input) (candidate, bool) {
	for _, v := range c.oracle.Check(env.Examine(in)) {
		switch {
		case hangsWithoutSite(c.Failure) && v.Failure.Kind == failure.Runaway:
		case v.Symptom == c.Symptom, hangsWithoutSite(v.Failure) && c.Failure.Kind == failure.Runaway:
			v.Symptom, v.Failure = c.Symptom, c.Failure
		default:
			continue
		}
		c.Violation = v
		c.entry.Input = in
		return c, true
	}
	return c, false
}

// triage reduces, confirms, bisects and reports a violation, unless it is one that has been seen.
func (j *job) triage(c candidate) {
	if j.err != nil || !j.history.startReducing(c.signature()) {
		return
	}
	c = j.reduce(c)
	if j.err != nil && !errors.Is(j.err, j.ctx.Err()) {
		return
	}
	// Confirming takes seconds. It is done even after Ctrl-C, so that the finding is not lost.
	final := &job{fuzzer: j.fuzzer, ctx: context.WithoutCancel(j.ctx)}
	finding, confirmed := final.confirm(c)
	if confirmed {
		if finding.Known == "" && j.err == nil {
			finding.Releases = j.bisect(c)
		}
		final.err = j.report(finding, c)
	}
	j.err = cmp.Or(final.err, j.err)
}

// reduce returns the candidate with the smallest input that it finds before an error or cancellation.
func (j *job) reduce(c candidate) candidate {
	env := j.env(c.target, fastest, reducingRepeats)
	_, j.err = reduce.Input(j.ctx, c.entry.Input, func(_ context.Context, in cases.Input) (bool, error) {
		if !isSafe(in) {
			return false, nil
		}
		smaller, shows := c.reproduce(env, in)
		if j.err != nil {
			return false, j.err
		}
		c = smaller
		return shows, nil
	})
	return c
}

// confirm turns a reduced candidate into a finding, if it is new to this run and the real engine shows it.
func (j *job) confirm(c candidate) (Finding, bool) {
	sign := c.signature()
	newSignature, newInput := j.history.addReduced(sign, c.Case.Input)
	// An input is reported once, whichever oracles it breaks. Repeat is exempt, since triageIfFlaky
	// hands it inputs that are recorded already.
	if !newSignature || !newInput && c.oracle.Name != oracle.Repeat || j.triageIfFlaky(c) {
		return Finding{}, false
	}
	confirmed, shows := c.reproduce(j.env(c.target, realEngine, confirmingRepeats), c.entry.Input)
	if !shows || !j.failsCase(confirmed) {
		j.count(&j.stats.Unconfirmed)
		j.logf("dropped, since %s itself does not show it: %s (recipe %s)", c.target.name(), sign, c.entry.recipe)
		return Finding{}, false
	}
	finding := Finding{
		Oracle: c.oracle.Name, Engine: c.target.name(), Signature: sign.String(), Detail: confirmed.Detail,
		Known: j.findKnown(c, sign), Recipe: c.entry.recipe, Case: confirmed.Case,
	}
	return finding, j.err == nil
}

// judgesOutput reports whether the violation is about what one build gave, rather than a crash or a
// result that varies.
func (c candidate) judgesOutput() bool {
	return c.oracle.Name != oracle.Crash && c.oracle.Name != oracle.Repeat
}

// triageIfFlaky reports whether builds of the candidate's input differ by chance, which would fool any
// comparison. That is a fault of its own, and is triaged in the candidate's place.
func (j *job) triageIfFlaky(c candidate) bool {
	if !c.judgesOutput() {
		return false
	}
	c.oracle = oracle.Named(oracle.Repeat)
	for _, t := range slices.Compact([]*target{c.target, j.targets[0]}) {
		if t.probe == nil && t.workers == nil { // too slow to repeat, and confirming builds it once more anyway
			continue
		}
		for _, v := range c.oracle.Check(j.env(t, fastest, reducingRepeats).Examine(c.entry.Input)) {
			c.target = t
			c.Violation = v
			j.triage(c)
			return true
		}
	}
	return false
}

// failsCase reports whether the real engine fails the case that would be written.
func (j *job) failsCase(c candidate) bool {
	if !c.judgesOutput() {
		return true
	}
	response, _ := j.build(c.target, realEngine, c.Case.Input)
	return runner.Judge(c.Case, c.target.engine.Info(), runner.Outcome{Response: response}).Verdict == runner.Fail
}
