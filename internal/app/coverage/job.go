package coverage

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// Job is the work of `coverage`.
type Job struct {
	corpus.Selection
	job.Execution
	// Profile names a file to write for go tool cover.
	Profile string
	// Minimum is the percentage of statements below which the job fails.
	Minimum float64
	// Faults is how many faults to plant, and Seed chooses them.
	Faults int
	Seed   int64
	// Where is a regular expression for their positions.
	Where string
	// MinimumCaught is the percentage of those faults below which the job fails.
	MinimumCaught float64
	// Fuzz is how long the fuzzer may search for each fault, and Out where the drafts of cases for survivors go.
	Fuzz time.Duration
	Out  string
}

func (j Job) validate() error {
	_, whereErr := regexp.Compile(j.Where)
	switch {
	case whereErr != nil:
		return fmt.Errorf("--where: %w", whereErr)
	case math.IsNaN(j.Minimum):
		return errors.New("--min is not a number")
	case math.IsNaN(j.MinimumCaught):
		return errors.New("--min-caught is not a number")
	case j.Faults < 0:
		return errors.New("--faults cannot be negative")
	case j.Faults == 0 && (j.MinimumCaught != 0 || j.Where != ""):
		return errors.New("--min-caught and --where need --faults")
	case j.Fuzz < 0 || j.Fuzz > 0 && j.Faults == 0:
		return errors.New("--fuzz needs a positive time, and --faults")
	case j.Faults > 0 && j.CasesDir != "" && !j.AllowExec:
		return errors.New("--faults on your own cases needs --allow-exec: a fault can turn off kustomize's own guards")
	}
	return nil
}

// Run measures the cases.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	if err := j.validate(); err != nil {
		return job.Result{}, err
	}
	if err := j.checkOut(); err != nil {
		return job.Result{}, err
	}
	loaded, err := j.Select()
	if err != nil {
		return job.Result{}, err
	}
	harness := j.Start(console)
	statements, err := Run(ctx, console.Stderr, harness.Runner, loaded.Focused)
	// Faults are planted in the command, so they also serve cases that are no builds.
	if err == nil && statements.Total.Statements == 0 && j.Faults == 0 {
		err = errors.New("no case was built, so nothing was measured")
	}
	if err == nil && j.Profile != "" {
		err = atomicfile.Write(j.Profile, statements.Profile)
	}
	if err != nil {
		return job.Result{}, err
	}
	r := &report{
		Schema: reports.Schema, Kustomize: stock.LinkedVersion, Cases: len(loaded.Focused), Percent: statements.Total.Percent(),
		Minimum: j.Minimum, Statements: statements, UnusedFields: Unused(loaded.Focused), Layering: MeasureLayering(loaded.Focused),
		Warnings: append(j.Warnings(loaded.Corpus, false), notBuilt(statements.NotRun)...),
	}
	if j.Faults > 0 {
		if r.Faults, err = j.plantFaults(ctx, console, harness.Runner, loaded.Focused); err != nil {
			return job.Result{}, err
		}
		r.Warnings = append(r.Warnings, r.Faults.refuted()...)
	}
	return job.Result{Report: r, Failed: r.Percent < r.Minimum || r.Faults != nil && r.Faults.fallsShort()}, nil
}

// notBuilt says, for each reason, which cases add nothing to the figure.
func notBuilt(results []runner.Result) (warnings []string) {
	byReason := map[string][]string{}
	for _, result := range results {
		byReason[result.Reason] = append(byReason[result.Reason], result.Case)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		ids := byReason[reason]
		named := text.Head(strings.Join(ids, ", "), 100)
		warnings = append(warnings, fmt.Sprintf("%s not built (%s): %s", text.Count(len(ids), "case"), named, reason))
	}
	return warnings
}

type report struct {
	Schema    int     `json:"schema"`
	Kustomize string  `json:"kustomize"`
	Cases     int     `json:"cases"`
	Percent   float64 `json:"percent"`
	Minimum   float64 `json:"minimum,omitempty"`
	*Statements
	UnusedFields []string `json:"unusedFields"`
	Layering
	Faults   *faultsReport `json:"faults,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
}

func (r *report) Summary() string {
	subject := fmt.Sprintf("%d cases cover", r.Cases)
	if r.Cases == 1 {
		subject = "1 case covers"
	}
	return fmt.Sprintf("%s %d of %d statements of kustomize %s: %.1f%%",
		subject, r.Total.Covered, r.Total.Statements, r.Kustomize, r.Percent)
}

func (r *report) Page(reports.Style) page.Page {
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
	addList := func(title string, all []string) { p.Add(titledList(title, all)...) }
	addList("Functions that no case enters", functions)
	addList("Fields, plugins and flags that no case uses", r.UnusedFields)
	p.Add(page.Heading{page.Textf("Pairs of fields across layers that no case holds: %d of %d", len(r.UnheldPairs), r.Pairs)})
	if len(r.UnheldPairs) > 0 {
		p.Add(page.Listing{Text: strings.Join(byLowerField(r.UnheldPairs), "\n")})
	}
	p.Add(page.Heading{page.Textf("Cases with %d or more kustomizations: %d", deepLayers, r.Layered)})
	total, check := page.Text(r.Summary()), page.Check{Suite: "coverage", Name: "statements"}
	if r.Percent < r.Minimum {
		total = page.Textf("%s, below the minimum of %g%%", r.Summary(), r.Minimum).In(page.Bad)
		check.Failure = total.Text
	}
	p.Checks = []page.Check{check}
	page.AddWarnings(&p, "coverage", r.Warnings)
	if r.Faults == nil {
		p.Add(page.Line{}, page.Line{total})
		return p
	}
	open, explained := r.Faults.survivors()
	addList("Survivors with a model-labelled reason why no case catches them", explained)
	addList("Other planted faults that no case catches", open)
	p.Add(r.Faults.Fuzzing.blocks()...)
	caught, check := r.Faults.verdict()
	p.Checks = append(p.Checks, check)
	p.Add(page.Line{}, page.Line{total}, page.Line{caught})
	return p
}

func titledList(title string, all []string) []page.Block {
	blocks := []page.Block{page.Heading{page.Textf("%s: %d", title, len(all))}}
	for lines := range slices.Chunk(all, 200) { // a longer listing would be cut
		blocks = append(blocks, page.Listing{Text: strings.Join(lines, "\n")})
	}
	return blocks
}
