// Package probe runs inputs on an instrumented kustomize: most in memory, in long-lived processes, and the rest
// in a process each. A probe is fast, says which code ran and names where a build hangs, but it is not the real
// binary: what it finds has to be confirmed.
package probe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/guest/probe/child"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/guest/trace"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

// Probe is one release or checkout. It is safe for concurrent use.
type Probe struct {
	// Sites has what a trace.Record counts, by number. There is none with the number 0.
	Sites []Site

	sources map[string]string
	servers *proc.Pool
	command engines.Engine
	// home is a private directory, for the servers' temporary files and a checkout's program.
	home string
}

// Site is a guest.Site and its file.
type Site struct {
	guest.Site
	File string
}

// Position is FILE:LINE.
func (s Site) Position() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// Run is what kustomize answered, and what it did on the way.
type Run struct {
	engines.Response
	trace.Record
}

// ErrNoProbe says that an engine has no sources that a probe can be built from.
var ErrNoProbe = errors.New("only library, source checkouts and kustomize releases since " + install.FirstImportable +
	" can be instrumented")

// OfRelease builds the probe of library or of a release, if the cache lacks it.
func OfRelease(ctx context.Context, name string, log io.Writer) (*Probe, error) {
	if name == engines.Library {
		name = install.Kustomize + "@" + stock.LinkedVersion
	}
	release, err := install.ParseRelease(name)
	if err != nil || !release.Importable() {
		return nil, ErrNoProbe
	}
	return open(ctx, func(string) (string, error) {
		built, err := install.Installer{Log: log}.Build(ctx, guest.Probe(release.Version))
		return built.Path, err
	})
}

// OfCheckout builds the probe of a source checkout as it stands now.
func OfCheckout(ctx context.Context, checkout install.Checkout) (*Probe, error) {
	checkout.Edit = guest.Instrument
	checkout.Key = "the probe of " + checkout.Key
	return open(ctx, func(home string) (string, error) { return checkout.Build(ctx, home) })
}

func open(ctx context.Context, build func(home string) (program string, err error)) (*Probe, error) {
	home, err := proc.TempDir()
	if err != nil {
		return nil, err
	}
	p := &Probe{home: home}
	program, err := build(home)
	if err == nil {
		err = p.readTables(ctx, program)
	}
	if err == nil {
		p.command, err = engines.Open(ctx, "probe="+program)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(home))
	}
	// No PATH, so that there is no git to run.
	env := []string{"TMPDIR=" + home, "TMP=" + home}
	p.servers = proc.NewPool(proc.Command{Path: program, Args: []string{child.ServeArgument}, Dir: home, Env: env})
	return p, nil
}

func (p *Probe) readTables(ctx context.Context, program string) error {
	printed, err := proc.RunTool(ctx, proc.Command{Path: program, Args: []string{child.TablesArgument}})
	if err != nil {
		return err
	}
	var tables []guest.Table
	if err := json.Unmarshal(printed, &tables); err != nil {
		return fmt.Errorf("%s: reading its tables: %w", program, err)
	}
	p.Sites, p.sources = []Site{{}}, map[string]string{}
	for _, table := range tables {
		p.sources[table.File] = table.Source
		for _, site := range table.Sites {
			p.Sites = append(p.Sites, Site{Site: site, File: table.File})
		}
	}
	return nil
}

// Close ends the servers, and removes the probe's files.
func (p *Probe) Close() {
	p.servers.Close()
	os.RemoveAll(p.home)
}
