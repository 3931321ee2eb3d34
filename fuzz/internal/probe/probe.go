// Package probe builds inputs in long-lived processes that hold an instrumented kustomize release.
// A probe is fast, reports coverage and names where a build hangs, but it is not the real binary:
// what it finds has to be confirmed.
package probe

import (
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/guest/probe/child"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// limits give a build thirty times what a usual one takes, after the 100 ms before it is first looked at.
var limits = proc.Limits{Time: 80 * time.Millisecond, Memory: 1 << 30, Output: 16 << 20}

// Probe is one release. It is safe for concurrent use.
type Probe struct{ *proc.Pool }

// ErrNoProbe says that an engine is not a release that a probe can be built from.
var ErrNoProbe = errors.New("only library and kustomize releases since " + install.FirstImportable + " can be instrumented")

// Open builds the probe of an engine if the cache lacks it.
func Open(ctx context.Context, engine engines.Info, log io.Writer) (*Probe, error) {
	name := engine.Name
	if name == engines.Library {
		name = install.Kustomize + "@" + stock.LinkedVersion
	}
	release, err := install.ParseRelease(name)
	if err != nil || !release.Importable() {
		return nil, ErrNoProbe
	}
	built, err := install.Installer{Log: log}.Build(ctx, guest.Probe.Program(release.Version))
	if err != nil {
		return nil, err
	}
	// No PATH, so that there is no git to run.
	return &Probe{proc.NewPool(proc.Command{Path: built.Path, Dir: os.TempDir()})}, nil
}

// sharedSchema finds the openapi field, which changes a schema that all builds of a process share.
var sharedSchema = regexp.MustCompile(`(?i)openapi["']?\s*:`)

// Accepts reports whether a probe builds the input as the real binary does.
func Accepts(in cases.Input) bool {
	for _, f := range in.Files {
		if f.Symlink != "" || f.Directory || strings.Contains(strings.ToLower(string(f.Data)), "openapi") && sharedSchema.Match(f.Data) {
			return false
		}
	}
	return true
}

// Build returns what the release does with an input and, with cover, the blocks that one of the probe's
// processes reached for the first time. The error of a build that ran away ends with where it did so.
func (p *Probe) Build(ctx context.Context, in cases.Input, cover bool) (engines.Response, []uint64, error) {
	request := child.Request{Files: map[string][]byte{}, Dir: in.Dir, Cover: cover, Options: stock.Options{
		LoadRestrictor: in.Options.LoadRestrictor, Reorder: in.Options.Reorder, ManagedByLabel: in.Options.ManagedByLabel,
	}}
	for name, f := range in.Files {
		request.Files[name] = f.Data
	}
	var answer child.Response
	result, err := p.Ask(ctx, request, &answer, limits)
	if err != nil || result.Exited {
		return death(result), nil, err
	}
	response := engines.Response{Status: engines.OK, Output: answer.Output}
	if answer.Error != "" {
		response.Status = engines.Failed
		response.Error = strings.TrimSpace(strings.ReplaceAll(answer.Error, child.Root, runner.RootMark))
	}
	if answer.Crashed {
		response.Status, response.Error = engines.Crashed, failure.WithSite(response.Error, answer.Stack)
	}
	return response, answer.Blocks, nil
}

func death(result proc.Result) engines.Response {
	stderr := string(result.Stderr)
	if _, overflow, ok := strings.Cut(stderr, engines.StackOverflow); ok {
		_, stack, _ := strings.Cut(overflow, "\ngoroutine ")
		stack, _, _ = strings.Cut(stack, "\n\n")
		return engines.Response{Status: engines.TimedOut, Error: failure.WithEndlessSite(engines.StackOverflow, []string{stack})}
	}
	if result.Overrun == "" {
		return engines.Response{Status: engines.Crashed, Error: "ended with " + result.State, Transient: true}
	}
	// The first samples may be from before the loop began, and the last may be cut off.
	samples := strings.Split(stderr, child.Sample)
	samples = samples[len(samples)/4 : len(samples)-1]
	return engines.Response{Status: engines.TimedOut, Error: failure.WithEndlessSite(engines.OutOfTime, samples)}
}
