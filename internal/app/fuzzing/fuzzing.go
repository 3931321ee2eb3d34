// Package fuzzing does the work of `fuzz`: it sets package fuzz up, and saves what that finds.
package fuzzing

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
)

// Job is one fuzzing run.
type Job struct {
	// Config holds the limits, the seed, the oracles and the corpus directory. Run fills in the rest.
	Config fuzz.Config
	// Engines default to library.
	Engines []string
	// Source holds the cases that are seeds and known faults. KnownDirs hold more known faults.
	corpus.Source
	KnownDirs []string
	// Out is the directory for findings.
	Out string
	// Replay is a recipe. If it is set, the job only returns that input as a case.
	Replay                   string
	Fresh, NoSeeds, NoBisect bool

	warnings []string
}

// Run fails on a finding that no known case shows.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	config := &j.Config
	if config.Time < 0 || config.Inputs < 0 || config.Jobs < 0 || config.Time == 0 && config.Inputs == 0 {
		return job.Result{}, errors.New("--time, --inputs and --jobs must be positive")
	}
	if err := j.loadCases(); err != nil {
		return job.Result{}, err
	}
	if j.Replay != "" {
		return j.replay()
	}
	if err := atomicfile.Check(filepath.Join(j.Out, "finding"+cases.Extension)); err != nil {
		return job.Result{}, fmt.Errorf("--out: %w", err)
	}
	harness := job.Execution{}.Start(console)
	defer harness.Close()
	if err := j.openEngines(ctx, harness); err != nil {
		return job.Result{}, err
	}
	names := job.Names(config.Engines)
	if len(names) == 1 && slices.Contains(config.Oracles, "differential") {
		j.warnings = append(j.warnings, "the differential oracle was not asked, since it needs two engines")
	}
	if harness.CacheDir != "" && config.CorpusDir == "" && !j.Fresh {
		// What was kept from seeds must not reach a run without them.
		key := sha256.Sum256(fmt.Append(nil, names, j.NoSeeds, j.CasesDir))
		config.CorpusDir = filepath.Join(harness.CacheDir, "fuzz", fmt.Sprintf("%x", key[:6]))
	}

	var findings []savedFinding
	config.Log = console.Stderr
	config.Progress = func(stats fuzz.Stats) { console.Status(stats.String()) }
	config.Found = func(f fuzz.Finding) error {
		found := savedFinding{Finding: f, New: f.Known == "", File: filepath.Join(j.Out, f.Case.ID+cases.Extension)}
		findings = append(findings, found)
		if found.New {
			console.ClearStatus()
			console.Logf("new: %s", text.Head(f.Signature, 150))
		}
		data, err := f.Case.Format()
		if err != nil {
			return err
		}
		return atomicfile.Write(found.File, data)
	}
	console.Logf("fuzzing %s with seed %d", strings.Join(names, ", "), config.Seed)
	debug.SetGCPercent(400) // nearly all that the oracles allocate is garbage at once
	stats, err := fuzz.Run(ctx, *config)
	console.ClearStatus()
	report := newReport(names, config.Seed, stats, findings)
	report.Warnings = j.warnings
	return job.Result{Report: report, Failed: stats.New > 0}, err
}

func (j *Job) loadCases() error {
	loaded, err := j.Load()
	if err != nil {
		return err
	}
	j.Config.Known = loaded.Cases
	if !j.NoSeeds {
		j.Config.Seeds = loaded.Cases
	}
	j.warnings = j.Warnings(loaded, false)
	for _, c := range j.Config.Seeds {
		if j.CasesDir != "" && !fuzz.CanSeed(c) {
			j.warnings = append(j.warnings, c.Path+" is no seed: only small builds without helm, plugins or outside inputs are mutated")
		}
	}
	for _, dir := range j.KnownDirs {
		more, err := cases.Load(dir)
		if err != nil {
			return fmt.Errorf("--known: %w", err)
		}
		j.Config.Known = slices.Concat(j.Config.Known, more)
		j.warnings = append(j.warnings, corpus.Strays(dir)...)
	}
	return nil
}

func (j *Job) openEngines(ctx context.Context, harness *job.Harness) (err error) {
	if len(j.Engines) == 0 {
		j.Engines = []string{engines.Library}
	}
	j.Config.Engines, err = harness.OpenToBuild(ctx, j.Engines...)
	if err == nil {
		err = checkBuilds(ctx, harness, j.Config.Engines)
	}
	if err != nil || j.NoBisect {
		return err
	}
	// A finding is bisected over the kustomize releases that are installed. The run installs no others.
	var installed []string
	for _, release := range install.CachedReleases() {
		if release.Tool == install.Kustomize {
			installed = append(installed, release.String())
		}
	}
	slices.SortFunc(installed, engines.Compare)
	j.Config.Releases, err = harness.Open(ctx, installed...)
	return err
}

// checkBuilds refuses an engine that only diffs or sets, in which no search could find anything.
func checkBuilds(ctx context.Context, harness *job.Harness, list []engines.Engine) error {
	trivial := cases.Input{Files: tree.FromStrings(map[string]string{"kustomization.yaml": "configMapGenerator:\n- name: a\n"})}
	for _, engine := range list {
		outcome, err := harness.Execute(ctx, engine, trivial.WithDefaults())
		switch {
		case err != nil:
			return err
		case outcome.Status == engines.Unsupported:
			return fmt.Errorf("%s cannot be fuzzed: %s", engine.Info().Name, outcome.Error)
		}
	}
	return nil
}

func (j Job) replay() (job.Result, error) {
	input, err := fuzz.Replay(j.Replay, j.Config.Known)
	if err != nil {
		return job.Result{}, fmt.Errorf("--replay: %w", err)
	}
	replayed := pin.NewCase("The fuzzer's input "+j.Replay, input)
	replayed.Expect.NoCrash = true
	data, err := replayed.Format()
	return job.Result{Data: data}, err
}
