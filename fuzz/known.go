package fuzz

import (
	"cmp"
	"slices"
	"sync"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/oracle"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// knowledge is what the known cases show. They are built only when a finding asks, and only once.
type knowledge struct {
	mu        sync.Mutex
	cases     []knownCase
	responses map[question]engines.Response
	symptoms  map[question][]string
}

type knownCase struct {
	*cases.Case
	tree *oracle.Tree
}

type question struct {
	c      *cases.Case
	target *target
	oracle string
}

// spareTraits is how much more than a minimal input a case may use, and still be taken for its fault.
const spareTraits = 1

// explain returns the ID of a known case that has the suspect's symptom and the traits that it needs.
func (l *lab) explain(s suspect, sign signature) string {
	k := &l.known
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.responses == nil {
		k.responses, k.symptoms = map[question]engines.Response{}, map[question][]string{}
		for _, c := range l.Known {
			if isSafe(c.WithDefaults()) {
				k.cases = append(k.cases, knownCase{c, oracle.NewTree(c.Input)})
			}
		}
		// The closest case is the one with the fewest traits.
		slices.SortStableFunc(k.cases, func(a, b knownCase) int { return cmp.Compare(len(a.tree.Traits()), len(b.tree.Traits())) })
	}
	// A symptom that names a place in the code or quotes an error needs less from the traits.
	specific := s.oracle.Name == oracle.Crash && !hangsSomewhere(s.Failure) || s.Failure.Kind == failure.Error
	for _, c := range k.cases {
		traits := c.tree.Traits()
		if isSubset(sign.traits, traits) && (specific || len(traits) <= len(sign.traits)+spareTraits) && slices.Contains(l.symptomsOf(c, s), s.Symptom) {
			return c.ID
		}
	}
	return ""
}

// symptomsOf lists what the suspect's oracle sees in a case. A case for a metamorphic oracle's fault
// holds the rewritten input, so there it also counts how the case falls short of its own want.yaml.
func (l *lab) symptomsOf(c knownCase, s suspect) []string {
	k, asked := &l.known, question{c.Case, s.target, s.oracle.Name}
	if symptoms, answered := k.symptoms[asked]; answered {
		return symptoms
	}
	bench, built := l.bench(s.target, fast, reducingRepeats), question{c: c.Case, target: s.target}
	if _, answered := k.responses[built]; !answered {
		k.responses[built] = bench.Build(c.tree.Input)
	}
	response := k.responses[built]
	passes := runner.Judge(c.Case, engines.Info{}, runner.Outcome{Response: response}).Verdict == runner.Pass
	var symptoms []string
	if !passes && s.oracle.Rewrites && (c.Want != nil || response.Status != engines.OK) {
		for _, d := range change.Differences(engines.Response{Status: engines.OK, Output: string(c.Want)}, response) {
			symptoms = append(symptoms, d.Symptom)
		}
	}
	// A case that passes says nothing about a rewriting of itself.
	if !passes || !s.oracle.Rewrites {
		for _, v := range s.oracle.Check(&oracle.Subject{Bench: bench, Tree: c.tree, Response: response}) {
			symptoms = append(symptoms, v.Symptom)
		}
	}
	k.symptoms[asked] = symptoms
	return symptoms
}
