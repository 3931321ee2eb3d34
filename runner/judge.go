package runner

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// Verdict says how an engine did on a case.
type Verdict string

// The verdicts.
const (
	Pass        Verdict = "pass"
	Fail        Verdict = "fail"
	Crash       Verdict = "crash"
	Timeout     Verdict = "timeout"
	Unsupported Verdict = "unsupported" // the engine lacks the operation, or failed and predates the feature
	Skipped     Verdict = "skipped"     // a prerequisite is missing
)

// Verdicts lists every Verdict.
func Verdicts() []Verdict { return []Verdict{Pass, Fail, Crash, Timeout, Unsupported, Skipped} }

// Result is one case on one engine.
type Result struct {
	Case    string  `json:"case"`
	Engine  string  `json:"engine"`
	Verdict Verdict `json:"verdict"`
	// Reason says, for every verdict but Pass, how the outcome falls short. A line that ends in a colon
	// is a heading, and the details follow it.
	Reason string `json:"reason,omitempty"`
	// Output is what the engine produced, if it was not what the case expects.
	Output string `json:"output,omitempty"`
	// Error is the engine's normalised error, expected or not.
	Error string `json:"error,omitempty"`
	// NotRun is set if the engine never saw the input: it lacks the operation, or the case was skipped.
	NotRun bool `json:"notRun,omitempty"`

	// Whole says that Accepted and Warnings are known. They are for goldens, and no report holds them.
	Whole bool `json:"-"`
	// Accepted is the output of a pass.
	Accepted string `json:"-"`
	// Warnings is the rest of what an engine printed, unless it crashed or hung.
	Warnings string `json:"-"`
}

// Judge holds an outcome to a case's expectation. Only RunCase also runs its twin.
func Judge(c *cases.Case, engine engines.Info, outcome Outcome) Result {
	result := Result{Case: c.ID, Engine: engine.Name, Error: outcome.Error}
	switch {
	case outcome.Skipped != "":
		result.Verdict, result.Reason, result.NotRun = Skipped, outcome.Skipped, true
	case outcome.Status == engines.Unsupported:
		result.Verdict, result.Reason, result.Error, result.NotRun = Unsupported, outcome.Error, "", true
	case outcome.Status == engines.TimedOut:
		result.Verdict, result.Reason = Timeout, outcome.Error
	case outcome.Status != engines.OK && outcome.Status != engines.Failed:
		result.Verdict, result.Reason = Crash, outcome.Error
	default:
		result.Verdict, result.Reason = Fail, shortfall(c, outcome)
		result.Whole, result.Warnings = true, outcome.Warnings
		feature, predates := c.FeatureLackedBy(engine.KustomizeVersion)
		switch {
		// Refusing the feature itself is not the error that a case about the feature expects.
		case predates && (result.Reason != "" || c.Expect.Refusal || failure.IsUnknownToRelease(outcome.Error)):
			result.Verdict, result.Output = Unsupported, outcome.Output
			result.Reason = tooOld(feature, cmp.Or(result.Reason, outcome.Error))
		case result.Reason == "":
			result.Verdict, result.Accepted = Pass, outcome.Output
		default:
			result.Output = outcome.Output
		}
	}
	return result
}

// shortfall words how an ordinary outcome misses the expectation, or returns "".
func shortfall(c *cases.Case, outcome Outcome) string {
	e, failed := c.Expect, outcome.Status == engines.Failed
	switch {
	case len(c.Expectation()) == 0:
		return "the case expects nothing"
	case e.NoCrash, e.Refusal && failed:
		return ""
	case e.Refusal:
		return "succeeded, but should fail"
	case e.Error != "" && !failed:
		return fmt.Sprintf("succeeded, but should fail with an error that matches /%s/", e.Error)
	case e.Error != "" && !matches(e.Error, outcome.Error):
		return fmt.Sprintf("the error should match /%s/, but is:\n%s", e.Error, outcome.Error)
	case e.Error != "":
		return ""
	case failed:
		return "error: " + outcome.Error
	}
	misses := outputMisses(c, outcome.Output)
	if e.Text != "" && !matches(e.Text, outcome.Output) {
		misses = append(misses, fmt.Sprintf("the printed output should match /%s/", e.Text))
	}
	if e.Warning != "" && !matches(e.Warning, outcome.Warnings) {
		misses = append(misses, fmt.Sprintf("a warning should match /%s/", e.Warning))
	}
	if e.NoWarnings && outcome.Warnings != "" {
		misses = append(misses, "there should be no warning")
	}
	return strings.Join(misses, "\n")
}

func matches(pattern, s string) bool {
	matched, err := regexp.MatchString(pattern, s)
	return matched && err == nil
}

func outputMisses(c *cases.Case, output string) []string {
	switch c.Operation {
	case cases.Set:
		return setMisses(c, output)
	case cases.Commands:
		return commandsMisses(c, output)
	}
	docs, err := manifest.Parse("the output", []byte(output))
	if err != nil {
		return []string{err.Error()}
	}
	var misses []string
	switch {
	case c.Want != nil:
		want, err := manifest.Parse("want.yaml", c.Want)
		if err != nil {
			return []string{err.Error()}
		}
		if changes := change.Describe(want, docs, c.Expect.Order); changes != "" {
			misses = append(misses, "the output differs from want.yaml (expected → actual):\n"+changes)
		}
	case len(docs) == 0: // or an engine that prints nothing would pass every claim of absence
		return []string{"the output is empty"}
	case c.Operation == cases.Diff:
		misses = diffMisses(c, docs)
	}
	for _, assertion := range c.Expect.Assert {
		if err := assertion.Check(docs); err != nil {
			misses = append(misses, err.Error())
		}
	}
	return misses
}

func diffMisses(c *cases.Case, docs []any) []string {
	desired, hasDesired := manifest.Field(docs[0], "desired").([]any)
	live, hasLive := manifest.Field(docs[0], "live").([]any)
	if len(docs) != 1 || !hasDesired || !hasLive || len(desired)+len(live) == 0 {
		return []string{"the output should be one document with the lists desired and live, but is " + text.Head(manifest.Inline(docs), 200)}
	}
	changes, same := change.Describe(desired, live, false), c.Expect.Same
	switch {
	case same != nil && *same && changes != "":
		return []string{"differences remain (desired → live):\n" + changes}
	case same != nil && !*same && changes == "":
		return []string{"no difference remains, but one should"}
	}
	return nil
}
