package fuzz

import (
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// effectOf raises a change of output to a regression where it is wrong whatever the change was meant to do.
func (j *job) effectOf(c candidate) golden.Effect {
	if c.Effect != golden.Change || c.input.Operation != cases.Build {
		return c.Effect
	}
	before, after := j.builder(j.targets[0], fastest)(c.input), j.builder(c.target, fastest)(c.input)
	if before.Status != engines.OK || after.Status != engines.OK {
		return c.Effect
	}
	newlyWrong := j.breaksInvariant(c.target, c.input, after) && !j.breaksInvariant(j.targets[0], c.input, before)
	if newlyWrong || breaksCluster(before.Output, after.Output) {
		return golden.Regression
	}
	return c.Effect
}

// breaksCluster reports whether a rendering has lost a hash suffix, or the target of a reference.
func breaksCluster(before, after string) bool {
	renderings, err := change.Read(before, after)
	if err != nil {
		return false
	}
	changes, err := renderings.Between()
	return err == nil && slices.ContainsFunc(changes.Causes(), func(c change.Cause) bool { return c.LostHash || c.Dangling })
}
