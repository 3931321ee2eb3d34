// Package catalog does the work of the `engines` commands: it lists engines and installs them.
package catalog

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

type engineList struct {
	Schema  int            `json:"schema"`
	Engines []listedEngine `json:"engines"`
}

type listedEngine struct {
	engines.Info
	Installed bool   `json:"installed"`
	Goldens   bool   `json:"goldens"`
	Path      string `json:"path,omitempty"`
}

// List lists the engines that have goldens or are installed.
func List() (job.Result, error) {
	loaded, err := corpus.Source{}.Load()
	if err != nil {
		return job.Result{}, err
	}
	recorded := loaded.Store.Engines()
	names := append([]string{engines.Library, engines.Reference}, recorded...)
	for _, r := range install.CachedReleases() {
		names = append(names, r.String())
	}
	slices.SortFunc(names, engines.Compare)
	list := &engineList{Schema: reports.Schema}
	for _, name := range slices.Compact(names) {
		e := listedEngine{Info: engines.Describe(name), Goldens: slices.Contains(recorded, name)}
		if name == engines.Library || name == engines.Reference {
			e.Installed, e.Source = true, "built in"
		} else if program, ok := install.CachedProgram(name); ok {
			e.Installed, e.Source, e.SHA256, e.Path = true, program.Source, program.SHA256, program.Path
		}
		list.Engines = append(list.Engines, e)
	}
	return job.Result{Report: list}, nil
}

func (l *engineList) Page(reports.Style) page.Page {
	table := page.Table{Head: []string{"engine", "kustomize", "goldens", "installed", "sha256"}}
	for _, e := range l.Engines {
		goldens, installed := page.Text("no").In(page.Muted), page.Text("no").In(page.Muted)
		if e.Goldens {
			goldens = page.Text("yes")
		}
		if e.Installed {
			installed = page.Text(e.Source).In(page.Good)
		}
		version, _, _ := strings.Cut(e.KustomizeVersion, "-")
		table.Rows = append(table.Rows, []page.Span{page.Code(e.Name), page.Text(version), goldens, installed, page.Textf("%.12s", e.SHA256)})
	}
	others := page.Line{page.Text("Any other kustomize@VERSION or kubectl@VERSION is installed on first use.").In(page.Muted)}
	return page.Page{Title: "Engines", Blocks: []page.Block{table, others}}
}

// Install puts engines, or helm, into the cache. It prints the path of each release as soon as it is there.
func Install(ctx context.Context, console *job.Console, paths io.Writer, specs []string) error {
	harness := job.Execution{}.Start(console)
	defer harness.Close()
	for _, spec := range specs {
		if product, _ := engines.Product(spec); product != nil { // the harness reports a bad name
			console.Logf("%s; installing that", product)
			spec = product.Engine
		}
		release, err := install.ParseRelease(spec)
		switch {
		case err == nil:
			err = installRelease(ctx, console, paths, release)
		case release.Tool != install.Helm: // opening any other engine builds it
			_, err = harness.Open(ctx, spec)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func installRelease(ctx context.Context, console *job.Console, paths io.Writer, release install.Release) error {
	program, err := install.Installer{Log: console.Stderr}.Release(ctx, release)
	if err == nil {
		_, err = fmt.Fprintln(paths, program.Path)
	}
	return err
}
