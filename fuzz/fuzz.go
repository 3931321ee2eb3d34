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
	// Jobs is how many inputs are tried at once; by default, one for each core and one to fill
	// the gaps in which the others wait.
	Jobs int
	// Oracles names those to use; by default, all.
	Oracles []string
	// Known are the cases whose faults are not news. Seeds are the cases to mutate.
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
	return fmt.Sprintf("%s: %.0f builds/s, %d%% of generated inputs build, %d blocks, %d new and %d known findings",
		time.Duration(s.Seconds)*time.Second, float64(s.Builds)/max(s.Seconds, 0.001), 100*s.GeneratedBuilt/max(s.Generated, 1), s.Blocks, s.New, s.Known)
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
	c := &campaign{Config: config, blocks: map[block]bool{}}
	defer c.close()
	if err := c.prepare(ctx); err != nil {
		return Stats{}, err
	}
	if c.started = time.Now(); c.Time > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, c.Time+grace)
		defer cancel()
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for range cmp.Or(max(c.Jobs, 0), runtime.GOMAXPROCS(0)+1) {
		group.Go(func() error { return c.work(groupCtx) })
	}
	err := group.Wait()
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = nil
	}
	return c.count(func(*Stats) {}), err
}

// campaign is the state of one run.
type campaign struct {
	Config
	targets []*target
	oracles []oracle.Oracle
	merger  *kubernetes.Merger
	pool    *pool
	ledger  ledger
	known   knowledge
	started time.Time

	mu     sync.Mutex
	stats  Stats
	blocks map[block]bool
}

// block is a piece of one engine's code.
type block struct {
	target *target
	id     uint64
}

func (c *campaign) logf(format string, args ...any) {
	if c.Log != nil {
		fmt.Fprintln(c.Log, text.Line(fmt.Sprintf(format, args...)))
	}
}

func (c *campaign) prepare(ctx context.Context) (err error) {
	for _, name := range c.Oracles {
		if !slices.Contains(Oracles(), name) {
			return fmt.Errorf("unknown oracle %q: use %s", name, strings.Join(Oracles(), ", "))
		}
	}
	c.oracles = slices.DeleteFunc(oracle.All(), func(o oracle.Oracle) bool {
		return len(c.Oracles) > 0 && !slices.Contains(c.Oracles, o.Name) || o.Name == oracle.Differential && len(c.Engines) == 1
	})
	if len(c.oracles) == 0 {
		return errors.New("the differential oracle needs two engines")
	}
	if c.pool, err = newPool(c.Seeds, c.CorpusDir); err != nil {
		return err
	}
	c.stats.Resumed = c.pool.resumed
	for _, engine := range c.Engines {
		t, err := c.openTarget(ctx, engine)
		if err != nil {
			return err
		}
		c.targets = append(c.targets, t)
	}
	if slices.ContainsFunc(c.oracles, func(o oracle.Oracle) bool { return o.Name == oracle.MergeModel }) {
		if c.merger, err = kubernetes.Open(ctx, c.Log); err != nil && (ctx.Err() != nil || len(c.Oracles) > 0) {
			return err
		} else if err != nil {
			c.logf("going on without the %s oracle: %v", oracle.MergeModel, err)
		}
	}
	return nil
}

func (c *campaign) close() {
	for _, t := range c.targets {
		t.close()
	}
	if c.merger != nil {
		c.merger.Close()
	}
}

// count changes the statistics, and returns them.
func (c *campaign) count(change func(*Stats)) Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stats.Seconds = time.Since(c.started).Seconds()
	change(&c.stats)
	return c.stats
}

func (c *campaign) work(ctx context.Context) error {
	for ctx.Err() == nil {
		var number int
		c.count(func(s *Stats) {
			if c.Progress != nil {
				c.Progress(*s)
			}
			if (c.Time <= 0 || s.Seconds < c.Time.Seconds()) && (c.Inputs <= 0 || s.Inputs < c.Inputs) {
				s.Inputs++
				number = s.Inputs
			}
		})
		if number == 0 {
			return nil
		}
		if err := c.try(ctx, uint64(number)); err != nil {
			return err
		}
	}
	return nil
}

// costlyShare is the percentage of costly inputs that are tried.
const costlyShare = 25

// isCostly finds mutations that the probe cannot build, each of which takes as long as twenty others.
func (c *campaign) isCostly(e entry) bool {
	return !e.generated && !e.stored && c.targets[0].probe != nil && !probe.Accepts(e.Input)
}

// try builds one input on every engine, and asks the oracles.
func (c *campaign) try(ctx context.Context, number uint64) error {
	d := dice.New(^c.Seed, number) // not the dice that make the input
	e := c.pool.next(d, step{c.Seed, number})
	if c.isCostly(e) && !d.Chance(costlyShare) || !isSafe(e.Input) {
		return nil
	}
	lab := &lab{campaign: c, ctx: ctx}
	tree, novel := oracle.NewTree(e.Input), false
	// One engine for each input gets the oracles that need no other.
	examined := d.Intn(len(c.targets))
	var first engines.Response
	for i, t := range c.targets {
		response, fresh := lab.explore(t, e.Input)
		if novel = novel || fresh && !change.Ending(response).Died(); i == 0 {
			first = response
		}
		subject := &oracle.Subject{Bench: lab.bench(t, fast, 1), Tree: tree, Response: response}
		subject.Baseline = func(cases.Input) engines.Response { return first }
		if e.generated && i == examined {
			c.count(func(s *Stats) {
				if s.Generated++; response.Status == engines.OK {
					s.GeneratedBuilt++
				}
			})
		}
		for _, o := range c.oracles {
			if o.Name == oracle.Crash || o.Name == oracle.Differential && i > 0 || o.Name != oracle.Differential && i == examined && d.Chance(o.Share) {
				for _, v := range o.Check(subject) {
					lab.triage(suspect{t, o, v, e})
				}
			}
		}
	}
	if novel && lab.err == nil {
		kept, err := c.pool.keep(e)
		if lab.fail(err); kept {
			c.count(func(s *Stats) { s.Kept++ })
		}
	}
	return lab.err
}
