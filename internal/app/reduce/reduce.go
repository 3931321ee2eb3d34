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
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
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
	harness := j.Start(console)
	defer harness.Close()
	list, err := j.open(ctx, harness)
	if err != nil {
		return job.Result{}, err
	}
	fault, err := observe(ctx, harness.Runner, list, whole, match)
	if err != nil {
		return job.Result{}, fmt.Errorf("%s: %w", j.Name, err)
	}
	console.Logf("keeping: %s", fault)
	input := whole
	if !j.ShowSecrets && source == nil {
		// Before the reduction, which may remove whatever shows a value to be secret.
		input.Files = secrets.Redact(input.Files)
		if kept, err := fault.keeps(ctx, input); !kept {
			const needed = "the fault goes away without the values of its Secrets; --show-secrets puts them in the case"
			return job.Result{}, cmp.Or(err, fmt.Errorf("%s: %s", j.Name, needed))
		}
	}
	started := time.Now()
	small, stopped := reduce.Input(ctx, input, func(ctx context.Context, candidate cases.Input) (bool, error) {
		kept, err := fault.keeps(ctx, candidate)
		if kept {
			console.Status("down to " + size(candidate))
		}
		return kept, err
	})
	console.ClearStatus()
	data, err := fault.asCase().Format()
	note := fmt.Sprintf("reduced %s to %s in %s", size(whole), size(small), time.Since(started).Round(100*time.Millisecond))
	return job.Result{Data: data, Notes: []string{note}, Reason: stopped}, err
}

func (j Job) open(ctx context.Context, harness *job.Harness) ([]engines.Engine, error) {
	if j.Engine != "" {
		return harness.Open(ctx, j.Engine)
	}
	list, err := harness.Open(ctx, j.From, j.To)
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
