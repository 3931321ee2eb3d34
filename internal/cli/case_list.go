package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// caseFilter keeps the cases that meet every condition that is set.
type caseFilter struct {
	area, basis, feature, search, engine, verdict string
	differs, workaround                           bool
}

func newCaseListCommand() *cobra.Command {
	var from corpusFlags
	var out output
	var filter caseFilter
	var focus string
	var features bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List cases, or the features that they can name",
		Example: `  kustcheck case list --feature replacements --differs
  kustcheck case list --engine kustomize@v5.8.2 --verdict crash
  kustcheck case list --search issues/5375
  kustcheck case list --features`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			loaded, err := from.load()
			if err != nil {
				return err
			}
			selected, _, err := loaded.focus(focus)
			if err == nil {
				err = filter.check(loaded)
			}
			if err != nil {
				return err
			}
			selected = slices.DeleteFunc(selected, func(c *cases.Case) bool { return !filter.keeps(loaded, c) })
			if features {
				return out.write(listFeatures(selected))
			}
			return out.write(listCases(selected))
		},
	}
	from.register(cmd)
	out.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&focus, "focus", "", "only IDs that match this `regexp`")
	flags.StringVar(&filter.area, "area", "", "only this `area`, the first part of an ID")
	flags.StringVar(&filter.basis, "basis", "", "only this `basis`")
	flags.StringVar(&filter.feature, "feature", "", "only cases that name this `feature`")
	flags.StringVar(&filter.search, "search", "", "only cases with this `text` in the ID, title, note or sources")
	flags.StringVar(&filter.verdict, "verdict", "", "only cases with this recorded `verdict`")
	flags.StringVar(&filter.engine, "engine", "", "look at the verdict of this `engine` alone; without --verdict, any but pass")
	flags.BoolVar(&filter.differs, "differs", false, "only cases on which releases that support them differ")
	flags.BoolVar(&filter.workaround, "has-workaround", false, "only cases with a workaround")
	flags.BoolVar(&features, "features", false, "list the features instead")
	return cmd
}

// check refuses a misspelt value, which would otherwise just match nothing.
func (f *caseFilter) check(c *corpus) error {
	f.engine = engines.Describe(f.engine).Name
	var areas, bases, features, verdicts []string
	for _, each := range c.cases {
		areas = append(areas, each.Area())
	}
	for _, basis := range cases.Bases() {
		bases = append(bases, string(basis))
	}
	for _, feature := range cases.Features() {
		features = append(features, feature.Name)
	}
	for _, verdict := range runner.Verdicts() {
		verdicts = append(verdicts, string(verdict))
	}
	for _, flag := range []struct {
		name, value string
		known       []string
	}{{"area", f.area, areas}, {"basis", f.basis, bases}, {"feature", f.feature, features}, {"verdict", f.verdict, verdicts}, {"engine", f.engine, c.store.Engines()}} {
		if flag.value != "" && !slices.Contains(flag.known, flag.value) {
			return fmt.Errorf("--%s: the corpus has no %s %q%s", flag.name, flag.name, flag.value, text.Suggest(flag.value, flag.known))
		}
	}
	return nil
}

func (f *caseFilter) keeps(in *corpus, c *cases.Case) bool {
	prose := strings.ToLower(strings.Join(append([]string{c.ID, c.Title, c.Note}, c.Sources...), "\n"))
	switch {
	case f.area != "" && f.area != c.Area(), f.basis != "" && cases.Basis(f.basis) != c.Basis,
		f.feature != "" && !slices.Contains(c.Features, f.feature), f.workaround && c.Workaround == "",
		!strings.Contains(prose, strings.ToLower(f.search)):
		return false
	case f.verdict == "" && f.engine == "" && !f.differs:
		return true
	}
	hasVerdict, behaviours := f.verdict == "" && f.engine == "", map[string]bool{}
	for _, result := range in.store.Results(c) {
		if f.engine == "" || f.engine == result.Engine {
			hasVerdict = hasVerdict || string(result.Verdict) == f.verdict || f.verdict == "" && result.Verdict != runner.Pass
		}
		if result.Verdict != runner.Unsupported && slices.Contains(engines.Releases(), result.Engine) {
			behaviours[string(result.Verdict)+result.Output] = true
		}
	}
	return hasVerdict && (!f.differs || len(behaviours) > 1)
}

type caseList struct {
	Schema int          `json:"schema"`
	Cases  []listedCase `json:"cases"`
	// Reports counts the distinct issue and pull request threads that the cases cite.
	Reports int `json:"reports"`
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
	return page.Page{Title: "Cases", Blocks: []page.Block{table, total}}
}

type featureList struct {
	Schema   int             `json:"schema"`
	Features []listedFeature `json:"features"`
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
		table.Rows = append(table.Rows, []page.Span{page.Code(f.Name), page.Text(cmp.Or(f.Since, "-")), page.Text(strconv.Itoa(f.Cases)), page.Text(f.Summary)})
	}
	return page.Page{Title: "Features", Blocks: []page.Block{table}}
}
