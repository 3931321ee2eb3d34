// Package reduce does the work of `reduce`: it finds what is wrong with an input, and has the reducer
// shrink the input for as long as that stays so.
package reduce

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
	"github.com/kustcheck/kustcheck/internal/triage/reduce"
)

// Job is one reduction.
type Job struct {
	corpus.Subject
	job.Execution
	// Engine is the one whose failure is kept. Without it, the difference between From and To is.
	Engine, From, To string
	// Match is a regular expression for the output, the error or the difference to keep.
	Match string
}

// Run returns the reduced case. If the job is stopped early, that holds the smallest input so far.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	match, err := regexp.Compile(j.Match)
	if err != nil {
		return job.Result{}, fmt.Errorf("--match: %w", err)
	}
	whole, source, err := j.Load()
	if err != nil {
		return job.Result{}, err
	}
	j.NoCache = true // hundreds of inputs that nobody builds again
	limitGiven := j.Timeout != 0
	if source == nil {
		j.Timeout = cmp.Or(j.Timeout, repo.DefaultTimeout)
	}
	harness := j.Start(console)
	defer harness.Close()
	if source != nil {
		harness.Observe = nil // a case is public
	}
	list, err := j.open(ctx, harness, whole)
	if err != nil {
		return job.Result{}, err
	}
	whole.Options.LoadRestrictor = corpus.RestrictorFor(whole, list)
	fault, err := observe(ctx, harness.Runner, list, whole, match)
	if err != nil {
		return job.Result{}, fmt.Errorf("%s: %w", j.Name, err)
	}
	harness.Observe = nil // the Secrets of the inputs that follow hold placeholders
	if fault.ranAway() && !limitGiven {
		harness.Timeout = pin.HangTimeout / 2
	}
	keeps := func(ctx context.Context, candidate cases.Input) (bool, error) {
		kept, err := fault.keeps(ctx, candidate)
		if kept {
			console.Status("down to " + size(candidate))
		}
		return kept, err
	}
	started := time.Now()
	var stopped error
	if j.ShowSecrets || source != nil {
		console.Logf("keeping: %s", fault)
		_, stopped = reduce.Input(ctx, whole, keeps)
	} else {
		known := secrets.Find(whole.Files, fault.outputs()...)
		console.Secrets.Learn(known)
		console.Logf("keeping: %s", fault.redacted(known))
		var found bool
		_, found, stopped = reduce.WithoutSecrets(ctx, whole, known, keeps)
		if !found || fault.leaks(known) {
			console.ClearStatus()
			const needed = "the fault goes away without the values of its Secrets; --show-secrets puts them in the case"
			return job.Result{}, cmp.Or(stopped, fmt.Errorf("%s: %s", j.Name, needed))
		}
		fault.sign.words = known.Hide(fault.sign.words) // --match may spell a value
	}
	console.ClearStatus()
	data, err := fault.asCase().Format()
	note := fmt.Sprintf("reduced %s to %s in %s", size(whole), size(fault.input), time.Since(started).Round(100*time.Millisecond))
	return job.Result{Data: data, Notes: []string{note}, Reason: stopped}, err
}

func (j Job) open(ctx context.Context, harness *job.Harness, input cases.Input) ([]engines.Engine, error) {
	open := harness.Open
	if input.WithDefaults().Operation == cases.Build {
		open = harness.OpenToBuild
	}
	if j.Engine != "" {
		return open(ctx, j.Engine)
	}
	list, err := open(ctx, j.From, j.To)
	if len(list) == 1 {
		return nil, errors.New("--from and --to are the same engine")
	}
	return list, err
}

func size(in cases.Input) string {
	lines := 0
	for _, f := range in.Files {
		lines += bytes.Count(f.Data, []byte("\n"))
	}
	return text.Count(len(in.Files), "file") + " and " + text.Count(lines, "line")
}
