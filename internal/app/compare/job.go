package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/bisect"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

// Job is the work of `compare`.
type Job struct {
	repo.Job
	// From and To default to the engines in the repository's settings.
	From, To string
	// Bisect adds to each finding the first release that shows it, and Reduce a small reproduction.
	Bisect, Reduce bool
	// FailOn is golden.Change, where every finding fails the run, or golden.Regression.
	FailOn golden.Effect
}

// Run fails on a finding that matters as much as FailOn, or if too little was verified.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	j.FailOn = cmp.Or(j.FailOn, golden.Change)
	if j.FailOn != golden.Regression && j.FailOn != golden.Change {
		return job.Result{}, fmt.Errorf("--fail-on: compare takes regression or change, not %q", j.FailOn)
	}
	harness := j.Start(console)
	defer harness.Close()
	c, err := j.prepare(ctx, console, harness)
	if err != nil {
		return job.Result{}, err
	}
	from, to := c.From.Engine.Info(), c.To.Engine.Info()
	if from == to && c.From.Unrestricted == c.To.Unrestricted {
		console.Logf("warning: both sides are %s", to.Name)
	}
	result, err := c.Run(ctx)
	if err == nil && len(result.Findings) > 0 {
		err = j.investigate(ctx, console, harness, c, result)
	}
	if err != nil {
		return job.Result{}, err
	}
	report := j.newReport(from, to, *result)
	return job.Result{Report: report, Failed: !report.OK}, nil
}

func (j Job) prepare(ctx context.Context, console *job.Console, harness *job.Harness) (*Comparison, error) {
	settings, err := j.ReadSettings(console)
	if err != nil {
		return nil, err
	}
	from, err := settings.ChooseEngine(j.From, "from", settings.Engines.From)
	if err != nil {
		return nil, err
	}
	to, err := settings.ChooseEngine(j.To, "to", settings.Engines.To)
	if err != nil {
		return nil, err
	}
	if from.Engine == "" || to.Engine == "" {
		return nil, errors.New("name two engines, with --from and --to or under engines in " + repo.ConfigName)
	}
	found, sides, err := settings.Open(ctx, harness, "", from, to)
	if err != nil {
		return nil, err
	}
	return &Comparison{
		Repo: found, From: sides[0], To: sides[1], Runner: harness.Runner, Rules: settings.Rules, ShowSecrets: j.ShowSecrets,
	}, nil
}

// investigate adds to the findings their cases, and whatever else was asked for.
func (j Job) investigate(ctx context.Context, console *job.Console, harness *job.Harness, c *Comparison, result *Result) error {
	findings := result.Findings
	err := c.Explain(ctx, findings, builtinCases())
	if err != nil || !j.Bisect && !j.Reduce {
		return err
	}
	var between []engines.Engine
	from, to := c.From.Engine.Info(), c.To.Engine.Info()
	switch {
	case !j.Bisect:
	case from.KustomizeVersion == "" || to.KustomizeVersion == "":
		result.Warnings = append(result.Warnings, "--bisect tries no release in between, since an engine does not say which kustomize it holds")
	default:
		var warnings []string
		between, warnings = bisect.OpenBetween(ctx, harness, from, to)
		result.Warnings = append(result.Warnings, warnings...)
	}
	return harness.Each(ctx, len(findings), func(ctx context.Context, i int) (err error) {
		f := findings[i]
		if j.Bisect {
			err = c.Bisect(ctx, f, between)
		}
		if j.Reduce && err == nil {
			err = c.Reduce(ctx, f)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Example, err)
		}
		if j.Reduce && f.Reproduction == "" {
			console.Logf("finding %d has no reproduction without the value of a Secret; --show-secrets gives one", i+1)
		}
		return nil
	})
}

// builtinCases are compiled in, so they change only with this executable.
func builtinCases() KnownCases {
	known := KnownCases{Load: corpus.Embedded}
	path, _ := os.Executable()
	if info, err := os.Stat(path); err == nil {
		known.ID = fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano())
	}
	return known
}
