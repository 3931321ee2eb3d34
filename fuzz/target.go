package fuzz

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/oracle"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
	"github.com/kustcheck/kustcheck/runner"
)

// target is an engine to search for faults. Most builds go to a faster stand-in for it, if it has one:
// a probe, or else long-lived workers.
type target struct {
	engine  engines.Engine
	probe   *probe.Probe
	workers engines.Engine
	// blocks are the pieces of the engine's code that have run. Without a probe, they are hashes of errors.
	blocks map[uint64]bool
}

// shortTimeout is enough for any engine but an old kubectl to build a small input.
const shortTimeout = time.Second

func (t *target) name() string { return t.engine.Info().Name }

func (f *fuzzer) openTarget(ctx context.Context, engine engines.Engine) (t *target, err error) {
	t = &target{engine: engine, blocks: map[uint64]bool{}}
	info := engine.Info()
	if info.Unrestricted { // build turns the probe's restrictor off
		info.Name = install.Kustomize + "@" + info.KustomizeVersion
	}
	t.probe, err = probe.Open(ctx, info, f.Log)
	switch {
	case err == nil || ctx.Err() != nil:
		return t, err
	case errors.Is(err, probe.ErrNoProbe):
		f.logf("%s gives no coverage feedback: %v", t.name(), err)
	default:
		f.logf("going on without coverage feedback from %s: %v", t.name(), err)
	}
	if t.name() != engines.Library && t.name() != engines.Reference {
		return t, nil
	}
	t.workers, err = engines.Opener{Workers: true}.Open(ctx, t.name())
	return t, err
}

func (t *target) close() {
	if t.probe != nil {
		t.probe.Close()
	}
	engines.Close(t.workers)
}

// isSafe reports whether an input is a build that stays within its own files, and runs no program.
func isSafe(in cases.Input) bool {
	o := in.Options
	startsPrograms := o.Helm || o.Plugins || o.Served != nil
	if in.Operation != cases.Build || startsPrograms || len(o.Env) > 0 || o.EditsFromOutside() || in.Files.Check() != nil {
		return false
	}
	reach := kustomization.ScanTree(in.Files, in.Dir)
	return len(reach.Remotes) == 0 && !reach.Helm && reach.Escape(tree.Mount, false) == ""
}

// job does the builds for one input. It records its first error and builds nothing after that, so
// the oracles need not handle errors.
type job struct {
	*fuzzer
	ctx context.Context
	err error
}

// buildMode says what builds an input for a target.
type buildMode int

const (
	realEngine   buildMode = iota // the engine itself, in a process for each build
	fastest                       // its stand-in, if it has one
	withCoverage                  // as fastest, and a probe also reports the blocks that ran
)

func (j *job) build(t *target, mode buildMode, in cases.Input) (response engines.Response, blocks []uint64) {
	if j.err != nil {
		return response, nil
	}
	j.count(&j.stats.Builds)
	engine := t.engine
	if engine.Info().Unrestricted {
		in.Options.LoadRestrictor = cmp.Or(in.Options.LoadRestrictor, cases.Unrestricted)
	}
	r := runner.Runner{Timeout: pin.HangTimeout}
	switch {
	case mode == realEngine:
	case t.probe != nil && probe.Accepts(in):
		response, blocks, j.err = t.probe.Build(j.ctx, in, mode == withCoverage)
		if j.err != nil {
			return engines.Response{}, nil
		}
		if !response.Transient {
			return response, blocks
		}
	case t.workers != nil:
		engine = t.workers
		r.Timeout = shortTimeout
	}
	var outcome runner.Outcome
	outcome, j.err = r.Execute(j.ctx, engine, in)
	return outcome.Response, nil
}

// explore builds an input, and reports whether it reached code that none before it has. Without a
// probe, an error that none before it has given counts as new code.
func (j *job) explore(t *target, in cases.Input) (response engines.Response, reachedNewCode bool) {
	response, blocks := j.build(t, withCoverage, in)
	if t.probe == nil && response.Status == engines.Failed {
		signature := change.Failure(response).Signature()
		blocks = []uint64{uint64(crc32.ChecksumIEEE([]byte(signature)))}
	}
	j.locked(func() {
		before := len(t.blocks)
		for _, id := range blocks {
			t.blocks[id] = true
		}
		reachedNewCode = len(t.blocks) > before
		if t.probe != nil {
			j.stats.Blocks += len(t.blocks) - before
		}
	})
	return response, reachedNewCode
}

// env lets the oracles build on a target, and on the first target for comparison.
func (j *job) env(t *target, mode buildMode, repeats int) oracle.Env {
	builder := func(t *target) oracle.Builder {
		return func(in cases.Input) engines.Response {
			response, _ := j.build(t, mode, in)
			return response
		}
	}
	return oracle.Env{Build: builder(t), Baseline: builder(j.targets[0]), Merge: j.merge, Repeats: repeats}
}

func (j *job) merge(object, patch any) (merged any) {
	if j.merger != nil && j.err == nil {
		merged, j.err = j.merger.Merge(j.ctx, object, patch)
	}
	return merged
}
