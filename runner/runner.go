// Package runner runs cases on engines, each in a private directory and under limits, and judges
// what they did.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
)

// The default limits of one operation.
const (
	// DefaultTimeout is five times what the slowest kubectl needs to load its schema.
	DefaultTimeout = 10 * time.Second
	// memoryLimit lets Go's own 1 GB stack limit, which names the cause, strike first.
	memoryLimit = 3 << 30
	outputLimit = 128 << 20
)

// Runner holds the settings of a run. The zero value is ready to use, and caches nothing.
type Runner struct {
	// Jobs is how many operations run at once; by default, one for each core.
	Jobs int
	// Timeout limits each operation. By default it is the case's own, or DefaultTimeout.
	Timeout time.Duration
	// CacheDir keeps the responses of hermetic engines. A cache that cannot be used is passed over.
	CacheDir string
	// AllowRemote runs inputs that fetch from the network or read outside their own files.
	AllowRemote bool
	// AllowExec runs inputs that turn on plugins, which can run any program.
	AllowExec bool
	// Progress is called after each operation of Run or Each, one call at a time.
	Progress func(done, total int)
	// Observe is called with each operation of Execute and ExecuteWithin, perhaps concurrently.
	Observe func(cases.Input, Outcome)

	helm helmFinder
	git  gitProgram
}

// Run judges every case on every engine. Results are ordered as the cases, then as the engines.
func (r *Runner) Run(ctx context.Context, corpus []*cases.Case, list []engines.Engine) ([]Result, error) {
	results := make([]Result, len(corpus)*len(list))
	err := r.Each(ctx, len(results), func(ctx context.Context, i int) (err error) {
		// Engine by engine, so that one release's pages and workers stay warm.
		c, e := i%len(corpus), i/len(corpus)
		results[c*len(list)+e], err = r.RunCase(ctx, corpus[c], list[e])
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// RunCase judges one case on one engine.
func (r *Runner) RunCase(ctx context.Context, c *cases.Case, engine engines.Engine) (Result, error) {
	if c.Target != "" {
		return Result{}, fmt.Errorf("%s: the case names a target and holds no input; `kustcheck test --cases` runs it", c.Path)
	}
	limits := r.Limits()
	limits.Time = cmp.Or(r.Timeout, c.Timeout, DefaultTimeout)
	needsWarnings := c.Expect.Warning != "" || c.Expect.NoWarnings
	j := job{Input: c.WithDefaults(), limits: limits, needsWarnings: needsWarnings}
	outcome, err := r.execute(ctx, engine, j)
	if err != nil && c.Options.Served != nil {
		return Result{}, fmt.Errorf("%s: %w", c.Path, err)
	}
	if err != nil {
		return Result{}, err
	}
	result := Judge(c, engine.Info(), outcome)
	if c.Twin != nil && result.Verdict == Pass && outcome.Status == engines.Failed {
		return r.judgeTwin(ctx, c, engine, j, result)
	}
	return result, nil
}

// Execute performs one operation, without judging it.
func (r *Runner) Execute(ctx context.Context, engine engines.Engine, input cases.Input) (Outcome, error) {
	return r.ExecuteWithin(ctx, engine, input, r.Limits())
}

// ExecuteWithin is Execute under other limits than the Runner's.
func (r *Runner) ExecuteWithin(ctx context.Context, engine engines.Engine, input cases.Input, limits engines.Limits) (Outcome, error) {
	outcome, err := r.execute(ctx, engine, job{Input: input.WithDefaults(), limits: limits})
	if err == nil && r.Observe != nil {
		r.Observe(input, outcome)
	}
	return outcome, err
}

// Limits returns the limits of an operation that has no time limit of its own.
func (r *Runner) Limits() engines.Limits {
	return engines.Limits{Time: cmp.Or(r.Timeout, DefaultTimeout), Memory: memoryLimit, Output: outputLimit}
}

// Each calls work for 0 to n-1, Jobs at a time, and stops at the first error.
func (r *Runner) Each(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(r.Jobs, 0), runtime.GOMAXPROCS(0)))
	var mu sync.Mutex
	done := 0
	for i := 0; i < n && groupCtx.Err() == nil; i++ {
		group.Go(func() error {
			err := work(groupCtx, i)
			mu.Lock()
			defer mu.Unlock()
			done++
			if err == nil && r.Progress != nil {
				r.Progress(done, n)
			}
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
