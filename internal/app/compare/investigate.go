package compare

import (
	"cmp"
	"context"
	"errors"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
	"github.com/kustcheck/kustcheck/internal/triage/reduce"
)

// Bisect finds the first of the engines between the two compared that shows a finding. It asks for
// that finding's cause alone, since its example may change in other ways at other releases.
func (c *Comparison) Bisect(ctx context.Context, f *Finding, between []engines.Engine) error {
	w, _ := c.sidesOf(f.example).works()
	f.LastRelease, f.FirstRelease = c.From.Engine.Info().Name, c.To.Engine.Info().Name
	for _, engine := range between {
		builder := c.From
		builder.Engine = engine
		v, err := c.judge(ctx, both(w.from), builder, c.Rules)
		if err != nil {
			return err
		}
		if v.shows(f.keys[0]) || f.Status == Broken && v.status == Broken && failure.Same(v.failure, c.verdicts[f.example].failure) {
			f.FirstRelease = engine.Info().Name
			break
		}
		if v.status != Skipped {
			f.LastRelease = engine.Info().Name
		}
	}
	return nil
}

// errNotReducible is for a finding that no single build by kustomize shows.
var errNotReducible = errors.New("it takes the work of a controller")

// Reduce gives a finding a small reproduction, unless it cannot do without the value of a Secret.
func (c *Comparison) Reduce(ctx context.Context, f *Finding) error {
	work, whole, isBuild := c.soleBuild(f.example)
	keeps := func(ctx context.Context, input cases.Input) (bool, error) {
		v, err := c.judge(ctx, both(work.With(input).Unfinished()), c.To, c.Rules)
		return v.status == f.Status && v.shows(f.keys[0]), err
	}
	if !isBuild {
		return errNotReducible
	}
	if shows, err := keeps(ctx, whole); !shows && f.example.Deployment != nil {
		return cmp.Or(err, errNotReducible)
	}
	known := secrets.Find(nil)
	var input cases.Input
	var err error
	found := true
	if c.ShowSecrets {
		input, err = reduce.Input(ctx, whole, keeps)
	} else {
		if known, err = c.secretsOf(ctx, whole); err != nil {
			return err
		}
		input, found, err = reduce.WithoutSecrets(ctx, whole, known, keeps)
	}
	if err != nil || !found {
		return err
	}
	if c.From.Unrestricted && input.Options.LoadRestrictor == "" {
		input.Options.LoadRestrictor = cases.Unrestricted
	}
	// The case expects what the first engine renders or, if that failed, what the second does.
	reproduction := cases.Case{Title: f.Title, Basis: cases.Observed, Input: input, Expect: cases.Expect{NoCrash: true}}
	for _, side := range []repo.Builder{c.To, c.From} {
		outcome, err := side.Build(ctx, c.Runner, input)
		if err != nil || known.Leaks(input.Files, outcome.Output) {
			return err
		}
		if outcome.Status == engines.OK {
			pin.Expect(&reproduction, outcome.Response)
		}
	}
	data, err := reproduction.Format()
	f.Reproduction = string(data)
	return err
}

// secretsOf finds the Secrets of an input, those that only a rendering shows included.
func (c *Comparison) secretsOf(ctx context.Context, input cases.Input) (*secrets.Known, error) {
	before, err := c.From.Build(ctx, c.Runner, input)
	if err != nil {
		return nil, err
	}
	after, err := c.To.Build(ctx, c.Runner, input)
	return secrets.Find(input.Files, before.Output, after.Output), err
}
