package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz"
	"github.com/kustcheck/kustcheck/internal/app/views"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
)

type fuzzCommand struct {
	corpusFlags
	output
	config                   fuzz.Config
	engineSpecs, knownDirs   []string
	out, replay              string
	fresh, noSeeds, noBisect bool
}

func newFuzzCommand() *cobra.Command {
	var c fuzzCommand
	cmd := &cobra.Command{
		Use:   "fuzz",
		Short: "Search for crashes, hangs and wrong output",
		Long: `Generate and mutate kustomize trees, and judge each build. Every finding is confirmed on the real
engine, reduced, and written to --out as a case. With several engines, each is compared with the first.

Exits 1 only for a finding that no case of the corpus shows. Ctrl-C keeps what was found.`,
		Example: `  kustcheck fuzz --engine kustomize@v5.8.2 --time 10m
  kustcheck fuzz --engine kustomize@v4.5.7 --engine kustomize@v5.8.2 --oracle differential
  kustcheck fuzz --replay 7.1042+7.5120`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("seed") {
				c.config.Seed = rand.Uint64N(1_000_000)
			}
			if c.config.Inputs > 0 && !cmd.Flags().Changed("time") {
				c.config.Time = 0
			}
			return c.run(cmd.Context())
		},
	}
	c.output.register(cmd)
	c.registerVerbose(cmd, "show the known findings in full too")
	flags := cmd.Flags()
	flags.StringArrayVarP(&c.engineSpecs, "engine", "e", nil, "fuzz this `engine`; repeatable (default: library)")
	flags.DurationVar(&c.config.Time, "time", time.Minute, "how long to go on")
	flags.IntVar(&c.config.Inputs, "inputs", 0, "stop after this many inputs")
	flags.Uint64Var(&c.config.Seed, "seed", 0, "the seed of every random choice (default: a random one)")
	flags.IntVarP(&c.config.Jobs, "jobs", "j", 0, "inputs to try at once (default: one more than there are cores)")
	flags.StringVar(&c.out, "out", "findings", "write each finding to this `directory`")
	flags.StringSliceVar(&c.config.Oracles, "oracle", nil, "use only these `oracles`: "+strings.Join(fuzz.Oracles(), ", "))
	flags.StringVar(&c.casesDir, "cases", "", "use the cases in this `directory` instead of the built-in corpus")
	flags.StringArrayVar(&c.knownDirs, "known", nil, "also take the faults of the cases in this `directory` as known; repeatable")
	flags.StringVar(&c.config.CorpusDir, "corpus", "", "keep inputs that reach new code in this `directory`, and resume from it (default: in the cache)")
	flags.BoolVar(&c.fresh, "fresh", false, "neither resume from a kept corpus nor keep one")
	flags.BoolVar(&c.noSeeds, "no-seeds", false, "do not build or mutate the cases; they still say what is known")
	flags.BoolVar(&c.noBisect, "no-bisect", false, "do not try new findings on the installed kustomize releases")
	flags.StringVar(&c.replay, "replay", "", "print the input that this `recipe` makes, as a case, and do nothing else")
	completeWith(cmd, "oracle", fuzz.Oracles()...)
	cmd.MarkFlagsMutuallyExclusive("corpus", "fresh")
	return cmd
}

func (c *fuzzCommand) run(ctx context.Context) error {
	if c.config.Time < 0 || c.config.Inputs < 0 || c.config.Jobs < 0 || c.config.Time == 0 && c.config.Inputs == 0 {
		return errors.New("--time, --inputs and --jobs must be positive")
	}
	if err := c.loadCases(); err != nil {
		return err
	}
	if c.replay != "" {
		return c.printReplay()
	}
	if err := checkWritable(filepath.Join(c.out, "finding"+cases.Extension)); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	if len(c.engineSpecs) == 0 {
		c.engineSpecs = []string{engines.Library}
	}
	config := &c.config
	var err error
	if config.Engines, err = new(execution).open(ctx, expandReleases(c.engineSpecs)...); err != nil {
		return err
	}
	defer engines.Close(config.Engines...)
	if config.Releases, err = new(execution).open(ctx, c.bisectOver()...); err != nil {
		return err
	}
	defer engines.Close(config.Releases...)
	var names []string
	for _, engine := range config.Engines {
		names = append(names, engine.Info().Name)
	}
	if cache, err := install.CacheDir(); err == nil && config.CorpusDir == "" && !c.fresh {
		// What was kept from seeds must not reach a run without them.
		key := sha256.Sum256(fmt.Append(nil, names, c.noSeeds, c.casesDir))
		config.CorpusDir = filepath.Join(cache, "fuzz", fmt.Sprintf("%x", key[:6]))
	}

	var findings []views.FuzzFinding
	status := newStatusLine()
	config.Log, config.Progress = os.Stderr, func(stats fuzz.Stats) { status.show(stats.String()) }
	config.Found = func(f fuzz.Finding) error {
		found := views.FuzzFinding{Finding: f, New: f.Known == "", File: filepath.Join(c.out, f.Case.ID+cases.Extension)}
		if findings = append(findings, found); found.New {
			status.clear()
			logf("new: %s", text.Head(f.Signature, 150))
		}
		data, err := f.Case.Format()
		if err != nil {
			return err
		}
		return atomicfile.Write(found.File, data)
	}
	logf("fuzzing %s with seed %d", strings.Join(names, ", "), config.Seed)
	debug.SetGCPercent(400) // nearly all that the oracles allocate is garbage at once
	stats, err := fuzz.Run(ctx, *config)
	if status.clear(); err != nil {
		return err
	}
	if err := c.write(views.NewFuzz(names, config.Seed, stats, findings)); err != nil {
		return err
	}
	return findingsUnless(stats.New == 0)
}

func (c *fuzzCommand) loadCases() error {
	loaded, err := c.load()
	if err != nil {
		return err
	}
	if c.config.Known = loaded.cases; !c.noSeeds {
		c.config.Seeds = loaded.cases
	}
	for _, dir := range c.knownDirs {
		more, err := cases.Load(dir)
		if err != nil {
			return fmt.Errorf("--known: %w", err)
		}
		c.config.Known = slices.Concat(c.config.Known, more)
	}
	return nil
}

// bisectOver names the kustomize releases that are installed. A fuzzing run installs no others.
func (c *fuzzCommand) bisectOver() (names []string) {
	for _, release := range install.CachedReleases() {
		if release.Tool == install.Kustomize && !c.noBisect {
			names = append(names, release.String())
		}
	}
	return slices.SortedFunc(slices.Values(names), engines.Compare)
}

func (c *fuzzCommand) printReplay() error {
	input, err := fuzz.Replay(c.replay, c.config.Known)
	if err != nil {
		return fmt.Errorf("--replay: %w", err)
	}
	replayed := pin.NewCase("The fuzzer's input "+c.replay, input)
	replayed.Expect.NoCrash = true
	data, err := replayed.Format()
	if err != nil {
		return err
	}
	return writeTo(c.file, data)
}
