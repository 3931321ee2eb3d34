package repo

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/mod/semver"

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
	// Product is the release of Argo CD or Flux that the Engine stands for, or the zero value.
	Product engines.Bundled

	tools *toolbox
}

// Same reports whether both render any Work alike.
func (b Builder) Same(other Builder) bool {
	return b.Engine.Info() == other.Engine.Info() && b.Unrestricted == other.Unrestricted &&
		b.Product.Helm() == other.Product.Helm() && b.Product.Flux() == other.Product.Flux()
}

// Render does a Target's work. It ends as the first of its builds does that is skipped or fails.
func (b Builder) Render(ctx context.Context, r *runner.Runner, work Work) (runner.Outcome, error) {
	return b.render(ctx, r, work, r.Limits())
}

func (b Builder) render(ctx context.Context, r *runner.Runner, work Work, limits engines.Limits) (runner.Outcome, error) {
	failed := func(message string) runner.Outcome {
		return runner.Outcome{Response: engines.Response{Status: engines.Failed, Error: message}}
	}
	if work.fault != "" {
		return failed(work.fault), nil
	}
	whole := runner.Outcome{Response: engines.Response{Status: engines.OK}}
	var outputs []string
	for _, p := range work.parts {
		outcome, err := b.buildPart(ctx, r, p, limits)
		if err != nil || outcome.Status != engines.OK {
			return outcome, err
		}
		outputs = append(outputs, outcome.Output)
		whole.Warnings += outcome.Warnings
	}
	whole.Output = strings.Join(outputs, "---\n")
	if work.finish != nil {
		output, err := work.finish.finish(outputs)
		if err != nil {
			return failed(err.Error()), nil //nolint:nilerr // the controller would fail so
		}
		whole.Output = output
	}
	if _, isBuild := work.Input(); r.Observe != nil && (!isBuild || whole.Output != outputs[0]) { // the runner has not seen this
		r.Observe(cases.Input{Files: work.Files()}, whole)
	}
	return whole, nil
}

// Build builds an input. An engine that could not really try it counts as having skipped it.
func (b Builder) Build(ctx context.Context, r *runner.Runner, input cases.Input) (runner.Outcome, error) {
	return b.Render(ctx, r, WorkOf(input))
}

func (b Builder) buildPart(ctx context.Context, r *runner.Runner, p part, limits engines.Limits) (runner.Outcome, error) {
	if p.isGiven {
		return runner.Outcome{Response: engines.Response{Status: engines.OK, Output: p.output}}, nil
	}
	engine := b.Engine
	if p.release != "" && b.tools != nil {
		var err error
		if engine, err = b.tools.release(ctx, p.release); err != nil {
			return runner.Outcome{Skipped: "asks for " + p.release + ", which cannot be installed"}, ctx.Err()
		}
	}
	outcome, err := r.ExecuteWithin(ctx, engine, b.withFlags(ctx, p), limits)
	switch {
	case outcome.Status == engines.Unsupported:
		outcome.Skipped = engine.Info().Name + ": " + outcome.Error
	case failure.IsOffline(outcome.Error): // no reference showed it
		outcome.Skipped = "needs the network with " + engine.Info().Name
	}
	return outcome, err
}

// withFlags returns a part's input as the product builds it.
func (b Builder) withFlags(ctx context.Context, p part) cases.Input {
	o := &p.Options
	if b.Unrestricted && !p.ownFlags && o.LoadRestrictor == "" {
		o.LoadRestrictor = cases.Unrestricted
	}
	switch {
	case !o.Helm:
	case b.Product.Flux() != "" && p.helmImplied:
		o.Helm, o.HelmMajor, o.HelmKubeVersion, o.HelmAPIVersions = false, 0, "", nil
	case b.Product.Helm() != "" && b.tools != nil && o.HelmMajor == 0:
		o.HelmMajor, _ = strconv.Atoi(semver.Major(b.Product.Helm())[1:]) // the table's versions are valid
		o.HelmVersion = b.tools.helm(ctx, b.Product)
	}
	return p.Input
}

// BuildsEasily reports whether some work is done within a small part of each limit. If it does, an
// engine that reaches a limit on it hangs, and is not merely slow.
func (b Builder) BuildsEasily(ctx context.Context, r *runner.Runner, work Work) (bool, error) {
	limits := r.Limits()
	limits.Time /= hangFactor
	limits.Output /= hangFactor
	limits.Memory /= 4 // even the smallest build may need a twentieth of this one
	outcome, err := b.render(ctx, r, work, limits)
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
