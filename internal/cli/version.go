package cli

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// releaseVersion is linked in by `make dist`. Other builds take theirs from the go command.
var releaseVersion string

type versionReport struct {
	Schema  int    `json:"schema"`
	Version string `json:"version"`
	// Kustomize is the release that the library and reference engines are built on.
	Kustomize string `json:"kustomize"`
	Go        string `json:"go"`
	Platform  string `json:"platform"`
}

func buildVersion() versionReport {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return versionReport{
		Schema: reports.Schema, Version: cmp.Or(releaseVersion, module, "(devel)"), Kustomize: cmp.Or(stock.LinkedVersion, "unknown"),
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
	}
}

func (v versionReport) Page(reports.Style) page.Page {
	line := page.Line{page.Textf("kustcheck %s (kustomize %s, %s, %s)", v.Version, v.Kustomize, v.Go, v.Platform)}
	return page.Page{Title: "Version", Blocks: []page.Block{line}}
}

func newVersionCommand(out output) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of kustcheck and of the kustomize in it",
		Example: "  kustcheck version\n  kustcheck version --format json",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return out.write(job.Result{Report: buildVersion()}, nil) },
	}
	out.addFlags(cmd)
	return cmd
}
