package runner

import (
	"context"
	"fmt"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
)

// TwinFails starts the reason of a result whose refusal does not count.
const TwinFails = "the input is refused, but so is its twin, which should succeed"

// judgeTwin lets an accepted refusal stand only if the engine gets through the case's twin.
func (r *Runner) judgeTwin(ctx context.Context, c *cases.Case, engine engines.Engine, j job, refused Result) (Result, error) {
	j.Input = c.Twin.Of(j.Input)
	twin, err := r.execute(ctx, engine, j)
	switch {
	case err != nil:
		return Result{}, err
	case twin.Skipped != "", twin.Status == engines.Unsupported:
		return Judge(c, engine.Info(), twin), nil
	case twin.Status == engines.OK:
		return refused, nil
	}
	refused.Verdict, refused.Reason = Fail, TwinFails+":\n"+twin.Error
	if feature, predates := c.FeatureLackedBy(engine.Info().KustomizeVersion); predates {
		refused.Verdict, refused.Reason = Unsupported, tooOld(feature, refused.Reason)
	}
	return refused, nil
}

func tooOld(feature cases.Feature, reason string) string {
	return fmt.Sprintf("%s came with kustomize %s\n%s", feature.Name, feature.Since, reason)
}
