package golden

import (
	"cmp"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// Filter removes what a comparison is to ignore from two parsed streams of documents.
type Filter func(recorded, actual []any) (filteredRecorded, filteredActual []any, err error)

// explainsDeath reports whether the reference engine gives an ordinary error where it was recorded to
// crash or hang, as it did in kustcheck's first release. The input is refused as before.
func explainsDeath(engine string, recorded, actual Record) bool {
	return engine == engines.Reference && recorded.ending().Died() && actual.ending() == failure.Error
}

// difference is how one record departs from another. The zero value is none.
type difference struct {
	effect Effect
	detail string
}

// differ compares as much as both records hold.
func differ(c *cases.Case, recorded, actual Record, filter Filter) difference {
	recorded.Error = steady(recorded.Error)
	if recorded == actual {
		return difference{}
	}
	sideBySide := "recorded: " + recorded.String() + "\n  actual: " + actual.String()
	// The engine did the same, and only the feature table has since learned that it predates the case.
	if recorded.Verdict == runner.Fail && actual.Verdict == runner.Unsupported {
		recorded.Verdict = runner.Unsupported
	}
	var d difference
	switch {
	case recorded.ending() == failure.Runaway && actual.ending() == failure.Runaway: // the machine decides which limit strikes
	case recorded.Verdict == runner.Pass && actual.Verdict == runner.Pass:
		d = differInPassing(c, recorded, actual, filter)
	case filter != nil && ignoredAway(c, recorded, actual, filter):
	// A known failure is its error, so here other words are more than Bytes.
	case recorded.Verdict != actual.Verdict || recorded.Error != actual.Error || recorded.NotRun != actual.NotRun:
		d = difference{effect: effectOfEnding(recorded, actual), detail: sideBySide}
	default:
		d = differInFailing(c, recorded.Output, actual.Output, filter)
	}
	if !recorded.Whole || !actual.Whole || recorded.Warnings == actual.Warnings || d.effect != "" && d.effect != Bytes {
		return d
	}
	warnings := "the warnings differ (- recorded, + actual):\n" + lineDiff(recorded.Warnings, actual.Warnings)
	return difference{effect: Bytes, detail: strings.TrimSpace(d.detail + "\n" + warnings)}
}

// lineDiff compares texts that lack their last newline.
func lineDiff(from, to string) string {
	return manifest.LineDiff(strings.TrimPrefix(from+"\n", "\n"), strings.TrimPrefix(to+"\n", "\n"))
}

// effectOfEnding judges another verdict or error.
func effectOfEnding(recorded, actual Record) Effect {
	sameEnd := recorded.failure().Signature() == actual.failure().Signature()
	sameOutput := recorded.built() && actual.built() && recorded.Output == actual.Output
	switch {
	case actual.Verdict == runner.Pass:
		return Change
	case recorded.Verdict == runner.Pass, recorded.built() && !sameOutput, actual.ending().Died() && !sameEnd:
		return Regression
	}
	return Change
}

// differInPassing compares two ways to meet an expectation.
func differInPassing(c *cases.Case, recorded, actual Record, filter Filter) difference {
	switch {
	case !recorded.Whole || !actual.Whole:
		return difference{}
	case recorded.Error != actual.Error:
		detail := "recorded: " + cmp.Or(recorded.Error, "it builds") + "\n  actual: " + cmp.Or(actual.Error, "it builds")
		if failure.Same(recorded.failure(), actual.failure()) {
			return difference{effect: Bytes, detail: "the error is reworded:\n" + detail}
		}
		return difference{effect: Change, detail: detail}
	case recorded.Seal != "" && recorded.Seal == actual.Seal, recorded.Seal == actual.Seal && recorded.Accepted == actual.Accepted:
		return difference{}
	}
	var d difference
	switch {
	case recorded.withheld() || actual.withheld():
		d = difference{effect: Change, detail: "the output differs, and is not shown since it holds a Secret"}
	case recorded.Accepted == actual.Accepted:
		d = difference{effect: Bytes, detail: "the output is formatted differently, and is not shown since it holds a Secret"}
	default:
		d = differInOutput(c, recorded.Accepted, actual.Accepted, filter)
	}
	if d.effect != "" && pinsContent(c) {
		d.effect = Bytes
	}
	return d
}

// pinsContent reports whether all outputs that pass have the same content.
func pinsContent(c *cases.Case) bool {
	return !c.Expect.AcceptsError() && (c.Want != nil || c.Operation.ChangesFiles())
}

// differInFailing compares two outputs that miss the expectation. What the case is about counts as content.
func differInFailing(c *cases.Case, recorded, actual string, filter Filter) difference {
	if recorded != actual && c.Expect.Text != "" {
		return difference{effect: Regression, detail: differInText(recorded, actual)}
	}
	d := differInOutput(c, recorded, actual, filter)
	if d.effect == Change {
		d.effect = Regression
	}
	return d
}

func differInText(recorded, actual string) string {
	return "the output differs (- recorded, + actual):\n" + manifest.LineDiff(recorded, actual)
}

// differInOutput tells a Change of content from one of Bytes.
func differInOutput(c *cases.Case, recorded, actual string, filter Filter) difference {
	if recorded == actual {
		return difference{}
	}
	from, to, err := change.Parse(recorded, actual)
	if err != nil || c.Operation.ChangesFiles() {
		return difference{effect: Change, detail: differInText(recorded, actual)}
	}
	sameValues := manifest.Equal(from, to)
	if filter != nil {
		if from, to, err = filter(from, to); err != nil {
			return difference{effect: Change, detail: err.Error()}
		}
	}
	const heading = "the output differs (recorded → actual):\n"
	if changes := change.Describe(from, to, c.Expect.Order); changes != "" {
		return difference{effect: Change, detail: heading + changes}
	}
	if reordered := change.Describe(from, to, true); reordered != "" {
		return difference{effect: Bytes, detail: heading + reordered}
	}
	if sameValues {
		return difference{effect: Bytes, detail: "only the formatting of " + differInText(recorded, actual)}
	}
	return difference{}
}

// ignoredAway reports whether a pass and a failure differ only in what the filter removes.
func ignoredAway(c *cases.Case, recorded, actual Record, filter Filter) bool {
	passed, failed := recorded, actual
	if actual.Verdict == runner.Pass {
		passed, failed = actual, recorded
	}
	if c.Operation != cases.Build || passed.Verdict != runner.Pass || failed.Verdict == runner.Pass || !failed.built() {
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
