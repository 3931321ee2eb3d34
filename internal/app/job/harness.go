package job

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/runner"
)

// Execution says how builds are run. The zero value is the default.
type Execution struct {
	Jobs                   int
	Timeout                time.Duration
	NoCache, Fast          bool
	AllowRemote, AllowExec bool
}

// Harness is a runner that shows its progress, and the engines that were opened for it.
type Harness struct {
	*runner.Runner
	console *Console
	opener  engines.Opener
	opened  []engines.Engine
}

// Start returns a harness, which the caller closes.
func (e Execution) Start(console *Console) *Harness {
	r := &runner.Runner{Jobs: e.Jobs, Timeout: e.Timeout, AllowRemote: e.AllowRemote, AllowExec: e.AllowExec, Progress: console.progress}
	r.Observe = console.learnBuild
	if !e.NoCache {
		r.CacheDir, _ = install.CacheDir() // with no home directory, nothing is cached
	}
	return &Harness{Runner: r, console: console, opener: engines.Opener{Log: console.Stderr, Workers: e.Fast}}
}

// OpenToBuild is Open for a command that only builds. There argocd@v2.14.3 can only mean the kustomize that
// it ships, since the adapter of that name cannot build.
func (h *Harness) OpenToBuild(ctx context.Context, specs ...string) ([]engines.Engine, error) {
	specs = slices.Clone(specs)
	for i, spec := range specs {
		if product, _ := engines.Unbundle(spec); product != nil && !product.Unrestricted {
			h.console.Logf("%s; using that", product)
			specs[i] = product.Engine
		}
	}
	return h.Open(ctx, specs...)
}

// Open opens the engines that specs name, each once. It says which kustomize stands for a release of Argo CD or Flux.
func (h *Harness) Open(ctx context.Context, specs ...string) ([]engines.Engine, error) {
	var list []engines.Engine
	asked := map[string]bool{}
	for _, spec := range specs {
		if product, _ := engines.Product(spec); product != nil { // the opener reports a bad name
			h.console.Logf("%s; using that", product)
		}
		if asked[engines.Describe(spec).Name] {
			continue
		}
		asked[engines.Describe(spec).Name] = true
		engine, err := h.opener.Open(ctx, spec)
		if err != nil {
			return nil, err
		}
		h.opened = append(h.opened, engine)
		if name := engine.Info().Name; slices.Contains(Names(list), name) {
			return nil, fmt.Errorf("two engines are named %q", name)
		}
		list = append(list, engine)
	}
	return list, nil
}

// NeutralStamp is the version of a checkout that is held to no release. It makes a valid label.
const NeutralStamp = "v0.0.0-checkout"

// StampCheckouts links a version into the source checkouts that are opened from now on.
func (h *Harness) StampCheckouts(version string) { h.opener.Stamp = version }

// OpenMergeBase opens the one source checkout among a command's engines as it was at its merge base with ref.
func (h *Harness) OpenMergeBase(ctx context.Context, command string, specs []string, ref string) (engines.Engine, error) {
	if len(specs) != 1 || len(engines.Checkouts(specs...)) != 1 {
		const remedy = "give one --engine that is a kustomize source checkout, as in `kustcheck %s --engine . --base origin/main`"
		return nil, fmt.Errorf(remedy, command)
	}
	engine, err := h.opener.OpenMergeBase(ctx, specs[0], ref)
	if err == nil {
		h.opened = append(h.opened, engine)
	}
	return engine, err
}

// Close closes every engine that was opened.
func (h *Harness) Close() { engines.Close(h.opened...) }

// Names returns the names of some engines.
func Names(list []engines.Engine) []string {
	names := make([]string, len(list))
	for i, engine := range list {
		names[i] = engine.Info().Name
	}
	return names
}
