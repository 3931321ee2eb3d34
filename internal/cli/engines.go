package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

func newEnginesCommand() *cobra.Command {
	return newGroup(&cobra.Command{
		Use:     "engines",
		Short:   "List and install engines",
		Example: "  kustcheck engines list\n  kustcheck engines install kustomize@v5.8.2",
	}, newEnginesListCommand(), newEnginesInstallCommand())
}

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

func newEnginesListCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the engines that have goldens or are installed",
		Example: "  kustcheck engines list",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			loaded, err := new(corpusFlags).load()
			if err != nil {
				return err
			}
			return out.write(listEngines(loaded.store.Engines()))
		},
	}
	out.register(cmd)
	return cmd
}

func listEngines(recorded []string) *engineList {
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
	return list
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
		table.Rows = append(table.Rows, []page.Span{page.Code(e.Name), page.Text(version), goldens, installed, page.Text(e.SHA256[:min(12, len(e.SHA256))])})
	}
	return page.Page{Title: "Engines", Blocks: []page.Block{table, page.Line{page.Text("Any other kustomize@VERSION or kubectl@VERSION is installed on first use.").In(page.Muted)}}}
}

func newEnginesInstallCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install ENGINE...",
		Short: "Install engines, or helm, into the cache, and print where each lies",
		Long: `Install engines into the cache ahead of their first use, and print the path of each release.
helm@VERSION installs the helm that Helm cases need, and "releases" is every release in the matrix.`,
		Example: "  kustcheck engines install kustomize@v5.8.2 kubectl@1.24.3 helm@3.19.0",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, specs []string) error {
			for _, spec := range expandReleases(specs) {
				if err := installEngine(cmd.Context(), spec); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func installEngine(ctx context.Context, spec string) error {
	r, err := install.ParseRelease(spec)
	if err != nil && r.Tool != install.Helm {
		list, err := new(execution).open(ctx, spec)
		engines.Close(list...)
		return err
	}
	if err != nil {
		return err
	}
	program, err := install.Installer{Log: os.Stderr}.Release(ctx, r)
	if err == nil {
		_, err = fmt.Println(program.Path)
	}
	return err
}
