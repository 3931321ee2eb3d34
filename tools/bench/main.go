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
	checkout  = flag.String("checkout", "", "time this source checkout of kustomize, instead of a release")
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
// out the cases that run away, which would time only the limit, those that need helm, which would
// time helm, and those that a bare kustomize build cannot run, or would take to the network.
// It returns the loop's arguments, a build a line.
func prepare(dir string) (loop string, count int, err error) {
	builtin, err := corpus.Embedded()
	if err != nil {
		return "", 0, err
	}
	files := tree.Tree{}
	for _, c := range builtin.Cases {
		record := builtin.Store[c.ID].Records[release.String()]
		if record.NotRun || record.Verdict == runner.Timeout || c.Timeout != 0 || c.Options.Helm || c.OptionalPart() != "" {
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

// subject returns the engine to time, as kustcheck spells it, and its binary for the loop.
func subject(ctx context.Context, dir string) (engine, binary string, err error) {
	if *checkout == "" {
		program, err := install.Installer{Log: os.Stderr}.Release(ctx, release)
		return release.String(), program.Path, err
	}
	sources, err := install.FindCheckout(*checkout)
	if err != nil {
		return "", "", err
	}
	binary, err = sources.Build(ctx, dir)
	return "checkout=" + *checkout, binary, err
}

// cost is the time that a command took, and the CPU time that it and its children used.
type cost struct{ wall, cpu time.Duration }

// measure runs a command, which may exit with 0 or the code tolerated.
func measure(cmd *exec.Cmd, tolerated int) (cost, error) {
	started := time.Now()
	err := cmd.Run()
	if err != nil && cmd.ProcessState.ExitCode() != tolerated {
		return cost{}, fmt.Errorf("%s: %w", cmd, err)
	}
	return cost{wall: time.Since(started), cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, nil
}

func median(costs []cost) cost {
	var walls, cpus []time.Duration
	for _, c := range costs {
		walls, cpus = append(walls, c.wall), append(cpus, c.cpu)
	}
	slices.Sort(walls)
	slices.Sort(cpus)
	return cost{wall: walls[len(costs)/2], cpu: cpus[len(costs)/2]}
}

func bench(ctx context.Context, dir string) error {
	engine, binary, err := subject(ctx, dir)
	if err != nil {
		return err
	}
	loop, count, err := prepare(dir)
	if err != nil {
		return err
	}
	cores := strconv.Itoa(runtime.GOMAXPROCS(0))
	run := func(flags ...string) (cost, error) {
		cmd := exec.CommandContext(ctx, *kustcheck, append([]string{
			"run", "--engine", engine, "--jobs", cores,
			"--cases", filepath.Join(dir, "cases"), "--golden", filepath.Join(dir, "golden"),
		}, flags...)...)
		var output strings.Builder
		cmd.Stdout, cmd.Stderr = &output, &output
		spent, err := measure(cmd, 0)
		if err != nil {
			err = fmt.Errorf("%w\n%s", err, &output)
		}
		return spent, err
	}
	// This records goldens from the binary, which every timed run must then match, fills the cache,
	// and builds the worker.
	for _, flag := range []string{"--update", "--fast"} {
		if _, err := run(flag); err != nil {
			return err
		}
	}
	contenders := []struct {
		name string
		run  func() (cost, error)
	}{
		{name: "xargs -P " + cores + " kustomize build", run: func() (cost, error) {
			xargs := exec.CommandContext(ctx, "xargs", "-P", cores, "-L", "1", binary, "build")
			xargs.Stdin = strings.NewReader(loop)
			const someBuildsFailed = 123 // as some cases should
			return measure(xargs, someBuildsFailed)
		}},
		{name: "run --no-cache", run: func() (cost, error) { return run("--no-cache") }},
		{name: "run --fast --no-cache", run: func() (cost, error) { return run("--fast", "--no-cache") }},
		{name: "run, cached", run: func() (cost, error) { return run() }},
	}
	costs := make([][]cost, len(contenders))
	for range *rounds { // in turns, so that a change in the machine's load falls on all alike
		for i, contender := range contenders {
			spent, err := contender.run()
			if err != nil {
				return err
			}
			costs[i] = append(costs[i], spent)
		}
	}
	fmt.Printf("%d cases on %s, %s cores, median of %d\n", count, engine, cores, *rounds)
	base := median(costs[0]).wall.Seconds()
	for i, contender := range contenders {
		typical := median(costs[i])
		wall := typical.wall.Seconds()
		fmt.Printf("%-30s %6.2f s  %6.2f s of CPU  %5.2f of the loop's time  %5.1f times as fast\n",
			contender.name, wall, typical.cpu.Seconds(), wall/base, base/wall)
	}
	return nil
}
