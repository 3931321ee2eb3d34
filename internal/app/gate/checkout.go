package gate

import (
	"context"
	"fmt"
	"slices"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/runner"
)

// open opens the engines, with each source checkout stamped as what it is held to. So the version in its
// managed-by label is no departure, and anything else about that label is one.
func (r *run) open(ctx context.Context) ([]engines.Engine, error) {
	r.checkouts = engines.Checkouts(r.Engines...)
	stamp, err := r.stamp(ctx)
	if err != nil {
		return nil, err
	}
	r.harness.StampCheckouts(stamp)
	if r.Base != "" {
		if err := r.openMergeBase(ctx); err != nil {
			return nil, fmt.Errorf("--base: %w", err)
		}
	}
	return r.harness.Open(ctx, r.Engines...)
}

// stamp returns the version to link into checkouts, or "".
func (r *run) stamp(ctx context.Context) (string, error) {
	switch {
	case len(r.checkouts) == 0:
		return "", nil
	case r.Base != "", r.Baseline == "" && r.selection.Builtin:
		return job.NeutralStamp, nil
	case r.Baseline == "": // a checkout's own goldens are recorded without a stamp
		return "", nil
	}
	recorded := r.gate.Store.Engines()
	isRecorded := func(name string) bool { return slices.Contains(recorded, name) }
	lacksGoldens := func(spec string) bool { return !isRecorded(engines.NameOf(spec)) }
	// Beside an engine without goldens, the baseline does not apply to those with some.
	if slices.ContainsFunc(r.checkouts, isRecorded) && slices.ContainsFunc(r.Engines, lacksGoldens) {
		return "", nil
	}
	baseline := engines.Describe(r.Baseline)
	if baseline.KustomizeVersion != "" || isRecorded(baseline.Name) {
		return baseline.KustomizeVersion, nil
	}
	// A program of the user's own has to be asked which version it is.
	if err := r.openBaseline(ctx); err != nil {
		return "", err
	}
	return r.baseline.Info().KustomizeVersion, nil
}

// openMergeBase makes the merge base the baseline.
func (r *run) openMergeBase(ctx context.Context) (err error) {
	r.baseline, err = r.harness.OpenMergeBase(ctx, "run", r.Engines, r.Base)
	if err == nil {
		r.Baseline = r.baseline.Info().Name
	}
	return err
}

// openBaseline opens the baseline, unless that has been done.
func (r *run) openBaseline(ctx context.Context) error {
	if r.baseline != nil {
		return nil
	}
	opened, err := r.harness.Open(ctx, r.Baseline)
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	r.baseline = opened[0]
	return nil
}

// excuseCheckouts gives a checkout the verdict Unsupported where its baseline predates a case, and it does just
// the same. It was judged to predate nothing, since it does not say which release it is.
func (r *run) excuseCheckouts(standards map[string]golden.Standard, results []runner.Result) {
	for i, result := range results {
		record := r.gate.Store[result.Case].Records[standards[result.Engine].Engine]
		predates := record.Verdict == runner.Unsupported && !record.NotRun
		same := result.Error == record.Error && result.Output == record.Output && result.Accepted == "" && !result.NotRun
		if predates && same && slices.Contains(r.checkouts, result.Engine) {
			results[i].Verdict = runner.Unsupported
		}
	}
}
