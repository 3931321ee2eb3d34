// Package fuzz searches for kustomize bugs. It generates and mutates inputs, judges each build with
// oracles, and hands over what it finds confirmed, reduced and bisected. docs/fuzzing.md describes it.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/kubernetes"
	"github.com/kustcheck/kustcheck/fuzz/internal/oracle"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// Config describes a run. It needs Engines, and Time or Inputs.
type Config struct {
	// Engines are searched for faults, and each later one is compared with the first.
	Engines []engines.Engine
	// Releases are what a new finding is bisected over.
	Releases []engines.Engine
	// Time and Inputs each end the run if they are set. Time does not count the building of programs.
	Time   time.Duration
	Inputs int
	Seed   uint64
	// Jobs is how many inputs are tried at once; by default, one more than there are cores, since a
	// job spends some of its time waiting.
	Jobs int
	// Oracles names those to use; by default, all.
	Oracles []string
	// Known are the cases whose faults are reported as known. Seeds are the cases to mutate.
	Known, Seeds []*cases.Case
	// CorpusDir keeps the inputs that reached new code, for the next run to resume from.
	CorpusDir string
	// Log receives what a user should know about the set-up.
	Log io.Writer
	// Progress is called after each input, and Found with each finding, one call at a time. An error
	// from Found ends the run.
	Progress func(Stats)
	Found    func(Finding) error
}

// Stats count a run's work.
type Stats struct {
	Seconds float64 `json:"seconds"`
	Inputs  int     `json:"inputs"`
	// Builds also counts those that oracles and reductions asked for.
	Builds int `json:"builds"`
	// Generated counts the inputs that were neither seeds nor mutated, and GeneratedBuilt those that built.
	Generated      int `json:"generated"`
	GeneratedBuilt int `json:"generatedBuilt"`
	// Blocks is how many blocks of kustomize's code have run, summed over the instrumented engines.
	Blocks int `json:"blocks"`
	// Resumed is how many inputs CorpusDir held at the start, and Kept how many were added.
	Resumed int `json:"resumed"`
	Kept    int `json:"kept"`
	New     int `json:"new"`
	Known   int `json:"known"`
	// Unconfirmed counts what was dropped because the real engine did not show it.
	Unconfirmed int `json:"unconfirmed"`
}

func (s Stats) String() string {
	rate := float64(s.Builds) / max(s.Seconds, 0.001)
	percentBuilt := 100 * s.GeneratedBuilt / max(s.Generated, 1)
	return fmt.Sprintf("%s: %.0f builds/s, %d%% of generated inputs build, %d blocks, %d new and %d known findings",
		time.Duration(s.Seconds)*time.Second, rate, percentBuilt, s.Blocks, s.New, s.Known)
}

// Oracles lists the names that Config.Oracles takes.
func Oracles() (names []string) {
	for _, o := range oracle.All() {
		names = append(names, o.Name)
	}
	return names
}

// grace is how long a reduction may go on once the time is up.
const grace = 15 * time.Second

// Run fuzzes until a limit is reached or ctx is cancelled, which is no error.
func Run(ctx context.Context, config Config) (Stats, error) {
	if len(config.Engines) == 0 || config.Time <= 0 && config.Inputs <= 0 {
		return Stats{}, errors.New("a fuzzing run needs an engine, and a time or a number of inputs")
	}
	f := &fuzzer{Config: config}
	defer f.close()
	if err := f.prepare(ctx); err != nil {
		return Stats{}, err
	}
	return f.run(ctx)
}

// fuzzer is the state of one run.
type fuzzer struct {
	Config
	// targets are the Engines, in their order.
	targets []*target
	oracles []oracle.Oracle
	merger  *kubernetes.Merger
	pool    *pool
	history *history
	known   *knownCases
	started time.Time

	// mu guards stats and the targets' blocks, and is held while Progress or Found is called.
	mu    sync.Mutex
	stats Stats
}

func (f *fuzzer) logf(format string, args ...any) {
	if f.Log != nil {
		fmt.Fprintln(f.Log, text.Line(fmt.Sprintf(format, args...)))
	}
}

// uses reports whether the run asks the named oracle.
func (f *fuzzer) uses(name string) bool {
	chosen := len(f.Oracles) == 0 || slices.Contains(f.Oracles, name)
	return chosen && (name != oracle.Differential || len(f.Engines) > 1)
}

// prepare checks the Config, and builds the programs that the run needs.
func (f *fuzzer) prepare(ctx context.Context) (err error) {
	for _, name := range f.Oracles {
		if !slices.Contains(Oracles(), name) {
			return fmt.Errorf("unknown oracle %q: use %s", name, strings.Join(Oracles(), ", "))
		}
	}
	f.oracles = slices.DeleteFunc(oracle.All(), func(o oracle.Oracle) bool { return !f.uses(o.Name) })
	if len(f.oracles) == 0 {
		return errors.New("the differential oracle needs two engines")
	}
	f.history = newHistory()
	f.known = newKnownCases(f.Known)
	if f.pool, err = newPool(f.Seeds, f.CorpusDir); err != nil {
		return err
	}
	f.stats.Resumed = f.pool.resumed
	for _, engine := range f.Engines {
		t, err := f.openTarget(ctx, engine)
		if err != nil {
			return err
		}
		f.targets = append(f.targets, t)
	}
	if f.uses(oracle.MergeModel) {
		f.merger, err = kubernetes.Open(ctx, f.Log)
	}
	// The run can do without an oracle that nobody asked for by name.
	if err != nil && ctx.Err() == nil && len(f.Oracles) == 0 {
		f.logf("going on without the %s oracle: %v", oracle.MergeModel, err)
		return nil
	}
	return err
}

func (f *fuzzer) close() {
	for _, t := range f.targets {
		t.close()
	}
	if f.merger != nil {
		f.merger.Close()
	}
}

func (f *fuzzer) run(ctx context.Context) (Stats, error) {
	f.started = time.Now()
	if f.Time > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, f.Time+grace)
		defer cancel()
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for range cmp.Or(max(f.Jobs, 0), runtime.GOMAXPROCS(0)+1) {
		group.Go(func() error { return f.work(groupCtx) })
	}
	err := group.Wait()
	if errors.Is(err, ctx.Err()) {
		err = nil
	}
	f.locked(func() {}) // brings Seconds up to date
	return f.stats, err
}

// locked calls do with mu held and stats.Seconds up to date.
func (f *fuzzer) locked(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stats.Seconds = time.Since(f.started).Seconds()
	do()
}

// count adds one to a field of stats.
func (f *fuzzer) count(counter *int) { f.locked(func() { *counter++ }) }

// work tries one input after another until the run ends.
func (f *fuzzer) work(ctx context.Context) (err error) {
	for err == nil && ctx.Err() == nil {
		number := f.nextInput()
		if number == 0 {
			break
		}
		err = f.try(ctx, uint64(number))
	}
	return err
}

// nextInput reports progress, and returns the number of the next input, or 0 if a limit is reached.
func (f *fuzzer) nextInput() (number int) {
	f.locked(func() {
		if f.Progress != nil {
			f.Progress(f.stats)
		}
		timeLeft := f.Time <= 0 || f.stats.Seconds < f.Time.Seconds()
		inputsLeft := f.Inputs <= 0 || f.stats.Inputs < f.Inputs
		if timeLeft && inputsLeft {
			f.stats.Inputs++
			number = f.stats.Inputs
		}
	})
	return number
}

// costlyShare is the percentage of costly inputs that are tried.
const costlyShare = 25

// isCostly reports a mutation that the probe cannot build, which takes as long as twenty others.
func (f *fuzzer) isCostly(e entry) bool {
	return !e.generated && !e.stored && f.targets[0].probe != nil && !probe.Accepts(e.Input)
}

// try builds one input on every engine, triages what the oracles find, and keeps the input if it
// reached new code.
func (f *fuzzer) try(ctx context.Context, number uint64) error {
	d := dice.New(^f.Seed, number) // separate from the dice that make the input, which a recipe replays
	e := f.pool.next(d, step{seed: f.Seed, number: number})
	if f.isCostly(e) && !d.Chance(costlyShare) || !isSafe(e.Input) {
		return nil
	}
	j := &job{fuzzer: f, ctx: ctx}
	tree := oracle.NewTree(e.Input)
	// Every engine is checked for crashes and compared with the first. Only one gets the other oracles.
	chosen := dice.Pick(d, f.targets)
	asks := func(o oracle.Oracle, t *target) bool {
		if o.Name == oracle.Differential {
			return t != f.targets[0]
		}
		return o.Name == oracle.Crash || t == chosen && d.Chance(o.Share)
	}
	var baseline engines.Response
	worthKeeping := false
	for i, t := range f.targets {
		response, reachedNewCode := j.explore(t, e.Input)
		if reachedNewCode && !change.Ending(response).Died() {
			worthKeeping = true
		}
		if i == 0 {
			baseline = response
		}
		if e.generated && t == chosen {
			f.count(&f.stats.Generated)
			if response.Status == engines.OK {
				f.count(&f.stats.GeneratedBuilt)
			}
		}
		subject := &oracle.Subject{Env: j.env(t, fastest, 1), Tree: tree, Response: response}
		subject.Baseline = func(cases.Input) engines.Response { return baseline }
		for _, o := range f.oracles {
			if asks(o, t) {
				for _, v := range o.Check(subject) {
					j.triage(candidate{Violation: v, target: t, oracle: o, entry: e})
				}
			}
		}
	}
	if !worthKeeping || j.err != nil {
		return j.err
	}
	added, err := f.pool.keep(e)
	if added {
		f.count(&f.stats.Kept)
	}
	return err
}
