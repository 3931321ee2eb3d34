package reduce

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
	"github.com/kustcheck/kustcheck/runner"
)

// fault is what one engine does wrong with an input, or how two engines differ on it.
type fault struct {
	runner *runner.Runner
	list   []engines.Engine
	match  *regexp.Regexp
	sign   sign

	// input is the last that showed the fault, and responses are what each engine did with it.
	input     cases.Input
	responses []engines.Response
}

// observe finds the fault of an input on one engine or two. match, which may be empty, chooses among
// differences, and lets an output count as a fault.
func observe(ctx context.Context, r *runner.Runner, list []engines.Engine, input cases.Input, match *regexp.Regexp) (*fault, error) {
	f := &fault{runner: r, list: list, match: match, input: input}
	var err error
	if f.responses, err = f.run(ctx, input); err != nil {
		return nil, err
	}
	signs := f.signs(f.responses)
	switch {
	case len(signs) > 0:
		f.sign = signs[0]
		return f, nil
	case match.String() != "":
		return nil, fmt.Errorf("nothing to reduce: no output, error or difference matches /%s/", match)
	case len(list) > 1:
		return nil, fmt.Errorf("nothing to reduce: %s and %s do the same", f.name(0), f.name(1))
	}
	return nil, fmt.Errorf("nothing to reduce: it builds on %s; --match says which output to keep", f.name(0))
}

func (f *fault) name(i int) string { return f.list[i].Info().Name }

func (f *fault) String() string { return f.sign.words }

// redacted is String without Secrets. An error is redacted whole, since its cause may be cut out of a value.
func (f *fault) redacted(known *secrets.Known) string {
	words := f.sign.words
	for _, r := range f.responses {
		raw := ending(r)
		r.Error = known.Redact(r.Error)
		words = strings.Replace(words, raw, ending(r), 1)
	}
	return known.Hide(words)
}

func (f *fault) ranAway() bool {
	return slices.ContainsFunc(f.responses, func(r engines.Response) bool { return change.Ending(r) == failure.Runaway })
}

func (f *fault) outputs() (list []string) {
	for _, r := range f.responses {
		list = append(list, r.Output)
	}
	return list
}

// leaks reports whether the last input, or what an engine made of it, holds a known value.
func (f *fault) leaks(known *secrets.Known) bool {
	return slices.ContainsFunc(f.responses, func(r engines.Response) bool {
		return known.Leaks(f.input.Files, r.Output) || known.Hide(r.Error) != r.Error
	})
}

var errSkipped = errors.New("the input was not run")

func (f *fault) run(ctx context.Context, input cases.Input) ([]engines.Response, error) {
	responses := make([]engines.Response, len(f.list))
	for i, engine := range f.list {
		outcome, err := f.runner.Execute(ctx, engine, input)
		switch {
		case err != nil:
			return nil, err
		case outcome.Skipped != "":
			return nil, fmt.Errorf("%w: %s", errSkipped, outcome.Skipped)
		case outcome.Status == engines.Unsupported:
			return nil, fmt.Errorf("%w: %s", errSkipped, outcome.Error)
		default:
			responses[i] = outcome.Response
		}
	}
	return responses, nil
}

// ending keeps the names in an error, so that a reduction cannot slide to a like error of its own making.
func ending(r engines.Response) string {
	f := change.Failure(r)
	switch f.Kind {
	case failure.None:
		return "builds"
	case failure.Error:
		return "fails: " + f.Cause
	}
	return f.Signature()
}

// sign is equal for two inputs that show one fault.
type sign struct {
	words string
	// reordered says that only the order of the objects differs.
	reordered bool
}

// signs lists each fault that the responses show.
func (f *fault) signs(responses []engines.Response) (signs []sign) {
	first, last := responses[0], responses[len(responses)-1]
	add := func(s sign, matched string) {
		if f.match.MatchString(matched) {
			signs = append(signs, s)
		}
	}
	switch {
	case len(responses) == 1 && f.match.String() != "":
		add(sign{words: fmt.Sprintf("%s prints /%s/ (%s)", f.name(0), f.match, last.Status)}, last.Output+last.Error)
	case len(responses) == 1 && last.Status != engines.OK:
		add(sign{words: f.name(0) + " " + ending(last)}, "")
	case change.Same(first, last):
	case first.Status != engines.OK || last.Status != engines.OK:
		add(sign{words: fmt.Sprintf("%s %s, and %s %s", f.name(0), ending(first), f.name(1), ending(last))}, first.Error+"\n"+last.Error)
	default:
		differences := change.Differences(first, last)
		if len(differences) == 0 {
			differences = []change.Difference{change.Reordered}
		}
		for _, d := range differences {
			add(sign{words: fmt.Sprintf("From %s to %s, %s", f.name(0), f.name(1), d.Symptom), reordered: d == change.Reordered}, d.Detail)
		}
	}
	return signs
}

// keeps reports whether an input shows the same fault. It is the property that a reduction keeps.
func (f *fault) keeps(ctx context.Context, input cases.Input) (bool, error) {
	responses, err := f.run(ctx, input)
	if errors.Is(err, errSkipped) {
		return false, nil
	}
	if err != nil || !slices.Contains(f.signs(responses), f.sign) {
		return false, err
	}
	f.input, f.responses = input, responses
	return true, nil
}

// asCase describes the last input that showed the fault. Unless an engine dies over it, the case pins
// what the first engine does.
func (f *fault) asCase() *cases.Case {
	c := pin.NewCase(text.Head(f.sign.words, 200), f.input)
	first, last := f.responses[0], f.responses[len(f.responses)-1]
	for _, d := range change.Differences(first, last) {
		c.Note += d.Detail + "\n"
	}
	pin.Expect(c, first)
	if change.Ending(last).Died() {
		pin.Expect(c, last)
	}
	c.Expect.Order = c.Want != nil && f.sign.reordered
	return c
}
