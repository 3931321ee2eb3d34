package golden

import (
	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// Filter removes what a comparison is to ignore from two parsed streams of documents.
type Filter func(recorded, actual []any) (filteredRecorded, filteredActual []any, err error)

// ranAway reports whether the engine hit a limit. The gate takes all limits for one behaviour.
func (r Record) ranAway() bool { return failure.KindOf(r.outcome().Status, r.Error) == failure.Runaway }

// explainsDeath reports whether the reference engine gives an ordinary error where it was recorded to
// crash or hang, as it did in kustcheck's first release. The input is refused as before.
func explainsDeath(engine string, recorded, actual Record) bool {
	kind := func(r Record) failure.Kind { return failure.KindOf(r.outcome().Status, r.Error) }
	return engine == engines.Reference && kind(recorded).Died() && kind(actual) == failure.Error
}

func (r Record) hasOutput() bool { return r.Error == "" && !r.NotRun && r.Verdict != runner.Pass }

func (r Record) String() string {
	switch {
	case r.Error != "":
		return string(r.Verdict) + ": " + r.Error
	case r.NotRun:
		return "unsupported: not run"
	case r.Verdict == runner.Pass:
		return "pass"
	}
	return string(r.Verdict) + ": succeeded, but not as expected"
}

// difference words how actual departs from recorded, or returns "".
func difference(c *cases.Case, recorded, actual Record, filter Filter) string {
	sideBySide := "recorded: " + recorded.String() + "\n  actual: " + actual.String()
	// The engine did the same, and only the feature table has since learned that it predates the case.
	if recorded.Verdict == runner.Fail && actual.Verdict == runner.Unsupported {
		recorded.Verdict = runner.Unsupported
	}
	switch {
	case recorded.ranAway() && actual.ranAway(), recorded.Verdict == runner.Pass && actual.Verdict == runner.Pass:
		return ""
	case filter != nil && ignoredAway(c, recorded, actual, filter):
		return ""
	case recorded.Verdict != actual.Verdict || recorded.Error != actual.Error || recorded.NotRun != actual.NotRun:
		return sideBySide
	}
	return outputDifference(c, recorded.Output, actual.Output, filter)
}

// ignoredAway reports whether a pass and a failure differ only in what the filter removes.
func ignoredAway(c *cases.Case, recorded, actual Record, filter Filter) bool {
	passed, failed := recorded, actual
	if actual.Verdict == runner.Pass {
		passed, failed = actual, recorded
	}
	if c.Operation != cases.Build || passed.Verdict != runner.Pass || !failed.hasOutput() {
		return false
	}
	want, docs, err := change.Parse(string(c.Want), failed.Output)
	if err != nil {
		return false
	}
	if want, docs, err = filter(want, docs); err != nil {
		return false
	}
	filtered := *c
	output, err := manifest.Encode(docs)
	if c.Want != nil && err == nil {
		filtered.Want, err = manifest.Encode(want)
		filtered.Want = append([]byte{}, filtered.Want...)
	}
	// Warnings are not at hand here, so a case about them cannot be shown to pass.
	return err == nil && !c.Expect.NoWarnings && c.Expect.Text == "" &&
		runner.Judge(&filtered, engines.Info{}, Record{Output: string(output)}.outcome()).Verdict == runner.Pass
}

func outputDifference(c *cases.Case, recorded, actual string, filter Filter) string {
	if recorded == actual {
		return ""
	}
	from, to, err := change.Parse(recorded, actual)
	if err != nil || c.Operation == cases.Set || c.Expect.Text != "" {
		return "the output differs (- recorded, + actual):\n" + manifest.LineDiff(recorded, actual)
	}
	if filter != nil {
		if from, to, err = filter(from, to); err != nil {
			return err.Error()
		}
	}
	changes := change.Describe(from, to, c.Expect.Order)
	if changes == "" {
		return ""
	}
	return "the output differs (recorded → actual):\n" + changes
}
