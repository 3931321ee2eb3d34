package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// List is the work of `case list`. It keeps the cases that meet every condition that is set.
type List struct {
	Selection
	Area, Basis, Feature, Search, Engine, Verdict string
	Differs, HasWorkaround                        bool
	// Features lists the features of those cases instead.
	Features bool
}

// Run lists the cases.
func (l List) Run() (job.Result, error) {
	loaded, err := l.Select()
	if err != nil {
		return job.Result{}, err
	}
	var note string
	if l.Engine, note, err = job.Recorded(l.Engine, loaded.Store.Engines()); err != nil {
		return job.Result{}, err
	}
	if err := l.check(loaded.Corpus); err != nil {
		return job.Result{}, err
	}
	kept := slices.DeleteFunc(loaded.Focused, func(c *cases.Case) bool { return !l.keepsHeader(c) || !l.keepsResults(loaded.Store, c) })
	list := listCases(kept)
	list.Warnings = l.Warnings(loaded.Corpus, l.Differs || l.Verdict != "")
	result := job.Result{Report: list}
	if l.Features {
		features := listFeatures(kept)
		features.Warnings = list.Warnings
		result.Report = features
	}
	if note != "" {
		result.Notes = []string{note}
	}
	return result, nil
}

// check refuses a misspelt value, which would otherwise just match nothing.
func (l List) check(c *Corpus) error {
	return cmp.Or(
		checkValue("area", l.Area, c.Cases, (*cases.Case).Area),
		checkValue("basis", l.Basis, cases.Bases(), func(b cases.Basis) string { return string(b) }),
		checkValue("feature", l.Feature, cases.Features(), func(f cases.Feature) string { return f.Name }),
		checkValue("verdict", l.Verdict, runner.Verdicts(), func(v runner.Verdict) string { return string(v) }),
		checkValue("engine", l.Engine, c.Store.Engines(), strings.Clone),
	)
}

func checkValue[T any](flag, value string, known []T, nameOf func(T) string) error {
	names := make([]string, len(known))
	for i, each := range known {
		names[i] = nameOf(each)
	}
	if value == "" || slices.Contains(names, value) {
		return nil
	}
	return fmt.Errorf("--%s: the corpus has no %[1]s %q%s", flag, value, text.Suggest(value, names))
}

func (l List) keepsHeader(c *cases.Case) bool {
	prose := strings.ToLower(strings.Join(append([]string{c.ID, c.Title, c.Note}, c.Sources...), "\n"))
	return (l.Area == "" || l.Area == c.Area()) &&
		(l.Basis == "" || l.Basis == string(c.Basis)) &&
		(l.Feature == "" || slices.Contains(c.Features, l.Feature)) &&
		(!l.HasWorkaround || c.Workaround != "") &&
		strings.Contains(prose, strings.ToLower(l.Search))
}

func (l List) keepsResults(store golden.Store, c *cases.Case) bool {
	hasVerdict := l.Verdict == "" && l.Engine == ""
	if hasVerdict && !l.Differs {
		return true
	}
	behaviours := map[string]bool{}
	for _, result := range store.Results(c) {
		if l.Engine == "" || l.Engine == result.Engine {
			hasVerdict = hasVerdict || string(result.Verdict) == l.Verdict || l.Verdict == "" && result.Verdict != runner.Pass
		}
		if result.Verdict != runner.Unsupported && slices.Contains(engines.Releases(), result.Engine) {
			behaviours[string(result.Verdict)+result.Output] = true
		}
	}
	return hasVerdict && (!l.Differs || len(behaviours) > 1)
}

type caseList struct {
	Schema int          `json:"schema"`
	Cases  []listedCase `json:"cases"`
	// Reports counts the distinct issue and pull request threads that the cases cite.
	Reports  int      `json:"reports"`
	Warnings []string `json:"warnings,omitempty"`
}

type listedCase struct {
	ID         string      `json:"id"`
	Title      string      `json:"title"`
	Basis      cases.Basis `json:"basis"`
	Features   []string    `json:"features,omitempty"`
	Sources    []string    `json:"sources,omitempty"`
	Workaround string      `json:"workaround,omitempty"`
}

func listedFrom(c *cases.Case) listedCase {
	return listedCase{ID: c.ID, Title: c.Title, Basis: c.Basis, Features: c.Features, Sources: c.Sources, Workaround: c.Workaround}
}

func listCases(selected []*cases.Case) *caseList {
	list, cited := &caseList{Schema: reports.Schema, Cases: []listedCase{}}, map[string]bool{}
	for _, c := range selected {
		list.Cases = append(list.Cases, listedFrom(c))
		for _, report := range c.Reports() {
			cited[strings.Replace(report, "/pull/", "/issues/", 1)] = true // GitHub numbers both together
		}
	}
	list.Reports = len(cited)
	return list
}

func (l *caseList) Page(reports.Style) page.Page {
	table := page.Table{Head: []string{"case", "basis", "title"}}
	for _, c := range l.Cases {
		table.Rows = append(table.Rows, []page.Span{page.Code(c.ID), page.Text(string(c.Basis)).In(page.Muted), page.Text(c.Title)})
	}
	total := page.Line{page.Textf("%s, citing %s", text.Count(len(l.Cases), "case"), text.Count(l.Reports, "report"))}
	p := page.Page{Title: "Cases", Blocks: []page.Block{table, total}}
	page.AddWarnings(&p, "cases", l.Warnings)
	return p
}

type featureList struct {
	Schema   int             `json:"schema"`
	Features []listedFeature `json:"features"`
	Warnings []string        `json:"warnings,omitempty"`
}

type listedFeature struct {
	cases.Feature
	Cases int `json:"cases"`
}

func listFeatures(selected []*cases.Case) *featureList {
	list := &featureList{Schema: reports.Schema}
	for _, feature := range cases.Features() {
		listed := listedFeature{Feature: feature}
		for _, c := range selected {
			if slices.Contains(c.Features, feature.Name) {
				listed.Cases++
			}
		}
		list.Features = append(list.Features, listed)
	}
	return list
}

func (l *featureList) Page(reports.Style) page.Page {
	table := page.Table{Head: []string{"feature", "since", "cases", "what"}}
	for _, f := range l.Features {
		since := cmp.Or(f.Since, "-")
		table.Rows = append(table.Rows, []page.Span{page.Code(f.Name), page.Text(since), page.Textf("%d", f.Cases), page.Text(f.Summary)})
	}
	p := page.Page{Title: "Features", Blocks: []page.Block{table}}
	page.AddWarnings(&p, "cases", l.Warnings)
	return p
}
