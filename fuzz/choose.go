package fuzz

import (
	"bytes"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/fuzz/internal/mutate"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
	"github.com/kustcheck/kustcheck/internal/exec/guest/trace"
)

// The shares of inputs, in percent. Each but the first is of what the ones before have left.
const (
	generatedShare        = 30
	steeredShare          = 70
	backlogShare          = 75
	mutatedGeneratedShare = 25
	// wordShare is of the mutations, and costlyShare of the inputs to mutate that do not fit a probe's memory.
	wordShare   = 20
	costlyShare = 6
)

// kindShares give each of the costly kinds a few percent of the time.
var kindShares = []dice.Option[generate.Kind]{
	{Weight: 975, Value: generate.Plain},
	{Weight: 18, Value: generate.Commands},
	{Weight: 3, Value: generate.Chart},
	{Weight: 2, Value: generate.Function},
	{Weight: 2, Value: generate.Remote},
}

// scouts is how many inputs a search for changes starts with that are costly more often, to learn which kinds reach
// the change.
const scouts = 400

// choose returns an input to try, or nil to leave this number out. The seed alone decides which numbers are generated afresh.
func (j *job) choose(d dice.Dice, s step) *entry {
	if len(j.pool.own) > 0 {
		return j.nearOwn(d, s)
	}
	if d.Chance(generatedShare) {
		kind := dice.Weighted(d, kindShares)
		if j.ChangesOnly && s.number <= scouts && d.Chance(25) {
			kind = dice.Weighted(d, kindShares[1:])
		}
		return j.generate(s, kind, kind == generate.Plain && d.Intn(200) == 0)
	}
	if j.steering != nil && d.Chance(steeredShare) {
		if e := j.steer(d, s); e != nil {
			return e
		}
	}
	if d.Chance(backlogShare) {
		if e := j.pool.takeBacklog(d); e != nil {
			return e
		}
	}
	parent := j.pool.parent(d)
	if parent == nil || d.Chance(mutatedGeneratedShare) || j.isCostly(parent) && !d.Chance(costlyShare) {
		parent = s.generate(generate.Plain)
	}
	return j.mutate(d, s, parent)
}

func (j *job) isCostly(e *entry) bool {
	return generate.KindOf(e.Input) != generate.Plain || j.targets[0].probe != nil && (e.onDisk || !probe.FitsMemory(e.Input))
}

// generate leaves out a kind that cannot be run. onDisk is for the code of the command around a build.
func (j *job) generate(s step, kind generate.Kind, onDisk bool) *entry {
	if kind != generate.Plain && !j.canRun(kind) {
		return nil
	}
	e := s.generate(kind)
	e.onDisk = onDisk
	if kind != generate.Plain && !isSafe(e.Input) {
		return nil
	}
	return e
}

// canRun tries one input of a kind on each engine, the first time that it is asked.
func (j *job) canRun(kind generate.Kind) bool {
	var lacking, asked bool
	j.locked(func() { lacking, asked = j.lacking[kind] })
	if asked {
		return !lacking
	}
	reason := ""
	for _, t := range j.targets {
		outcome, err := j.runner.Execute(j.ctx, t.engine, generate.Example(kind))
		switch {
		case err != nil:
			j.err = err
			return false
		case outcome.Skipped != "":
			reason = outcome.Skipped
		case outcome.Status == engines.Unsupported:
			reason = t.name() + ": " + outcome.Error
		}
	}
	j.locked(func() {
		_, asked = j.lacking[kind]
		j.lacking[kind] = reason != ""
	})
	if reason != "" && !asked {
		j.warnf("no input of the kind %q was generated: %s", kind, reason)
	}
	return reason == ""
}

// steer returns an input that is likely to reach the change, or nil.
func (j *job) steer(d dice.Dice, s step) *entry {
	parent := j.steering.parent(d)
	word := dice.Pick(d, j.steering.words)
	if parent == nil && word != "" {
		parent = s.generate(generate.Plain)
	}
	switch {
	case parent == nil:
		return nil
	case word != "" && d.Chance(wordShare):
		return safe(s.addWord(parent, mutate.Word{Text: word}))
	case j.isCostly(parent) && d.Chance(40): // most mutations miss the part that makes it costly
		return j.generate(s, generate.KindOf(parent.Input), parent.onDisk || generate.KindOf(parent.Input) == generate.Plain)
	}
	return j.mutate(d, s, parent)
}

// nearOwn returns one of the user's builds as it is, until each has been built. Then it mutates one, or a mutation
// that did something new. A large one is chosen as much less often as it takes longer.
func (j *job) nearOwn(d dice.Dice, s step) *entry {
	if next := int(j.pool.ownBuilt.Add(1)); next <= len(j.pool.own) {
		return j.pool.own[next-1]
	}
	const furtherShare = 30
	if parent := j.pool.grown(d); parent != nil && d.Chance(furtherShare) {
		return j.mutate(d, s, parent)
	}
	options := make([]dice.Option[*entry], len(j.pool.own))
	for i, e := range j.pool.own {
		options[i] = dice.Option[*entry]{Weight: maxOwnSize / max(e.Files.Size(), maxSize), Value: e}
	}
	return j.mutate(d, s, dice.Weighted(d, options))
}

func (j *job) mutate(d dice.Dice, s step, parent *entry) *entry {
	if d.Chance(wordShare) {
		if words := j.wordsOf(parent); len(words) > 0 {
			return safe(s.addWord(parent, dice.Pick(d, words)))
		}
	}
	donor := dice.Pick(d, j.pool.seeds)
	if !d.Chance(60) {
		donor = nil
	}
	return safe(s.mutate(parent, donor))
}

func safe(e *entry) *entry {
	if !isSafe(e.Input) {
		return nil
	}
	return e
}

// wordsOf returns the constants that kustomize compares with some text of an input's.
func (j *job) wordsOf(e *entry) []mutate.Word {
	t := j.targets[len(j.targets)-1]
	if known := e.words.Load(); known != nil {
		return *known
	}
	if t.probe == nil {
		return nil
	}
	written := []byte(strings.Join(slices.Concat(e.Options.Commands...), "\n"))
	for _, f := range e.Files {
		written = append(written, f.Data...)
	}
	var words []mutate.Word
	for _, c := range j.run(t, fastest, e.Input, probe.Ask{Settings: trace.Settings{Comparisons: true}}).Comparisons {
		if c.Value != "" && c.Word != "" && bytes.Contains(written, []byte(c.Value)) {
			words = append(words, mutate.Word{Text: c.Word, Beside: c.Value})
		}
	}
	e.words.Store(&words)
	return words
}
