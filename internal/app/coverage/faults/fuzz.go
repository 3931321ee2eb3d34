package faults

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz"
	"github.com/kustcheck/kustcheck/golden"
)

// Fuzzed is what a search for changes made of a planted fault.
type Fuzzed struct {
	// Caught says that it found a difference that would fail the gate, with no case as a seed. Seconds is how long it took.
	Caught  bool    `json:"caught"`
	Seconds float64 `json:"seconds"`
	// Draft is a case that catches the fault and expects what the release does, or nil. File is where it was written.
	Draft *cases.Case `json:"-"`
	File  string      `json:"draft,omitempty"`
}

// Fuzz compares the release with itself under a fault, for at most limit. If neither that nor a case catches the fault,
// it searches as long again from the cases that reach it, which gives a Draft and does not count as Caught.
func (k *Kustomize) Fuzz(ctx context.Context, f *Fault, limit time.Duration, seed int64) error {
	sound := fuzzable{Engine: switched{Engine: k.Engine, number: noFault}, name: k.release, release: k.release}
	faulty := fuzzable{Engine: switched{Engine: k.Engine, number: f.number}, name: "the planted fault", release: k.release, fault: *f}
	config := fuzz.Config{Engines: []engines.Engine{sound, faulty}, ChangesOnly: true, Time: limit, Seed: uint64(seed)}
	draft, seconds, err := firstDifference(ctx, config)
	f.Fuzzed = &Fuzzed{Caught: draft != nil, Seconds: seconds}
	if err == nil && draft == nil && f.CaughtBy == "" {
		config.Seeds = f.cases
		draft, _, err = firstDifference(ctx, config)
	}
	if draft != nil {
		draft.Title = "A draft: what " + f.Function + " does here"
		draft.Note = fmt.Sprintf("This expects what %s does, and fails if the condition at %s is always %t:\n%s\n\n%s",
			k.release, f.Position, f.Forced, f.Text, draft.Note)
		f.Fuzzed.Draft = draft
	}
	return err
}

func firstDifference(ctx context.Context, config fuzz.Config) (found *cases.Case, seconds float64, err error) {
	done := errors.New("found one")
	config.Found = func(f fuzz.Finding) error {
		if f.Effect == golden.Bytes || found != nil {
			return nil
		}
		found = f.Case
		found.Note = "With the fault:\n" + f.Detail + "\n"
		return done
	}
	stats, err := fuzz.Run(ctx, config)
	if errors.Is(err, done) {
		err = nil
	}
	return found, stats.Seconds, errors.Join(err, ctx.Err())
}

// noFault is the number of none.
const noFault = -1

// fuzzable tells the fuzzer which probe can stand in for an engine.
type fuzzable struct {
	engines.Engine
	name, release string
	fault         Fault
}

func (f fuzzable) Info() engines.Info {
	info := f.Engine.Info()
	info.Name = f.name
	return info
}

func (f fuzzable) Fault() (release, position string, forced bool) {
	return f.release, f.fault.Position, f.fault.Forced
}
