// Package faults measures whether a corpus would notice kustomize break. It forces one condition at a time to be
// true or false, runs the cases whose path that changes, and asks the gate.
package faults

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/guest/fault"
	"github.com/kustcheck/kustcheck/runner"
)

// Fault is a condition that is forced to one value, and what became of it.
type Fault struct {
	guest.Condition
	Forced bool `json:"forced"`
	// Reaching counts the cases whose path it changes, and Example is one of them.
	Reaching int    `json:"reachingCases"`
	Example  string `json:"example"`
	// CaughtBy is a case on which the gate fails, or "" for a survivor.
	CaughtBy string `json:"caughtBy,omitempty"`
	// Explanation says why no case is expected to catch it, if that is known. It counts as a survivor all the same.
	Explanation string `json:"explanation,omitempty"`
	// Fuzzed is set if the fuzzer was set on it.
	Fuzzed *Fuzzed `json:"fuzzed,omitempty"`

	number int
	cases  []*cases.Case
}

// Result is a sample of faults.
type Result struct {
	Seed int64 `json:"seed"`
	// Possible counts two faults for each condition, and Reached those that change the path of some case.
	Possible int `json:"possible"`
	Reached  int `json:"reached"`
	Planted  int `json:"planted"`
	// Caught and Survivors are in the order of the source.
	Caught    []Fault `json:"caught"`
	Survivors []Fault `json:"survivors"`
}

// Percent is the share that was caught, rounded down to a tenth.
func (r *Result) Percent() float64 { return float64(1000*len(r.Caught)/max(r.Planted, 1)) / 10 }

// Draw says which faults to plant.
type Draw struct {
	// Size is how many, if that many change the path of some case.
	Size int
	Seed int64
	// Where matches their positions.
	Where *regexp.Regexp
}

// Measure plants a draw of the faults that change the path of some case.
func (k *Kustomize) Measure(ctx context.Context, r *runner.Runner, corpus []*cases.Case, draw Draw) (*Result, error) {
	sound, reaching, err := k.trace(ctx, r, corpus)
	if err != nil {
		return nil, err
	}
	var sample []Fault
	possible := 0
	for i, condition := range k.Conditions {
		if !draw.Where.MatchString(condition.Position) {
			continue
		}
		possible += 2
		for _, forced := range []bool{false, true} {
			number := fault.Number(i, forced)
			if list := reaching[number]; len(list) > 0 {
				sample = append(sample, Fault{Condition: condition, Forced: forced, Reaching: len(list), number: number, cases: list})
			}
		}
	}
	if len(sample) == 0 {
		return nil, errors.New("no case reaches a condition in which to plant a fault")
	}
	result := &Result{Seed: draw.Seed, Possible: possible, Reached: len(sample), Caught: []Fault{}, Survivors: []Fault{}}
	shuffle(sample, draw.Seed, func(f Fault) string { return fmt.Sprint(f.Position, f.Forced) })
	sample = sample[:min(draw.Size, len(sample))]
	slices.SortFunc(sample, func(a, b Fault) int { return a.number - b.number })

	err = r.Each(ctx, len(sample), func(ctx context.Context, i int) error { return k.try(ctx, r, sound, &sample[i]) })
	result.Planted = len(sample)
	for _, f := range sample {
		if f.CaughtBy == "" {
			result.Survivors = append(result.Survivors, f)
		} else {
			result.Caught = append(result.Caught, f)
		}
	}
	return result, err
}

// shuffle orders by a hash of each name, so that a longer list keeps the order of the shorter one. A new case
// thus changes a seed's sample only by the faults that it is the first to reach.
func shuffle[T any](list []T, seed int64, name func(T) string) {
	ranks := map[string][]byte{}
	for _, each := range list {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", seed, name(each)))
		ranks[name(each)] = sum[:]
	}
	slices.SortFunc(list, func(a, b T) int { return bytes.Compare(ranks[name(a)], ranks[name(b)]) })
}

// trace runs the corpus without a fault. It returns what happened as goldens, and the cases that reach each fault.
func (k *Kustomize) trace(ctx context.Context, r *runner.Runner, corpus []*cases.Case) (golden.Store, map[int][]*cases.Case, error) {
	// Neighbours in the corpus are alike, so a mixed order meets a case that catches a fault sooner.
	corpus = slices.Clone(corpus)
	shuffle(corpus, 0, func(c *cases.Case) string { return c.ID })
	slices.SortStableFunc(corpus, func(a, b *cases.Case) int { return cmp.Compare(cost(a), cost(b)) })

	results := make([]runner.Result, len(corpus))
	reached := make([]map[int]bool, len(corpus))
	err := r.Each(ctx, len(corpus), func(ctx context.Context, i int) (err error) {
		reached[i] = map[int]bool{}
		results[i], err = r.RunCase(ctx, corpus[i], tracing{Engine: k.Engine, reached: reached[i]})
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	reaching := map[int][]*cases.Case{}
	for i, c := range corpus {
		if results[i].Verdict == runner.Timeout { // it would cost its whole time limit for each fault
			continue
		}
		for number := range reached[i] {
			reaching[number] = append(reaching[number], c)
		}
	}
	return golden.Store{}.With(corpus, results), reaching, nil
}

// cost is 1 for a case that starts other programs, and 0 for the rest.
func cost(c *cases.Case) int {
	if o := c.Options; o.Helm || o.Plugins || o.Served != nil {
		return 1
	}
	return 0
}

// try runs the cases that reach a fault, until the gate fails on one.
func (k *Kustomize) try(ctx context.Context, r *runner.Runner, sound golden.Store, f *Fault) error {
	engine := switched{Engine: k.Engine, number: f.number}
	name := engine.Info().Name
	gate := golden.Gate{Store: sound}
	f.Example = f.cases[0].ID
	f.Explanation = k.explained[faultKey{position: f.Position, forced: f.Forced}]
	for _, c := range f.cases {
		result, err := r.RunCase(ctx, c, engine)
		if err != nil {
			return err
		}
		if len(gate.Check([]*cases.Case{c}, map[string]golden.Standard{name: {Engine: name}}, []runner.Result{result})) > 0 {
			f.CaughtBy = c.ID
			break
		}
	}
	return nil
}
