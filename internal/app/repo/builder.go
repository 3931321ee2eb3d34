package repo

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// DefaultTimeout limits each build of a user's directory. docs/repositories.md has the times of a real cluster's root.
const DefaultTimeout = 5 * time.Minute

// hangFactor is how many times the cost of one engine's build another engine has to pass for that to
// be a hang. Releases differ by far less on an input that is merely large.
const hangFactor = 20

// Builder builds directories as one product does.
type Builder struct {
	Engine engines.Engine
	// Unrestricted turns the load restrictor off where the Config does not say otherwise.
	Unrestricted bool
}

// Build builds an input. An engine that could not really try it counts as having skipped it.
func (b Builder) Build(ctx context.Context, r *runner.Runner, input cases.Input) (runner.Outcome, error) {
	outcome, err := r.Execute(ctx, b.Engine, b.withFlags(input))
	switch {
	case outcome.Status == engines.Unsupported:
		outcome.Skipped = b.Engine.Info().Name + ": " + outcome.Error
	case failure.IsOffline(outcome.Error): // no reference showed it
		outcome.Skipped = "needs the network with " + b.Engine.Info().Name
	}
	return outcome, err
}

func (b Builder) withFlags(input cases.Input) cases.Input {
	if b.Unrestricted && input.Options.LoadRestrictor == "" {
		input.Options.LoadRestrictor = cases.Unrestricted
	}
	return input
}

// BuildsEasily reports whether an input builds within a small part of each limit. If it does, an
// engine that reaches a limit on it hangs, and is not merely slow.
func (b Builder) BuildsEasily(ctx context.Context, r *runner.Runner, input cases.Input) (bool, error) {
	limits := r.Limits()
	limits.Time /= hangFactor
	limits.Output /= hangFactor
	limits.Memory /= 4 // even the smallest build may need a twentieth of this one
	outcome, err := r.ExecuteWithin(ctx, b.Engine, b.withFlags(input), limits)
	return outcome.Status == engines.OK, err
}

// Unfinished says what ended a build before it could succeed or fail by itself, or returns "".
func (b Builder) Unfinished(r *runner.Runner, outcome runner.Outcome) string {
	name, limits := b.Engine.Info().Name, r.Limits()
	switch {
	case outcome.Status == engines.TimedOut:
		return fmt.Sprintf("%s reached the time limit of %s, which --timeout raises", name, limits.Time)
	case outcome.Status != engines.Crashed:
		return ""
	case outcome.Error == engines.OutOfMemory:
		return fmt.Sprintf("%s reached the memory limit of %d GiB", name, limits.Memory>>30)
	case outcome.Error == failure.TooMuchOutput:
		return fmt.Sprintf("%s reached the output limit of %d MiB", name, limits.Output>>20)
	case strings.HasPrefix(outcome.Error, failure.Killed):
		return name + " was killed from outside, as happens when a machine runs out of memory"
	}
	return ""
}
