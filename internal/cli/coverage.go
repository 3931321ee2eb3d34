package cli

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/coverage"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

func newCoverageCommand() *cobra.Command {
	var from corpusFlags
	var exec execution
	var out output
	var focus, profile string
	report := &coverageReport{Schema: reports.Schema, Kustomize: stock.LinkedVersion}
	cmd := &cobra.Command{
		Use:   "coverage",
		Short: "Measure how much of kustomize the corpus exercises",
		Long: `Build an instrumented kustomize, which needs Go, and run the corpus on it. The report gives statement
coverage by package, the functions that no case enters, and the fields that no case uses.`,
		Example: "  kustcheck coverage\n  kustcheck coverage --focus ^replacements/ --profile cover.out",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			loaded, err := from.load()
			if err != nil {
				return err
			}
			selected, _, err := loaded.focus(focus)
			if err != nil {
				return err
			}
			r, err := exec.runner()
			if err != nil {
				return err
			}
			if report.Statements, err = coverage.Run(cmd.Context(), os.Stderr, r, selected); err != nil {
				return err
			}
			report.Cases, report.Percent, report.UnusedFields = len(selected), report.Total.Percent(), coverage.Unused(selected)
			if profile != "" {
				if err := atomicfile.Write(profile, report.Profile); err != nil {
					return err
				}
			}
			if err := out.write(report); err != nil {
				return err
			}
			return findingsUnless(report.Percent >= report.Minimum)
		},
	}
	cmd.Flags().StringVar(&from.casesDir, "cases", "", "measure the cases in this `directory` instead of the built-in corpus")
	exec.register(cmd)
	out.register(cmd)
	cmd.Flags().StringVar(&focus, "focus", "", "run only the cases whose ID matches this `regexp`")
	cmd.Flags().StringVar(&profile, "profile", "", "also write a profile for go tool cover to this `file`")
	cmd.Flags().Float64Var(&report.Minimum, "min", 0, "exit 1 below this `percentage`")
	return cmd
}

type coverageReport struct {
	Schema    int     `json:"schema"`
	Kustomize string  `json:"kustomize"`
	Cases     int     `json:"cases"`
	Percent   float64 `json:"percent"`
	Minimum   float64 `json:"minimum,omitempty"`
	*coverage.Statements
	UnusedFields []string `json:"unusedFields"`
}

func (r *coverageReport) Summary() string {
	return fmt.Sprintf("%d cases cover %d of %d statements of kustomize %s: %.1f%%", r.Cases, r.Total.Covered, r.Total.Statements, r.Kustomize, r.Percent)
}

func (r *coverageReport) Page(reports.Style) page.Page {
	table := page.Table{Head: []string{"package", "covered", "statements", "percent"}}
	for _, p := range r.Packages {
		table.Rows = append(table.Rows, []page.Span{
			page.Code(p.Name), page.Text(strconv.Itoa(p.Covered)), page.Text(strconv.Itoa(p.Statements)), page.Textf("%.1f%%", p.Percent()),
		})
	}
	functions := make([]string, len(r.UncoveredFunctions))
	for i, f := range r.UncoveredFunctions {
		functions[i] = f.Position + " " + f.Name
	}
	p := page.Page{Title: "kustcheck coverage", Blocks: []page.Block{table}}
	for _, list := range []struct {
		title string
		lines []string
	}{{"Functions that no case enters", functions}, {"Fields, plugins and flags that no case uses", r.UnusedFields}} {
		p.Add(page.Heading{page.Textf("%s: %d", list.title, len(list.lines))})
		for lines := range slices.Chunk(list.lines, 200) {
			p.Add(page.Listing{Text: strings.Join(lines, "\n")})
		}
	}
	total, check := page.Text(r.Summary()), page.Check{Suite: "coverage", Name: "statements"}
	if r.Percent < r.Minimum {
		total = page.Textf("%s, below the minimum of %g%%", r.Summary(), r.Minimum).In(page.Bad)
		check.Failure = total.Text
	}
	p.Add(page.Line{}, page.Line{total})
	p.Checks = []page.Check{check}
	return p
}
