package fuzz

import (
	"context"
	"errors"
	"fmt"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
	"github.com/kustcheck/kustcheck/internal/exec/install"
)

// target is an engine to search for faults. Most builds go to a faster stand-in for it, if it has one:
// a probe, or else long-lived workers.
type target struct {
	engine  engines.Engine
	probe   *probe.Probe
	workers engines.Engine
	// planted is the site that a planted fault keeps the engine from reaching, or 0.
	planted int
	panel   panel

	// sites has a bit for each site of the probe that has been reached, and features has its features.
	sites    []byte
	features map[uint32]bool
}

func (t *target) name() string { return t.engine.Info().Name }

// fromCheckout is an engine that may have been built from a source checkout.
type fromCheckout interface{ Checkout() *install.Checkout }

// withFault is a release in which the condition at FILE:LINE:COLUMN is forced to a value. With no position it is sound.
type withFault interface {
	Fault() (release, position string, forced bool)
}

func (f *fuzzer) openTarget(ctx context.Context, engine engines.Engine) (t *target, err error) {
	t = &target{engine: engine, features: map[uint32]bool{}}
	err = f.openProbe(ctx, t)
	switch {
	case err == nil:
		t.sites = make([]byte, len(t.probe.Sites)/8+1)
		return t, nil
	case ctx.Err() != nil:
		return t, err
	case errors.Is(err, probe.ErrNoProbe):
		f.warnf("%s gives no coverage feedback: %v", t.name(), err)
	default:
		f.warnf("going on without coverage feedback from %s: %v", t.name(), err)
	}
	if t.name() != engines.Library && t.name() != engines.Reference {
		return t, nil
	}
	t.workers, err = engines.Opener{Workers: true}.Open(ctx, t.name())
	return t, err
}

func (f *fuzzer) openProbe(ctx context.Context, t *target) (err error) {
	if source, ok := t.engine.(fromCheckout); ok && source.Checkout() != nil {
		f.logf("%s: building its probe", t.name())
		t.probe, err = probe.OfCheckout(ctx, *source.Checkout())
		return err
	}
	release, position, forced := t.name(), "", false
	if faulty, ok := t.engine.(withFault); ok {
		release, position, forced = faulty.Fault()
	}
	if info := t.engine.Info(); info.Unrestricted { // each build turns the probe's restrictor off
		release = install.Kustomize + "@" + info.KustomizeVersion
	}
	t.probe, err = probe.OfRelease(ctx, release, f.Log)
	if err != nil || position == "" {
		return err
	}
	for number, site := range t.probe.Sites {
		if site.Condition != "" && site.Value != forced && fmt.Sprintf("%s:%d", site.Position(), site.Column) == position {
			t.planted = number
			return nil
		}
	}
	t.probe.Close()
	t.probe = nil
	return errors.New("its probe does not count the condition at " + position)
}

func (t *target) close() {
	if t.probe != nil {
		t.probe.Close()
	}
	engines.Close(t.workers)
}
