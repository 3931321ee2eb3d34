package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

func newCaseLintCommand() *cobra.Command {
	var out output
	var goldenDir string
	cmd := &cobra.Command{
		Use:   "lint [PATH]",
		Short: "Check cases for mistakes",
		Long: `Check the case file or directory at PATH, or the whole built-in corpus. docs/cases.md lists the
rules. Those that need results use the goldens, and the default engines for a case without any.`,
		Example: "  kustcheck case lint\n  kustcheck case lint tests --golden tests/golden",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := newLintRun(append(args, "")[0], goldenDir)
			if err != nil {
				return err
			}
			report, err := l.lint(cmd.Context())
			if err == nil {
				err = out.write(report)
			}
			if err != nil {
				return err
			}
			return findingsUnless(len(report.Problems) == 0)
		},
	}
	out.register(cmd)
	cmd.Flags().StringVar(&goldenDir, "golden", "", "take results from the goldens in this `directory`")
	return cmd
}

// lintRun is the cases to check, and what they are checked against.
type lintRun struct {
	linter    cases.Linter
	cases     []*cases.Case
	malformed []error
	store     golden.Store
}

func newLintRun(path, goldenDir string) (*lintRun, error) {
	checkout := findCheckout()
	corpusDir := filepath.Join(checkout, "cases")
	l := &lintRun{linter: cases.Linter{Corpus: path == "" || checkout != "" && isUnder(corpusDir, path)}}
	if _, err := os.Stat(path); path != "" && err != nil {
		return nil, text.FileError(path, err)
	}
	var err error
	switch {
	case !l.linter.Corpus:
		l.cases, err = cases.Load(path)
	case checkout != "":
		l.cases, err = cases.Load(corpusDir)
		goldenDir = cmp.Or(goldenDir, filepath.Join(checkout, "golden", "data"))
	default:
		l.cases, err = cases.Builtin()
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok { // Load joins one error for each file
		l.malformed = joined.Unwrap()
	}
	if l.linter.Corpus && path != "" { // part of the corpus is checked against the rest of it
		l.linter.Others = l.cases
		l.cases = slices.DeleteFunc(slices.Clone(l.cases), func(c *cases.Case) bool { return !isUnder(path, c.Path) })
		l.malformed = slices.DeleteFunc(l.malformed, func(err error) bool { return !isUnder(path, fileNamedIn(err)) })
	}
	if len(l.cases) == 0 && !slices.ContainsFunc(l.malformed, func(err error) bool { return strings.HasSuffix(fileNamedIn(err), cases.Extension) }) {
		return nil, cmp.Or(err, fmt.Errorf("%s: holds no case", path))
	}
	switch err = nil; {
	case goldenDir != "":
		l.store, err = golden.Load(goldenDir)
	case l.linter.Corpus:
		l.store, err = golden.Builtin()
	}
	return l, err
}

// fileNamedIn returns the case file that a parse error starts with.
func fileNamedIn(err error) string {
	if before, _, found := strings.Cut(err.Error(), cases.Extension+":"); found {
		return before + cases.Extension
	}
	return ""
}

func isUnder(dir, path string) bool {
	absDir, dirErr := filepath.Abs(dir)
	absPath, pathErr := filepath.Abs(path)
	rel, err := filepath.Rel(absDir, absPath)
	return dirErr == nil && pathErr == nil && err == nil && filepath.IsLocal(rel)
}

func (l *lintRun) lint(ctx context.Context) (*lintReport, error) {
	if err := l.runUnrecorded(ctx); err != nil {
		return nil, err
	}
	l.linter.Passing = func(c *cases.Case) (passing []string, recorded bool) {
		for _, result := range l.store.Results(c) {
			recorded = recorded || !result.NotRun
			if result.Verdict == runner.Pass {
				passing = append(passing, result.Engine)
			}
		}
		return passing, recorded
	}
	report := &lintReport{Schema: reports.Schema, Cases: len(l.cases) + len(l.malformed), Problems: []cases.Problem{}}
	for _, err := range l.malformed {
		report.Problems = append(report.Problems, cases.Problem{File: fileNamedIn(err), Rule: malformedRule, Message: err.Error()})
	}
	report.Problems = append(report.Problems, l.linter.Lint(l.cases)...)
	return report, nil
}

// runUnrecorded gets results from the default engines for the cases that have no current golden.
func (l *lintRun) runUnrecorded(ctx context.Context) error {
	unrecorded := slices.DeleteFunc(slices.Clone(l.cases), func(c *cases.Case) bool { return l.store[c.ID].Digest == c.Digest() })
	if len(unrecorded) == 0 {
		return nil
	}
	var defaults execution
	r, err := defaults.runner()
	if err != nil {
		return err
	}
	list, err := defaults.open(ctx, engines.Library, engines.Reference)
	if err != nil {
		return err
	}
	defer engines.Close(list...)
	results, err := r.Run(ctx, unrecorded, list)
	l.store = l.store.With(unrecorded, results)
	return err
}

const malformedRule = "malformed"

type lintReport struct {
	Schema   int             `json:"schema"`
	Cases    int             `json:"cases"`
	Problems []cases.Problem `json:"problems"`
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
	return p
}
