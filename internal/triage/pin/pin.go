// Package pin makes cases that expect what a build did.
package pin

import (
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// HangTimeout is the time limit of a case that hangs, and of each try while one is reduced.
const HangTimeout = 4 * time.Second

// NewCase starts an observed case for an input, with the features that it uses.
func NewCase(title string, input cases.Input) *cases.Case {
	return &cases.Case{Title: title, Basis: cases.Observed, Features: Features(input), Input: input.WithDefaults()}
}

// Features names the features that an input uses.
func Features(input cases.Input) []string {
	var names []string
	for _, feature := range cases.FeaturesUsed(input) {
		names = append(names, feature.Name)
	}
	return names
}

// Expect makes a case expect what a build did or, if the build died, that it does not. Nobody intends a
// crash or a hang, so that raises an observed case to confirmed.
func Expect(c *cases.Case, r engines.Response) {
	c.Want, c.WantFiles, c.Expect = nil, nil, cases.Expect{}
	f := change.Failure(r)
	switch {
	case f.Kind == failure.None && c.Operation.ChangesFiles() && r.Output == "":
		c.Expect.Same = new(true)
	case f.Kind == failure.None && c.Operation.ChangesFiles():
		c.WantFiles = tree.FromArchive(r.Output)
	case f.Kind == failure.None:
		c.Want = append([]byte{}, r.Output...)
	case !f.Kind.Died():
		c.Expect.Error = f.Pattern()
	default:
		c.Expect.NoCrash = true
		if c.Basis == cases.Observed {
			c.Basis = cases.Confirmed
		}
		if f.Kind == failure.Runaway {
			c.Timeout = HangTimeout
		}
	}
}
