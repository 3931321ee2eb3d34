package corpus

import (
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// Show is the work of `case show`. name is a case's ID, or the path of its file.
func (s Source) Show(name string) (job.Result, error) {
	loaded, c, err := s.loadCase(name)
	if err != nil {
		return job.Result{}, err
	}
	content, err := c.Format()
	return job.Result{Report: &shownCase{
		Schema: reports.Schema, listedCase: listedFrom(c), Expectation: c.Expectation(), Text: string(content),
		Results: append([]runner.Result{}, loaded.Store.Results(c)...),
	}}, err
}

func (s Source) loadCase(name string) (*Corpus, *cases.Case, error) {
	loaded, err := s.Load()
	if err != nil {
		return nil, nil, err
	}
	if !strings.HasSuffix(name, cases.Extension) {
		c, err := loaded.Find(name)
		return loaded, c, err
	}
	if i := slices.IndexFunc(loaded.Cases, func(c *cases.Case) bool { return sameFile(c.Path, name) }); i >= 0 {
		return loaded, loaded.Cases[i], nil
	}
	alone, err := cases.Load(name)
	if err != nil {
		return nil, nil, err
	}
	return loaded, alone[0], nil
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
	rest := slices.DeleteFunc(slices.Clone(s.Results), func(r runner.Result) bool { return !reports.Applies(r) })
	for len(rest) > 0 {
		first := rest[0]
		isAlike := func(r runner.Result) bool { return r.Verdict == first.Verdict && r.Reason == first.Reason }
		alike := slices.DeleteFunc(slices.Clone(rest), func(r runner.Result) bool { return !isAlike(r) })
		rest = slices.DeleteFunc(rest, isAlike)
		addVerdict(&p, alike)
	}
	return p
}

// addVerdict shows results that have one verdict and one reason. The oldest release comes first.
func addVerdict(p *page.Page, alike []runner.Result) {
	first, newest := alike[0], alike[0]
	var names []string
	for _, r := range alike {
		names = append(names, r.Engine)
		if slices.Contains(engines.Releases(), r.Engine) {
			newest = r
		}
	}
	verdict := page.Text(string(first.Verdict)).In(page.Warn)
	if first.Verdict == runner.Pass {
		verdict.Tone = page.Good
	}
	p.Add(page.Heading{verdict, page.Text(": " + SpellEngines(names))})
	switch {
	case first.Reason != "":
		p.Add(page.Listing{Text: first.Reason, Diff: first.Error == ""})
	case newest.Error != "": // a case that asks for a refusal does not say what it looks like
		p.Add(page.Listing{Text: newest.Engine + " says: " + newest.Error})
	}
}
