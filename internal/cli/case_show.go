package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

func newCaseShowCommand() *cobra.Command {
	var from corpusFlags
	var out output
	cmd := &cobra.Command{
		Use:               "show ID",
		Short:             "Show a case, and what each engine does with it",
		Example:           "  kustcheck case show replacements/wildcard-create",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: from.completeID,
		RunE: func(_ *cobra.Command, args []string) error {
			loaded, c, err := from.loadCase(args[0])
			if err != nil {
				return err
			}
			content, err := c.Format()
			if err != nil {
				return err
			}
			return out.write(&shownCase{
				Schema: reports.Schema, listedCase: listedFrom(c), Expectation: c.Expectation(), Text: string(content),
				Results: append([]runner.Result{}, loaded.store.Results(c)...),
			})
		},
	}
	from.register(cmd)
	out.register(cmd)
	return cmd
}

// loadCase returns the corpus and one case: by its ID, or the path of its file.
func (f *corpusFlags) loadCase(name string) (*corpus, *cases.Case, error) {
	loaded, err := f.load()
	if err != nil {
		return nil, nil, err
	}
	if !strings.HasSuffix(name, cases.Extension) {
		c, err := loaded.find(name)
		return loaded, c, err
	}
	if i := slices.IndexFunc(loaded.cases, func(c *cases.Case) bool { return sameFile(c.Path, name) }); i >= 0 {
		return loaded, loaded.cases[i], nil
	}
	alone, err := cases.Load(name)
	if err != nil {
		return nil, nil, err
	}
	return loaded, alone[0], nil
}

func (f *corpusFlags) completeID(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	loaded, err := f.load()
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	ids := make([]string, len(loaded.cases))
	for i, c := range loaded.cases {
		ids[i] = c.ID
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

type shownCase struct {
	Schema int `json:"schema"`
	listedCase
	Expectation []string        `json:"expectation"`
	Text        string          `json:"text"`
	Results     []runner.Result `json:"results"`
}

func (s *shownCase) Page(reports.Style) page.Page {
	p := page.Page{Title: s.Title}
	p.Add(page.Heading{page.Code(s.ID)}, page.Listing{Text: s.Text})
	if len(s.Results) == 0 {
		p.Add(page.Line{page.Text("No current golden is recorded.")})
	}
	for rest := slices.Clone(s.Results); len(rest) > 0; {
		first := rest[0]
		var names []string
		rest = slices.DeleteFunc(rest, func(r runner.Result) bool {
			same := r.Verdict == first.Verdict && r.Reason == first.Reason
			if same {
				names = append(names, r.Engine)
			}
			return same
		})
		verdict := page.Text(string(first.Verdict)).In(page.Warn)
		if first.Verdict == runner.Pass {
			verdict.Tone = page.Good
		}
		p.Add(page.Heading{verdict, page.Text(": " + spellEngines(names))})
		if first.Reason != "" {
			p.Add(page.Listing{Text: first.Reason, Diff: true})
		}
	}
	return p
}
