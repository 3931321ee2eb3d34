package runner

import (
	"context"
	"fmt"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// Change is a place in a list of engines where behaviour changes.
type Change struct {
	// Last names the last engine with the old behaviour, and First the first with the new.
	Last, First string
	// Before is what Last did, and After what First did.
	Before, After Outcome
}

// Bisect returns every change in what an input does along a list of engines. It asks them all, since
// a search by halves would miss a behaviour that came and went. Warnings, formatting and the context
// around an error's cause are not changes. An input that is skipped is an error.
func (r *Runner) Bisect(ctx context.Context, input cases.Input, list []engines.Engine) ([]Change, error) {
	outcomes := make([]Outcome, len(list))
	err := r.Each(ctx, len(list), func(ctx context.Context, i int) (err error) {
		outcomes[i], err = r.Execute(ctx, list[i], input)
		if err == nil && outcomes[i].Skipped != "" {
			err = fmt.Errorf("the input was not run: %s", outcomes[i].Skipped)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	names := make([]string, len(list))
	for i, engine := range list {
		names[i] = engine.Info().Name
	}
	return Changes(names, outcomes), nil
}

// Changes is Bisect for outcomes that are at hand, one for each name. It passes over those that were skipped.
func Changes(names []string, outcomes []Outcome) []Change {
	var changes []Change
	last := -1
	for i, after := range outcomes {
		if after.Skipped != "" {
			continue
		}
		if last >= 0 && !change.Same(outcomes[last].Response, after.Response) {
			changes = append(changes, Change{Last: names[last], First: names[i], Before: outcomes[last], After: after})
		}
		last = i
	}
	return changes
}
