// Package bisect does the work of `bisect`: it finds every release at which a build's behaviour changes.
package bisect

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/install"
)

// Job is one bisection.
type Job struct {
	corpus.Subject
	job.Execution
	From, To string
	// Between replaces the releases of the built-in matrix.
	Between []string
}

// Run fails if anything changes.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	if len(j.Between) == 0 && (j.From == "" || j.To == "") {
		return job.Result{}, errors.New("give --from and --to, or the engines to try with --engine; see `kustcheck bisect --help`")
	}
	input, source, err := j.Load()
	if err != nil {
		return job.Result{}, err
	}
	if source != nil {
		j.Timeout = cmp.Or(j.Timeout, source.Timeout)
	}
	harness := j.Start(console)
	defer harness.Close()
	between := j.inOrder(j.Between)
	if len(j.Between) == 0 {
		between = slices.DeleteFunc(j.inOrder(j.matrix()), func(spec string) bool { return !canInstall(ctx, console, spec) })
	}
	specs := slices.DeleteFunc(slices.Concat([]string{j.From}, between, []string{j.To}), func(spec string) bool { return spec == "" })
	list, err := harness.Open(ctx, specs...)
	if err != nil {
		return job.Result{}, err
	}
	if len(list) < 2 {
		return job.Result{}, errors.New("there is nothing to bisect: give two different engines")
	}
	changes, err := harness.Bisect(ctx, input, list)
	return job.Result{Report: j.newReport(input, source, list, changes), Failed: len(changes) > 0}, err
}

// matrix returns the releases of the built-in matrix: those of one tool, if both ends are.
func (j Job) matrix() []string {
	isKubectl := func(spec string) bool { return strings.HasPrefix(spec, install.Kubectl+"@") }
	return slices.DeleteFunc(engines.Releases(), func(name string) bool {
		return isKubectl(name) != isKubectl(j.From) && isKubectl(name) != isKubectl(j.To)
	})
}

// inOrder sorts releases from the first end to the last, and drops those beyond the ends. A list that
// holds any other engine has no order but the user's.
func (j Job) inOrder(specs []string) []string {
	if slices.ContainsFunc(specs, func(spec string) bool { return engines.Describe(spec).KustomizeVersion == "" }) {
		return specs
	}
	ascending := func(a, b string) int { return engines.Compare(engines.Describe(a).Name, engines.Describe(b).Name) }
	order := ascending
	if j.From != "" && j.To != "" && ascending(j.From, j.To) > 0 {
		order = func(a, b string) int { return ascending(b, a) }
	}
	return slices.DeleteFunc(slices.SortedFunc(slices.Values(specs), order), func(spec string) bool {
		return j.From != "" && order(j.From, spec) >= 0 || j.To != "" && order(spec, j.To) >= 0
	})
}

// canInstall lets a bisection go on without a release that the user did not name.
func canInstall(ctx context.Context, console *job.Console, spec string) bool {
	release, err := install.ParseRelease(spec)
	if err == nil {
		_, err = install.Installer{Log: console.Stderr}.Release(ctx, release)
	}
	if err != nil && ctx.Err() == nil {
		console.Logf("leaving out %s: %v", spec, err)
	}
	return err == nil
}
