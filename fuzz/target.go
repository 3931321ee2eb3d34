package fuzz

import (
	"context"
	"errors"
	"hash/fnv"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/oracle"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
	"github.com/kustcheck/kustcheck/runner"
)

// target is an engine, with the fastest stand-in that there is for it: a probe, workers, or none.
type target struct {
	engine  engines.Engine
	probe   *probe.Probe
	workers engines.Engine
}

// shortTimeout is enough for any engine but an old kubectl to build a small input.
const shortTimeout = time.Second

func (t *target) name() string { return t.engine.Info().Name }

func (c *campaign) openTarget(ctx context.Context, engine engines.Engine) (t *target, err error) {
	t = &target{engine: engine}
	switch t.probe, err = probe.Open(ctx, engine.Info(), c.Log); {
	case err == nil || ctx.Err() != nil:
		return t, err
	case errors.Is(err, probe.ErrNoProbe):
		c.logf("%s gives no coverage feedback: %v", t.name(), err)
	default:
		c.logf("going on without coverage feedback from %s: %v", t.name(), err)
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
	if in.Operation != cases.Build || o.Helm || o.Plugins || len(o.Env) > 0 || o.EditsFromOutside() || in.Files.Check() != nil {
		return false
	}
	reach := kustomization.ScanTree(in.Files, in.Dir)
	return len(reach.Remotes) == 0 && !reach.Helm && reach.Escape(tree.Mount, false) == ""
}

// lab builds for one piece of work. After its first error it builds nothing, which spares the oracles
// from handling errors.
type lab struct {
	*campaign
	ctx context.Context
	err error
}

func (l *lab) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

// route is how an engine is reached.
type route int

const (
	exact    route = iota // the real engine, in a process for each build
	fast                  // its stand-in
	covering              // its stand-in, with coverage
)

func (l *lab) build(t *target, by route, in cases.Input) (response engines.Response, blocks []uint64) {
	if l.err != nil {
		return response, nil
	}
	l.count(func(s *Stats) { s.Builds++ })
	engine, r := t.engine, runner.Runner{Timeout: pin.HangTimeout}
	switch {
	case by == exact:
	case t.probe != nil && probe.Accepts(in):
		if response, blocks, l.err = t.probe.Build(l.ctx, in, by == covering); l.err != nil {
			return engines.Response{}, nil
		}
		if !response.Transient {
			return response, blocks
		}
	case t.workers != nil:
		engine, r.Timeout = t.workers, shortTimeout
	}
	outcome, err := r.Execute(l.ctx, engine, in)
	l.fail(err)
	return outcome.Response, nil
}

// explore builds an input, and reports whether it did something that none before it has.
func (l *lab) explore(t *target, in cases.Input) (response engines.Response, novel bool) {
	response, blocks := l.build(t, covering, in)
	if t.probe == nil && response.Status == engines.Failed { // with no coverage, a new error is the best sign
		hash := fnv.New64a()
		hash.Write([]byte(change.Failure(response).Signature()))
		blocks = []uint64{hash.Sum64()}
	}
	l.count(func(s *Stats) {
		for _, id := range blocks {
			if b := (block{t, id}); !l.blocks[b] {
				if l.blocks[b], novel = true, true; t.probe != nil {
					s.Blocks++
				}
			}
		}
	})
	return response, novel
}

func (l *lab) bench(t *target, by route, repeats int) oracle.Bench {
	builder := func(t *target) oracle.Builder {
		return func(in cases.Input) engines.Response {
			response, _ := l.build(t, by, in)
			return response
		}
	}
	return oracle.Bench{Build: builder(t), Baseline: builder(l.targets[0]), Repeats: repeats, Merge: func(object, patch any) (merged any) {
		if l.merger != nil && l.err == nil {
			merged, l.err = l.merger.Merge(l.ctx, object, patch)
		}
		return merged
	}}
}
