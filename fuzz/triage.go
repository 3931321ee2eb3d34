package fuzz

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/oracle"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/internal/triage/reduce"
	"github.com/kustcheck/kustcheck/runner"
)

// suspect is a violation that has yet to prove itself a finding.
type suspect struct {
	target *target
	oracle oracle.Oracle
	oracle.Violation
	entry entry
}

// signature tells one fault from another: what goes wrong, and what a minimal input needs for it.
type signature struct {
	symptom string
	traits  []string
}

func (s signature) String() string {
	if len(s.traits) == 0 {
		return s.symptom
	}
	return s.symptom + " [" + strings.Join(s.traits, ", ") + "]"
}

func (s suspect) signature() signature {
	switch {
	case s.oracle.Name == oracle.Crash && !hangsSomewhere(s.Failure):
		return signature{symptom: s.Symptom} // the site says it all
	case s.oracle.Name == oracle.Differential:
		s.Symptom = "on " + s.target.name() + ", " + s.Symptom
	}
	return signature{s.Symptom, oracle.NewTree(s.Case.Input).Traits()}
}

// hangsSomewhere reports a hang on an engine that cannot say where it hangs.
func hangsSomewhere(f failure.Failure) bool { return f.Kind == failure.Runaway && f.Site == "" }

func isSubset(part, whole []string) bool {
	return !slices.ContainsFunc(part, func(trait string) bool { return !slices.Contains(whole, trait) })
}

// ledger remembers what has been triaged.
type ledger struct {
	mu sync.Mutex
	// reduced has the traits of each reduced input, and hits counts the violations, by symptom.
	reduced map[string][][]string
	hits    map[string]uint
	// started has the signatures that have been taken up, and settled those that reduction led to.
	started, settled map[string]bool
}

// worthReducing passes over a violation that an earlier finding may explain. Since two faults can share
// a symptom, it still takes up ever rarer samples of those.
func (l *ledger) worthReducing(s signature) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.hits == nil {
		l.reduced, l.hits, l.started, l.settled = map[string][][]string{}, map[string]uint{}, map[string]bool{}, map[string]bool{}
	}
	if l.started[s.String()] || l.settled[s.String()] {
		return false
	}
	l.hits[s.symptom]++
	explained := slices.ContainsFunc(l.reduced[s.symptom], func(traits []string) bool { return isSubset(traits, s.traits) })
	l.started[s.String()] = !explained || bits.OnesCount(l.hits[s.symptom]) == 1
	return l.started[s.String()]
}

// settle records a reduced input, and reports whether both it and its signature are new.
func (l *ledger) settle(s signature, in cases.Input) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.reduced[s.symptom] = append(l.reduced[s.symptom], s.traits)
	isNew := !l.settled[s.String()] && !l.settled[in.Digest()]
	l.settled[s.String()], l.settled[in.Digest()] = true, true
	return isNew
}

// How often an input is built again to see its result vary. A map of two keys changes its order in one
// run of eight.
const (
	reducingRepeats   = 24
	confirmingRepeats = 60
)

// shows returns the suspect as an input shows it on a bench, if it does.
func (s suspect) shows(bench oracle.Bench, in cases.Input) (suspect, bool) {
	for _, v := range s.oracle.Check(bench.Examine(in)) {
		if hangsSomewhere(s.Failure) && v.Failure.Kind == failure.Runaway { // the first look missed where
			s.Symptom, s.Failure = v.Symptom, v.Failure
		}
		if v.Symptom == s.Symptom || hangsSomewhere(v.Failure) && s.Failure.Kind == failure.Runaway {
			v.Symptom, v.Failure = s.Symptom, s.Failure
			s.Violation, s.entry.Input = v, in
			return s, true
		}
	}
	return s, false
}

// triage reduces, confirms and reports a violation, unless it is one that has been seen.
func (l *lab) triage(s suspect) {
	if l.err != nil || !l.ledger.worthReducing(s.signature()) {
		return
	}
	bench := l.bench(s.target, fast, reducingRepeats)
	_, err := reduce.Input(l.ctx, s.entry.Input, func(_ context.Context, in cases.Input) (kept bool, _ error) {
		if smaller, shows := s.showsSafely(bench, in); shows && l.err == nil {
			s, kept = smaller, true
		}
		return kept, l.err
	})
	if l.fail(err); err != nil && !errors.Is(err, l.ctx.Err()) {
		return
	}
	// What is left takes seconds, and is done even after Ctrl-C, so that the finding is not lost.
	last := &lab{campaign: l.campaign, ctx: context.WithoutCancel(l.ctx)}
	if finding, found := last.conclude(s); found {
		if finding.Known == "" && l.err == nil {
			finding.Releases = l.bisect(s)
		}
		last.fail(l.report(finding, s))
	}
	if last.err != nil {
		l.err = last.err
	}
}

func (s suspect) showsSafely(bench oracle.Bench, in cases.Input) (suspect, bool) {
	if !isSafe(in) {
		return s, false
	}
	return s.shows(bench, in)
}

// conclude turns a reduced suspect into a finding, if it is new to this run and the real engine agrees.
func (l *lab) conclude(s suspect) (Finding, bool) {
	sign := s.signature()
	if !l.ledger.settle(sign, s.Case.Input) || l.varies(s) {
		return Finding{}, false
	}
	confirmed, shows := s.shows(l.bench(s.target, exact, confirmingRepeats), s.entry.Input)
	if !shows || !l.fails(confirmed) {
		l.count(func(stats *Stats) { stats.Unconfirmed++ })
		l.logf("dropped, since %s itself does not show it: %s (recipe %s)", s.target.name(), sign, s.entry.recipe)
		return Finding{}, false
	}
	finding := Finding{Oracle: s.oracle.Name, Engine: s.target.name(), Signature: sign.String(), Detail: confirmed.Detail, Recipe: s.entry.recipe, Case: confirmed.Case}
	finding.Known = l.explain(s, sign)
	return finding, l.err == nil
}

// varies reports whether a suspect's builds differ by chance, which would fool any comparison. That is
// a fault of its own, and is triaged as one.
func (l *lab) varies(s suspect) bool {
	if s.oracle.Name == oracle.Crash || s.oracle.Name == oracle.Repeat {
		return false
	}
	all := oracle.All()
	repeat := all[slices.IndexFunc(all, func(o oracle.Oracle) bool { return o.Name == oracle.Repeat })]
	for _, t := range slices.Compact([]*target{s.target, l.targets[0]}) {
		if t.probe == nil && t.workers == nil { // too slow; the confirmation is a second try
			continue
		}
		for _, v := range repeat.Check(l.bench(t, fast, reducingRepeats).Examine(s.entry.Input)) {
			l.triage(suspect{t, repeat, v, s.entry})
			return true
		}
	}
	return false
}

// fails reports whether the real engine fails the case that would be written.
func (l *lab) fails(s suspect) bool {
	if s.oracle.Name == oracle.Crash || s.oracle.Name == oracle.Repeat {
		return true
	}
	response, _ := l.build(s.target, exact, s.Case.Input)
	return runner.Judge(s.Case, s.target.engine.Info(), runner.Outcome{Response: response}).Verdict == runner.Fail
}
