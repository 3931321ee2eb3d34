package reduce

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/triage/behavior"
	"github.com/kustcheck/kustcheck/runner"
)

// HangTimeout is the time limit of a case that hangs, and of each try while one is reduced.
const HangTimeout = 4 * time.Second

// Fault is what one engine does wrong with an input, or how two engines differ on it.
type Fault struct {
	runner *runner.Runner
	list   []engines.Engine
	match  *regexp.Regexp
	sign   string

	// input is the last that showed the fault, and responses are what each engine did with it.
	input     cases.Input
	responses []engines.Response
}

// Observe finds the fault of an input on one engine or two. match, which may be empty, chooses among
// differences, and lets an output count as a fault. After a hang, r gets a shorter time limit.
func Observe(ctx context.Context, r *runner.Runner, list []engines.Engine, input cases.Input, match *regexp.Regexp) (*Fault, error) {
	f := &Fault{runner: r, list: list, match: match, input: input}
	var err error
	if f.responses, err = f.run(ctx, input); err != nil {
		return nil, err
	}
	if r.Timeout == 0 && slices.ContainsFunc(f.responses, behavior.RanAway) {
		r.Timeout = HangTimeout / 2
	}
	switch signs := f.signs(f.responses); {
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

func (f *Fault) name(i int) string { return f.list[i].Info().Name }

func (f *Fault) String() string { return f.sign }

var errSkipped = errors.New("the input was not run")

func (f *Fault) run(ctx context.Context, input cases.Input) ([]engines.Response, error) {
	responses := make([]engines.Response, len(f.list))
	for i, engine := range f.list {
		switch outcome, err := f.runner.Execute(ctx, engine, input); {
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
	switch r.Status {
	case engines.OK:
		return "builds"
	case engines.Failed:
		return "fails: " + behavior.Cause(r.Error)
	}
	return behavior.Failure(r)
}

// signs words each fault that the responses show.
func (f *Fault) signs(responses []engines.Response) (signs []string) {
	first, last := responses[0], responses[len(responses)-1]
	add := func(sign, matched string) {
		if f.match.MatchString(matched) {
			signs = append(signs, sign)
		}
	}
	switch {
	case len(responses) == 1 && f.match.String() != "":
		add(fmt.Sprintf("%s prints /%s/ (%s)", f.name(0), f.match, last.Status), last.Output+last.Error)
	case len(responses) == 1 && last.Status != engines.OK:
		add(f.name(0)+" "+ending(last), "")
	case behavior.Same(first, last):
	case first.Status != engines.OK || last.Status != engines.OK:
		add(fmt.Sprintf("%s %s, and %s %s", f.name(0), ending(first), f.name(1), ending(last)), first.Error+"\n"+last.Error)
	default:
		differences := behavior.Differences(first, last)
		if len(differences) == 0 {
			differences = []behavior.Difference{{Symptom: reordered, Detail: reordered}}
		}
		for _, d := range differences {
			add(fmt.Sprintf("From %s to %s, %s", f.name(0), f.name(1), d.Symptom), d.Detail)
		}
	}
	return signs
}

const reordered = "the objects are reordered"

// Keeps reports whether an input shows the same fault. It is the property for Input.
func (f *Fault) Keeps(ctx context.Context, input cases.Input) (bool, error) {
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

// Case describes the last input that showed the fault. Unless an engine dies over it, the case pins
// what the first engine does.
func (f *Fault) Case() *cases.Case {
	c := NewCase(text.Head(f.sign, 200), f.input)
	first, last := f.responses[0], f.responses[len(f.responses)-1]
	for _, d := range behavior.Differences(first, last) {
		c.Note += d.Detail + "\n"
	}
	if Pin(c, first); behavior.Died(last) {
		Pin(c, last)
	}
	c.Expect.Order = c.Want != nil && strings.HasSuffix(f.sign, reordered)
	return c
}

// NewCase starts an observed case for an input, with the features that it uses.
func NewCase(title string, input cases.Input) *cases.Case {
	c := &cases.Case{Title: title, Basis: cases.Observed, Input: input.WithDefaults()}
	for _, feature := range cases.FeaturesUsed(input) {
		c.Features = append(c.Features, feature.Name)
	}
	return c
}

// Pin makes a case expect what a build did or, if the build died, that it does not.
func Pin(c *cases.Case, r engines.Response) {
	c.Want, c.Expect = nil, cases.Expect{}
	switch {
	case behavior.RanAway(r):
		c.Timeout = HangTimeout
		fallthrough
	case behavior.Died(r):
		c.Basis, c.Expect.NoCrash = cases.Confirmed, true
	case r.Status == engines.OK:
		c.Want = []byte(r.Output)
	default:
		c.Expect.Error = strings.ReplaceAll(regexp.QuoteMeta(behavior.Cause(r.Error)), "…", "(?s:.*)")
	}
}
