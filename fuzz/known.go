package fuzz

import (
	"slices"
	"sync"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/oracle"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// knownCases are the cases whose faults are known. Each is built only when a finding may match it, and
// at most once on each target.
type knownCases struct {
	// list has the cases with the fewest traits first, since those are the closest match.
	list func() []knownCase

	mu        sync.Mutex
	responses map[knownBuild]engines.Response
	symptoms  map[knownCheck][]string
}

type knownCase struct {
	*cases.Case
	tree *oracle.Tree
}

type knownBuild struct {
	*cases.Case
	target *target
}

type knownCheck struct {
	knownBuild
	oracle string
}

func newKnownCases(corpus []*cases.Case) *knownCases {
	sorted := func() (list []knownCase) {
		for _, c := range corpus {
			if isSafe(c.WithDefaults()) {
				list = append(list, knownCase{Case: c, tree: oracle.NewTree(c.Input)})
			}
		}
		slices.SortStableFunc(list, func(a, b knownCase) int { return len(a.tree.Traits()) - len(b.tree.Traits()) })
		return list
	}
	return &knownCases{list: sync.OnceValue(sorted), responses: map[knownBuild]engines.Response{}, symptoms: map[knownCheck][]string{}}
}

// spareTraits is how many more traits than a minimal input a case may have, and still match its fault.
const spareTraits = 1

// findKnown returns the ID of a known case that has the candidate's symptom and traits, or "".
func (j *job) findKnown(c candidate, sign signature) string {
	j.known.mu.Lock()
	defer j.known.mu.Unlock()
	// A symptom that names a place in the code or quotes an error matches however many traits a case has.
	specific := c.isSpecificCrash() || c.Failure.Kind == failure.Error
	for _, known := range j.known.list() {
		traits := known.tree.Traits()
		similar := sign.within(traits) && (specific || len(traits) <= len(sign.traits)+spareTraits)
		if similar && slices.Contains(j.symptomsOf(known, c.target, c.oracle), c.Symptom) {
			return known.ID
		}
	}
	return ""
}

// symptomsOf lists what an oracle sees in a known case. A case for a metamorphic oracle's fault holds
// the rewritten input, so for those it also lists how the output departs from the case's want.yaml.
func (j *job) symptomsOf(c knownCase, t *target, o oracle.Oracle) []string {
	build := knownBuild{Case: c.Case, target: t}
	check := knownCheck{knownBuild: build, oracle: o.Name}
	symptoms, checked := j.known.symptoms[check]
	if checked {
		return symptoms
	}
	env := j.env(t, fastest, reducingRepeats)
	response, built := j.known.responses[build]
	if !built {
		response = env.Build(c.tree.Input)
		j.known.responses[build] = response
	}
	passes := runner.Judge(c.Case, engines.Info{}, runner.Outcome{Response: response}).Verdict == runner.Pass
	if !passes && o.Rewrites && (c.Want != nil || response.Status != engines.OK) {
		for _, d := range change.Differences(engines.Response{Status: engines.OK, Output: string(c.Want)}, response) {
			symptoms = append(symptoms, d.Symptom)
		}
	}
	// A case that passes does not record a fault that only a rewriting of it would show.
	if !passes || !o.Rewrites {
		for _, v := range o.Check(&oracle.Subject{Env: env, Tree: c.tree, Response: response}) {
			symptoms = append(symptoms, v.Symptom)
		}
	}
	j.known.symptoms[check] = symptoms
	return symptoms
}
