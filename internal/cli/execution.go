package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/runner"
)

// execution is the flags of a command that runs engines.
type execution struct {
	jobs                   int
	timeout                time.Duration
	noCache, fast          bool
	allowRemote, allowExec bool
}

func (e *execution) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVarP(&e.jobs, "jobs", "j", 0, "builds to run at once (default: one for each core)")
	flags.DurationVar(&e.timeout, "timeout", 0, fmt.Sprintf("time limit of each build, not counting waits for a core (default %s)", runner.DefaultTimeout))
	flags.BoolVar(&e.noCache, "no-cache", false, "run every build again, and cache nothing")
	flags.BoolVar(&e.allowRemote, "allow-remote", false, "run builds that use the network or read outside their own files")
	flags.BoolVar(&e.allowExec, "allow-exec", false, "run builds that turn on plugins, which can run any program")
}

// runner returns a runner that shows its progress.
func (e *execution) runner() (*runner.Runner, error) {
	if e.jobs < 0 || e.timeout < 0 {
		return nil, errors.New("--jobs and --timeout cannot be negative")
	}
	r := &runner.Runner{Jobs: e.jobs, Timeout: e.timeout, AllowRemote: e.allowRemote, AllowExec: e.allowExec, Progress: newStatusLine().bar}
	if !e.noCache {
		r.CacheDir, _ = install.CacheDir() // with no home directory, nothing is cached
	}
	return r, nil
}

// open opens the engines that specs name, each once. The caller passes them to engines.Close.
func (e *execution) open(ctx context.Context, specs ...string) ([]engines.Engine, error) {
	var list []engines.Engine
	var seen []string
	for _, spec := range specs {
		if slices.Contains(seen, engines.Describe(spec).Name) {
			continue
		}
		seen = append(seen, engines.Describe(spec).Name)
		engine, err := engines.Opener{Log: os.Stderr, Workers: e.fast}.Open(ctx, spec)
		if err == nil {
			if name := engine.Info().Name; slices.ContainsFunc(list, func(other engines.Engine) bool { return other.Info().Name == name }) {
				err = fmt.Errorf("two engines are named %q", name)
			}
			list = append(list, engine)
		}
		if err != nil {
			engines.Close(list...)
			return nil, err
		}
	}
	return list, nil
}

func infos(list []engines.Engine) []engines.Info {
	described := make([]engines.Info, len(list))
	for i, engine := range list {
		described[i] = engine.Info()
	}
	return described
}

// expandReleases replaces the word "releases" with every release in the built-in matrix.
func expandReleases(specs []string) []string {
	var expanded []string
	for _, spec := range specs {
		if spec == "releases" {
			expanded = append(expanded, engines.Releases()...)
		} else {
			expanded = append(expanded, spec)
		}
	}
	return expanded
}
