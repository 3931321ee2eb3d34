// Command bench times kustcheck beside what people use without it: kustomize build under xargs -P,
// on the same cases and cores. `make bench` runs it, and docs/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/runner"
)

var (
	kustcheck = flag.String("kustcheck", "bin/kustcheck", "the binary to time")
	rounds    = flag.Int("rounds", 3, "runs of each command; the median counts")
	release   = install.Release{Tool: install.Kustomize, Version: stock.LinkedVersion}
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	dir, err := os.MkdirTemp("", "kustcheck-bench-")
	if err == nil {
		err = errors.Join(bench(context.Background(), dir), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// prepare writes each case twice: as a file for kustcheck, and as a directory for the loop. It leaves
// out the cases that run away, which would time only the limit, and those that need helm, which
// would time helm. It returns the loop's arguments, a build a line.
func prepare(dir string) (loop string, count int, err error) {
	builtin, err := corpus.Embedded()
	if err != nil {
		return "", 0, err
	}
	files := tree.Tree{}
	for _, c := range builtin.Cases {
		record := builtin.Store[c.ID].Records[release.String()]
		if record.NotRun || record.Verdict == runner.Timeout || c.Timeout != 0 || c.Options.Helm {
			continue
		}
		root := filepath.Join(dir, "trees", c.ID)
		if err := errors.Join(os.MkdirAll(root, 0o777), c.Files.Write(root)); err != nil {
			return "", 0, err
		}
		content, err := c.Format()
		if err != nil {
			return "", 0, err
		}
		files["cases/"+c.ID+cases.Extension] = tree.File{Data: content}
		if c.Options.LoadRestrictor == cases.Unrestricted {
			loop += "--load-restrictor=LoadRestrictionsNone "
		}
		loop += `"` + filepath.Join(root, c.Dir) + "\"\n"
	}
	return loop, len(files), files.Write(dir)
}

func bench(ctx context.Context, dir string) error {
	stockBinary, err := install.Installer{Log: os.Stderr}.Release(ctx, release)
	if err != nil {
		return err
	}
	loop, count, err := prepare(dir)
	if err != nil {
		return err
	}
	cores := strconv.Itoa(runtime.GOMAXPROCS(0))
	run := func(flags ...string) error {
		args := append([]string{
			"run", "--engine", release.String(), "--jobs", cores,
			"--cases", filepath.Join(dir, "cases"), "--golden", filepath.Join(dir, "golden"),
		}, flags...)
		if output, err := exec.CommandContext(ctx, *kustcheck, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("kustcheck %s: %w\n%s", strings.Join(args, " "), err, output)
		}
		return nil
	}
	// This records goldens from the binary, which every timed run must then match, fills the cache,
	// and builds the worker.
	if err := errors.Join(run("--update"), run("--fast")); err != nil {
		return err
	}
	contenders := []struct {
		name string
		run  func() error
	}{
		{name: "xargs -P " + cores + " kustomize build", run: func() error {
			xargs := exec.CommandContext(ctx, "xargs", "-P", cores, "-L", "1", stockBinary.Path, "build")
			xargs.Stdin = strings.NewReader(loop)
			const someBuildsFailed = 123 // as some cases should
			if err := xargs.Run(); err != nil && xargs.ProcessState.ExitCode() != someBuildsFailed {
				return err
			}
			return nil
		}},
		{name: "run --no-cache", run: func() error { return run("--no-cache") }},
		{name: "run --fast --no-cache", run: func() error { return run("--fast", "--no-cache") }},
		{name: "run, cached", run: func() error { return run() }},
	}
	times := make([][]time.Duration, len(contenders))
	for range *rounds { // in turns, so that a change in the machine's load falls on all alike
		for i, contender := range contenders {
			started := time.Now()
			if err := contender.run(); err != nil {
				return err
			}
			times[i] = append(times[i], time.Since(started))
		}
	}
	fmt.Printf("%d cases on %s, %s cores, median of %d\n", count, release, cores, *rounds)
	median := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[*rounds/2].Seconds() }
	for i, contender := range contenders {
		fmt.Printf("%-30s %6.2f s  %5.2f of the loop's time  %5.1f times as fast\n",
			contender.name, median(i), median(i)/median(0), median(0)/median(i))
	}
	return nil
}
