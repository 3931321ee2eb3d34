package compare

import (
	"context"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/runner"
)

// side is an engine, and what it made of some work.
type side struct {
	builder repo.Builder
	work    repo.Work
	outcome runner.Outcome
}

// unfinished says why two builds cannot be compared although both ran, or returns "". A build that a
// limit ended might have succeeded, so it is a failure only if the other side shows it to be a hang.
func (c *Comparison) unfinished(ctx context.Context, from, to side) (string, error) {
	fromLimit := from.builder.Unfinished(c.Runner, from.outcome)
	toLimit := to.builder.Unfinished(c.Runner, to.outcome)
	limit, other := toLimit, from
	switch {
	case fromLimit == "" && toLimit == "":
		return "", nil
	case fromLimit != "" && toLimit != "":
		return "neither engine finished: " + toLimit, nil
	case fromLimit != "":
		limit, other = fromLimit, to
	}
	if other.outcome.Status != engines.OK { // neither built it, and that is not verified in any case
		return "", nil
	}
	if !from.work.Equal(to.work) { // an edit can make a build that much larger
		return limit, nil
	}
	hang, err := other.builder.BuildsEasily(ctx, c.Runner, other.work)
	if hang {
		return "", err
	}
	return limit, err
}
