package engines

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// workers answers from long-lived processes, which load kustomize's schema once, and hands whatever
// they cannot do faithfully to the real engine.
type workers struct {
	real   Engine
	worker *adapter
	home   string

	mu   sync.Mutex
	idle []*proc.Process
}

func newWorkers(real Engine, worker *adapter) (Engine, error) {
	home, err := os.MkdirTemp("", "kustcheck-")
	resident := *worker
	resident.resident = true
	return &workers{real: real, worker: &resident, home: home}, err
}

// Info is the real engine's, but uncacheable: a worker's answer must never pass for a binary's.
func (w *workers) Info() Info {
	info := w.real.Info()
	info.Hermetic = false
	return info
}

func (w *workers) Run(ctx context.Context, request Request) (Response, error) {
	o := request.Options
	if request.Isolated || request.AllowRemote || request.Operation != cases.Build || len(o.Env) > 0 || o.Helm || o.Plugins || w.worker.missing(request) != "" {
		return w.real.Run(ctx, request)
	}
	p, err := w.take(request.Limits)
	if err != nil {
		return Response{}, err
	}
	result, err := p.Exchange(ctx, w.worker.requestLine(request), proc.Limits(request.Limits))
	response := interpret(result)
	alive := err == nil && response.Status != Crashed && !result.Exited
	if alive {
		w.mu.Lock()
		w.idle = append(w.idle, p)
		w.mu.Unlock()
	} else {
		p.Close()
	}
	// A hang stands, since earlier builds cannot make a build loop.
	if err != nil || alive && response.Status != Unsupported || result.Overrun == proc.CPU {
		return response, err
	}
	return w.real.Run(ctx, request)
}

func (w *workers) take(limits Limits) (*proc.Process, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := len(w.idle) - 1; last >= 0 {
		p := w.idle[last]
		w.idle = w.idle[:last]
		return p, nil
	}
	return w.worker.start(w.home, w.home, Request{Limits: limits})
}

func (w *workers) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, p := range w.idle {
		p.Close()
	}
	w.idle = nil
	Close(w.real)
	return os.RemoveAll(w.home)
}

func hasWorker(r install.Release) bool {
	return r.Tool == install.Kustomize && semver.Compare(r.Version, install.FirstImportable) >= 0
}

// workerProgram is stock.go compiled against a release. Requiring the command's module, not only
// the library's, selects the same dependencies as the release has.
func workerProgram(r install.Release) install.GoProgram {
	const main = `package main

import "github.com/kustcheck/kustcheck/internal/exec/guest/stock"

func main() { stock.Builder{Version: %q}.Serve("worker") }
`
	return install.GoProgram{
		Name: "worker-" + r.Version,
		Files: tree.FromStrings(map[string]string{
			"main.go":                                  fmt.Sprintf(main, r.Version),
			"internal/exec/guest/stock/stock.go":       stock.Source,
			"internal/exec/guest/protocol/protocol.go": protocol.Source,
		}),
		Requires:   []string{r.Module() + "@" + r.Version},
		BuildFlags: []string{"-ldflags=-s -w " + r.VersionFlag()},
	}
}

// openBuilt builds an adapter program if the cache lacks it, and greets it.
func (o Opener) openBuilt(ctx context.Context, name string, source install.GoProgram) (*adapter, error) {
	program, err := o.installer().Build(ctx, source)
	if err != nil {
		return nil, err
	}
	a := &adapter{path: program.Path, goVersion: runtime.Version(), info: Info{
		Name: name, Build: source.Requires[0], SHA256: program.SHA256, Source: program.Source, Hermetic: true,
	}}
	return a, a.greet(ctx)
}
