package coverage

import (
	"context"
	"fmt"
	"regexp"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/app/coverage/faults"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/runner"
)

// faultsReport is the part of the report that --faults adds.
type faultsReport struct {
	Percent float64 `json:"percent"`
	Minimum float64 `json:"minimum,omitempty"`
	*faults.Result
	Fuzzing *fuzzingReport `json:"fuzzing,omitempty"`
}

func (j Job) plantFaults(ctx context.Context, console *job.Console, r *runner.Runner, corpus []*cases.Case) (*faultsReport, error) {
	draw := faults.Draw{Size: j.Faults, Seed: j.Seed, Where: regexp.MustCompile(j.Where)} // the job was validated
	kustomize, err := faults.Open(ctx, console.Stderr, stock.LinkedVersion)
	if err != nil {
		return nil, err
	}
	result, err := kustomize.Measure(ctx, r, corpus, draw)
	if err != nil {
		return nil, err
	}
	report := &faultsReport{Percent: result.Percent(), Minimum: j.MinimumCaught, Result: result}
	if j.Fuzz > 0 {
		report.Fuzzing, err = j.fuzzFaults(ctx, console, kustomize, result)
	}
	return report, err
}

func (r *faultsReport) fallsShort() bool { return r.Percent < r.Minimum }

func describe(f faults.Fault) string {
	return fmt.Sprintf("%s %s: always %t: %s", f.Position, f.Function, f.Forced, text.Head(f.Text, 100))
}

// survivors words those that still need a case, and apart from them those that have an explanation.
func (r *faultsReport) survivors() (open, explained []string) {
	for _, f := range r.Survivors {
		fault := describe(f)
		if f.Explanation == "" {
			open = append(open, fmt.Sprintf("%s (reached by %s, such as %s)", fault, text.Count(f.Reaching, "case"), f.Example))
		} else {
			explained = append(explained, fmt.Sprintf("%s (%s)", fault, f.Explanation))
		}
	}
	return open, explained
}

// refuted warns of each explanation that a case proves wrong.
func (r *faultsReport) refuted() (warnings []string) {
	for _, f := range r.Caught {
		if f.Explanation != "" {
			warnings = append(warnings, fmt.Sprintf("%s, always %t, has an explanation, but %s catches it", f.Position, f.Forced, f.CaughtBy))
		}
	}
	return warnings
}

func (r *faultsReport) verdict() (page.Span, page.Check) {
	summary := fmt.Sprintf("the gate catches %d of %s (seed %d, drawn from the %d of %d that change a case's path): %.1f%%",
		len(r.Caught), text.Count(r.Planted, "planted fault"), r.Seed, r.Reached, r.Possible, r.Percent)
	check := page.Check{Suite: "coverage", Name: "faults"}
	if !r.fallsShort() {
		return page.Text(summary), check
	}
	check.Failure = fmt.Sprintf("%s, below the minimum of %g%%", summary, r.Minimum)
	return page.Text(check.Failure).In(page.Bad), check
}
