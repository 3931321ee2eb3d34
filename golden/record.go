package golden

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// Record is what one engine did on one case.
type Record struct {
	Verdict runner.Verdict
	// Output is recorded only where it was not the expected one. See Accepted.
	Output string
	// Error is recorded whether or not it was expected.
	Error string
	// NotRun says that the engine lacks the operation or an option.
	NotRun bool

	// Whole says that the fields below were recorded, which schema 1 did not do. It is never set for a crash,
	// a hang or NotRun, which have nothing more to record.
	Whole bool
	// Accepted is the output of a pass.
	Accepted string
	// Seal is the fingerprint of an accepted output that holds a Secret. Accepted then has a fingerprint for each
	// of the Secret's values and a layout of its own, or is empty if that cannot hide them all.
	Seal string
	// Warnings are sorted by line.
	Warnings string
}

// recordOf returns what there is to record of a result. It may take the costly parts from earlier.
func recordOf(c *cases.Case, result runner.Result, earlier Record) Record {
	r := Record{Verdict: result.Verdict, Output: result.Output, Error: steady(result.Error), NotRun: result.NotRun}
	if !result.Whole || !r.endedOrdinarily() {
		return r
	}
	r.Whole, r.Accepted, r.Warnings = true, result.Accepted, steadyWarnings(result.Warnings)
	return r.withoutSecrets(c, earlier)
}

func (r Record) ending() failure.Kind { return failure.KindOf(r.outcome().Status, r.Error) }

func (r Record) failure() failure.Failure { return failure.Parse(r.outcome().Status, r.Error) }

func (r Record) endedOrdinarily() bool { return !r.NotRun && !r.ending().Died() }

func (r Record) built() bool { return !r.NotRun && r.ending() == failure.None }

// partial reports whether the engine may have done more than the record says.
func (r Record) partial() bool { return !r.Whole && r.endedOrdinarily() }

// Outline returns the record as schema 1 holds it: the verdict, the error, and any output that was not expected.
func (r Record) Outline() Record {
	return Record{Verdict: r.Verdict, Output: r.Output, Error: r.Error, NotRun: r.NotRun}
}

// Helm's debug lines hold these two, which differ from one run or machine to the next.
var (
	clock      = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d+)? [+-]\d{4} \w+ m=[+-][\d.]+`)
	framePlace = regexp.MustCompile(`(?m)\n\t\S+\.(go|s):\d+$`)
)

// steady returns a message without its times, and without the source lines of a stack trace.
func steady(message string) string {
	if !strings.Contains(message, " m=") && !strings.Contains(message, "\n\t") {
		return message
	}
	return framePlace.ReplaceAllString(clock.ReplaceAllString(message, "<time>"), "")
}

// unusedVars starts a warning whose list comes from a map.
const unusedVars = "well-defined vars that were never replaced: "

// steadyWarnings takes out the times and the order, which vary between two runs of one build.
func steadyWarnings(warnings string) string {
	lines := strings.Split(steady(warnings), "\n")
	for i, line := range lines {
		if list, found := strings.CutPrefix(line, unusedVars); found {
			lines[i] = unusedVars + strings.Join(slices.Sorted(strings.SplitSeq(list, ",")), ",")
		}
	}
	slices.Sort(lines)
	return strings.TrimLeft(strings.Join(lines, "\n"), "\n")
}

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

// result words the record's reason again, from the case as it stands.
func (r Record) result(c *cases.Case, engine engines.Info) runner.Result {
	result := runner.Result{Case: c.ID, Verdict: r.Verdict, Output: r.Output, Error: r.Error, NotRun: r.NotRun}
	switch {
	case r.NotRun:
		result.Reason = "the engine lacks this operation or option"
	case r.Verdict == runner.Crash || r.Verdict == runner.Timeout:
		result.Reason = r.Error
	case r.Verdict != runner.Pass:
		result.Reason = runner.Judge(c, engine, r.outcome()).Reason
		switch {
		case result.Reason != "":
		case c.Twin != nil: // what the twin did is not recorded
			result.Reason = runner.TwinFails
		default: // the outcome has no warnings to judge
			result.Reason = "the warnings are not the expected ones"
		}
	}
	return result
}

func (r Record) outcome() runner.Outcome {
	response := engines.Response{Status: engines.OK, Output: r.Output, Error: r.Error}
	switch {
	case r.Verdict == runner.Timeout:
		response.Status = engines.TimedOut
	case r.Verdict == runner.Crash:
		response.Status = engines.Crashed
	case r.Error != "":
		response.Status = engines.Failed
	}
	return runner.Outcome{Response: response}
}
