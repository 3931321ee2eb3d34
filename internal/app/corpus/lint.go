package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// Lint is the work of `case lint`.
type Lint struct {
	// Path is a case file or a directory of them. If it is empty, the whole built-in corpus is checked.
	Path      string
	GoldenDir string
}

// Run checks the cases, and fails on any problem.
func (l Lint) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	if _, err := os.Stat(l.Path); l.Path != "" && err != nil {
		return job.Result{}, text.FileError(l.Path, err)
	}
	checkout := findCheckout()
	linter := cases.Linter{Corpus: l.Path == "" || checkout != "" && isUnder(casesIn(checkout), l.Path)}
	source := Source{GoldenDir: l.GoldenDir}
	if !linter.Corpus {
		source.CasesDir = l.Path
	}
	c, casesErr, goldensErr := source.read(checkout)
	malformed := problemsOf(casesErr)
	if linter.Corpus && l.Path != "" { // part of the corpus is checked against the rest of it
		linter.Others = c.Cases
		c.Cases = slices.DeleteFunc(slices.Clone(c.Cases), func(c *cases.Case) bool { return !isUnder(l.Path, c.Path) })
		malformed = slices.DeleteFunc(malformed, func(p cases.Problem) bool { return !isUnder(l.Path, p.File) })
	}
	if len(c.Cases) == 0 && !slices.ContainsFunc(malformed, func(p cases.Problem) bool { return p.File != "" }) {
		return job.Result{}, cmp.Or(casesErr, fmt.Errorf("%s: holds no case", l.Path))
	}
	if goldensErr != nil {
		return job.Result{}, goldensErr
	}
	if err := c.runUnrecorded(ctx, console); err != nil {
		return job.Result{}, err
	}
	linter.Passing = func(of *cases.Case) (passing []string, recorded bool) {
		return c.Passing(of), slices.ContainsFunc(c.Store.Results(of), func(r runner.Result) bool { return !r.NotRun })
	}
	report := &lintReport{Schema: reports.Schema, Cases: len(c.Cases) + len(malformed), Problems: append(malformed, linter.Lint(c.Cases)...)}
	if linter.Corpus {
		report.Problems = append(report.Problems, c.unfair(slices.Concat(c.Cases, linter.Others))...)
	}
	twins, err := c.brokenTwins(ctx, console)
	if err != nil {
		return job.Result{}, err
	}
	report.Problems = append(report.Problems, twins...)
	if l.Path != "" && casesErr == nil {
		report.Warnings = Strays(l.Path)
	}
	return job.Result{Report: report, Failed: len(report.Problems) > 0}, nil
}

// problemsOf splits the error of cases.Load, which joins one error for each file.
func problemsOf(loadErr error) []cases.Problem {
	problems := []cases.Problem{}
	joined, _ := loadErr.(interface{ Unwrap() []error })
	if joined == nil {
		return problems
	}
	for _, err := range joined.Unwrap() {
		problem := cases.Problem{Rule: malformedRule, Message: err.Error()}
		if fault, ok := errors.AsType[*text.Fault](err); ok {
			problem.File = fault.File
		}
		problems = append(problems, problem)
	}
	return problems
}

func isUnder(dir, path string) bool {
	absDir, dirErr := filepath.Abs(dir)
	absPath, pathErr := filepath.Abs(path)
	rel, err := filepath.Rel(absDir, absPath)
	return dirErr == nil && pathErr == nil && err == nil && filepath.IsLocal(rel)
}

// runUnrecorded gets results from the default engines for the cases that have no current golden.
func (c *Corpus) runUnrecorded(ctx context.Context, console *job.Console) error {
	unrecorded := slices.DeleteFunc(slices.Clone(c.Cases), func(each *cases.Case) bool { return c.Store[each.ID].Digest == each.Digest() })
	if len(unrecorded) == 0 {
		return nil
	}
	harness := job.Execution{}.Start(console)
	defer harness.Close()
	list, err := harness.Open(ctx, engines.Library, engines.Reference)
	if err != nil {
		return err
	}
	results, err := harness.Run(ctx, unrecorded, list)
	c.Store = c.Store.With(unrecorded, results)
	return err
}

// brokenTwins tries on the reference engine each twin that no engine is recorded to get through. A run only reaches
// a twin after a refusal, so one that can never succeed would otherwise go unseen.
func (c *Corpus) brokenTwins(ctx context.Context, console *job.Console) (problems []cases.Problem, err error) {
	untried := slices.DeleteFunc(slices.Clone(c.Cases), func(each *cases.Case) bool {
		refusedRightly := func(r runner.Result) bool { return r.Verdict == runner.Pass && r.Error != "" }
		return each.Twin == nil || slices.ContainsFunc(c.Store.Results(each), refusedRightly)
	})
	if len(untried) == 0 {
		return nil, nil
	}
	harness := job.Execution{}.Start(console)
	defer harness.Close()
	list, err := harness.Open(ctx, engines.Reference)
	if err != nil {
		return nil, err
	}
	for _, each := range untried {
		twin, err := harness.Execute(ctx, list[0], each.Twin.Of(each.Input))
		if err != nil {
			return nil, err
		}
		if twin.Error != "" && twin.Status != engines.Unsupported {
			message := "its twin fails: " + text.Tail(twin.Error, 300)
			problems = append(problems, cases.Problem{File: each.Path, Rule: "broken-twin", Message: message})
		}
	}
	return problems, nil
}

const malformedRule = "malformed"

type lintReport struct {
	Schema   int             `json:"schema"`
	Cases    int             `json:"cases"`
	Problems []cases.Problem `json:"problems"`
	Warnings []string        `json:"warnings,omitempty"`
}

func (r *lintReport) Summary() string {
	return text.Count(r.Cases, "case") + ", " + text.Count(len(r.Problems), "problem")
}

func (r *lintReport) Page(reports.Style) page.Page {
	p := page.Page{Title: "kustcheck case lint"}
	for _, problem := range r.Problems {
		message := problem.Message
		if problem.Rule != malformedRule { // which already starts with the file and line
			message = problem.File + ": " + message
		}
		p.Add(page.Line{page.Text(message), page.Textf(" [%s]", problem.Rule).In(page.Muted)})
		p.Checks = append(p.Checks, page.Check{Suite: problem.Rule, Name: problem.File, Failure: problem.Message, File: problem.File})
	}
	if len(r.Problems) == 0 {
		p.Checks = []page.Check{{Suite: "lint", Name: r.Summary()}}
	}
	p.Add(page.Line{page.Text(r.Summary())})
	page.AddWarnings(&p, "lint", r.Warnings)
	return p
}
