package assertions

import (
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// result is one test on one target.
type result struct {
	Title string `json:"title"`
	// Source is where the test is written.
	Source  string         `json:"source"`
	Target  string         `json:"target"`
	Verdict runner.Verdict `json:"verdict"`
	Reason  string         `json:"reason,omitempty"`

	test test
}

// on returns the result of a test on a target, with no verdict yet.
func (t test) on(target string) result {
	return result{test: t, Title: t.Title, Source: t.Path, Target: target}
}

func (r result) failed(reason string) result {
	r.Verdict, r.Reason = runner.Fail, reason
	return r
}

type report struct {
	Schema  int          `json:"schema"`
	OK      bool         `json:"ok"`
	Engine  engines.Info `json:"engine"`
	Results []result     `json:"results"`
}

// Summary words the result in one line.
func (r *report) Summary() string {
	counts := map[runner.Verdict]int{}
	for _, each := range r.Results {
		counts[each.Verdict]++
	}
	return repo.Tally(repo.Unit{One: "check", Many: "checks"}, runner.Verdicts(), counts)
}

// Page implements Report.
func (r *report) Page(style reports.Style) page.Page {
	p := page.Page{Title: "kustcheck test: " + r.Engine.Name}
	passed := page.Table{Head: []string{"passed", "target"}}
	for _, each := range r.Results {
		check := page.Check{Suite: each.Title, Name: each.Target, File: each.test.file, Detail: each.Reason}
		if each.Verdict == runner.Pass {
			passed.Rows = append(passed.Rows, []page.Span{page.Text(each.Title), page.Code(each.Target)})
		} else {
			first, _, _ := strings.Cut(each.Reason, "\n")
			check.Failure = string(each.Verdict) + ": " + first
			p.Add(page.Heading{page.Text(string(each.Verdict) + ": " + each.Title).In(page.Bad)})
			p.Add(page.Line{page.Code(each.Target), page.Text(", by " + each.Source).In(page.Muted)}, page.Listing{Text: each.Reason})
		}
		p.Checks = append(p.Checks, check)
	}
	if style.Verbose && len(passed.Rows) > 0 {
		p.Add(passed)
	}
	p.Add(repo.Outcome(r.Summary(), r.OK))
	return p
}
