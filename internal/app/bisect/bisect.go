// Package bisect does the work of `bisect`: it finds every release at which a build's behaviour changes.
package bisect

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

// Job is one bisection.
type Job struct {
	corpus.Subject
	job.Execution
	From, To string
	// Between replaces the releases of the built-in matrix.
	Between []string
	// Narrow looks for each change among all the releases that have been published.
	Narrow bool
}

// Run fails if anything changes, or if too little was built to tell.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	if len(j.Between) == 0 && (j.From == "" || j.To == "") {
		return job.Result{}, errors.New("give --from and --to, or the engines to try with --engine; see `kustcheck bisect --help`")
	}
	s, err := j.load()
	if err != nil {
		return job.Result{}, err
	}
	if s.source != nil {
		j.Timeout = cmp.Or(j.Timeout, s.source.Timeout)
	} else {
		j.Timeout = cmp.Or(j.Timeout, repo.DefaultTimeout)
	}
	harness := j.Start(console)
	defer harness.Close()
	builders, warnings, err := j.open(ctx, harness, s.input)
	if err != nil {
		return job.Result{}, err
	}
	if len(builders) < 2 {
		return job.Result{}, errors.New("there is nothing to bisect: give two different engines")
	}
	outcomes, err := s.buildAll(ctx, harness.Runner, builders)
	if err != nil {
		return job.Result{}, err
	}
	n := narrowing{harness: harness, subject: s, builders: builders, outcomes: outcomes, unrestricted: describe(j.From).Unrestricted}
	if j.Narrow {
		if err := n.run(ctx, j.planned()); err != nil {
			return job.Result{}, err
		}
	}
	infos := make([]engines.Info, len(n.builders))
	for i, b := range n.builders {
		infos[i] = b.Engine.Info()
	}
	report := j.newReport(s, infos, n.outcomes)
	if j.Narrow {
		for i, change := range report.Changes {
			report.Changes[i].Precision = n.precisionOf(ctx, change)
		}
	}
	report.Warnings = slices.Concat(s.warnings, warnings, n.warnings)
	return job.Result{Report: report, Failed: !report.OK}, nil
}

// planned lists the releases of the matrix that open tries to install.
func (j Job) planned() []string {
	if len(j.Between) > 0 {
		return nil
	}
	return between(describe(j.From), describe(j.To))
}

func (j Job) load() (subject, error) {
	input, source, err := j.Load()
	if err != nil || source != nil {
		return subject{input: input, source: source}, err
	}
	specs := append([]string{j.From, j.To}, j.Between...)
	return j.openDirectory(slices.ContainsFunc(specs, func(spec string) bool { return describe(spec).Unrestricted }))
}

// open returns the engines in order. The matrix's releases build as the first end does: after Flux,
// without the load restrictor.
func (j Job) open(ctx context.Context, harness *job.Harness, input cases.Input) (builders []repo.Builder, warnings []string, err error) {
	from, to := describe(j.From), describe(j.To)
	specs := slices.Concat([]string{j.From}, inOrder(from, to, j.Between), []string{j.To})
	specs = slices.DeleteFunc(specs, func(spec string) bool { return spec == "" })
	open := harness.OpenToBuild
	if input.WithDefaults().Operation != cases.Build {
		open = harness.Open
	}
	named, err := open(ctx, specs...)
	if err != nil {
		return nil, nil, err
	}
	for _, engine := range named {
		builders = append(builders, repo.Builder{Engine: engine})
	}
	if len(j.Between) > 0 || len(named) < 2 {
		return builders, nil, nil
	}
	releases, warnings := OpenBetween(ctx, harness, from, to)
	for _, release := range releases {
		builders = slices.Insert(builders, len(builders)-1, repo.Builder{Engine: release, Unrestricted: from.Unrestricted})
	}
	return builders, warnings, ctx.Err()
}
