package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/runner"
)

// effect is what moving between two engines does to a case.
type effect string

const (
	effectNone      effect = ""
	effectRegressed effect = "regressed"
	effectFixed     effect = "fixed"
	effectSupported effect = "newly supported"
	effectChanged   effect = "changed"
)

// effects are in the order that matters to someone who upgrades.
var effects = []effect{effectRegressed, effectChanged, effectFixed, effectSupported}

// effectOf classifies a case. Only a documented or confirmed expectation, or a crash, makes one side
// wrong: a wish or an observed behaviour merely changes. The site's effectOf is the same rule, and
// the browser test checks that the two agree.
func effectOf(basis cases.Basis, from, to runner.Result) effect {
	wrong := func(r runner.Result) bool {
		return basis.Conformance() || r.Verdict == runner.Crash || r.Verdict == runner.Timeout
	}
	switch {
	case alike(from, to), from.Verdict == runner.Unsupported && to.Verdict == runner.Unsupported:
		return effectNone
	case from.Verdict == runner.Unsupported && to.Verdict == runner.Pass:
		return effectSupported
	case from.Verdict == runner.Pass && wrong(to):
		return effectRegressed
	case to.Verdict == runner.Pass && wrong(from):
		return effectFixed
	}
	return effectChanged
}

// upgrade is how the cases of a run differ between two of its engines.
type upgrade struct {
	Schema  int             `json:"schema"`
	From    string          `json:"from"`
	To      string          `json:"to"`
	Changes []upgradeChange `json:"changes"`
	Same    int             `json:"same"`
	// Skipped are the IDs of the cases that either engine has no result for.
	Skipped []string `json:"skipped"`
}

type upgradeChange struct {
	Case       string        `json:"case"`
	Title      string        `json:"title"`
	Basis      cases.Basis   `json:"basis"`
	Effect     effect        `json:"effect"`
	Sources    []string      `json:"sources,omitempty"`
	Workaround string        `json:"workaround,omitempty"`
	From       runner.Result `json:"from"`
	To         runner.Result `json:"to"`
}

// engine returns the name under which the run holds an engine, however that is spelt.
func (r *Run) engine(spec string) (string, error) {
	names := r.engineNames()
	if name := engines.Describe(spec).Name; slices.Contains(names, name) {
		return name, nil
	}
	return "", fmt.Errorf("there are no results for %s, only for %s", spec, strings.Join(names, ", "))
}

// Upgrade reports what is fixed, what regresses and what else changes between two engines of the run.
func (r *Run) Upgrade(from, to string) (Report, error) {
	u := &upgrade{Schema: Schema, Changes: []upgradeChange{}, Skipped: []string{}}
	var err error
	if u.From, err = r.engine(from); err != nil {
		return nil, err
	}
	if u.To, err = r.engine(to); err != nil {
		return nil, err
	}
	results := matrixOf(r.Results)
	for _, c := range r.Cases {
		before, after := results.at(c, u.From), results.at(c, u.To)
		effect := effectOf(c.Basis, before, after)
		switch {
		case before.Verdict == runner.Skipped || after.Verdict == runner.Skipped:
			u.Skipped = append(u.Skipped, c.ID)
		case effect == effectNone:
			u.Same++
		default:
			u.Changes = append(u.Changes, upgradeChange{
				Case: c.ID, Title: c.Title, Basis: c.Basis, Sources: c.Sources, Workaround: c.Workaround,
				Effect: effect, From: before, To: after,
			})
		}
	}
	return u, nil
}

func (u *upgrade) with(e effect) []upgradeChange {
	return where(u.Changes, func(c upgradeChange) bool { return c.Effect == e })
}

// Summary counts the cases by effect.
func (u *upgrade) Summary() string {
	counts := each(effects, func(e effect) string { return fmt.Sprintf("%d %s", len(u.with(e)), e) })
	return fmt.Sprintf("%s → %s: %s, %d the same, %d skipped", u.From, u.To, strings.Join(counts, ", "), u.Same, len(u.Skipped))
}

// Page gives each regression in full, and a line to every other change.
func (u *upgrade) Page(style Style) page.Page {
	p := page.Page{Title: "From " + u.From + " to " + u.To}
	for _, name := range []string{u.From, u.To} {
		if labels := bundledBy(engines.Describe(name)); len(labels) > 0 {
			p.Add(page.Line{page.Code(name), page.Text(" has the kustomize of " + strings.Join(labels, "; ")).In(page.Muted)})
		}
	}
	tones := map[effect]page.Tone{effectRegressed: page.Bad, effectChanged: page.Warn, effectFixed: page.Good, effectSupported: page.Good}
	for _, e := range effects {
		changes := u.with(e)
		if len(changes) == 0 {
			continue
		}
		p.Add(page.Heading{page.Textf("%s %s", text.Count(len(changes), "case"), e).In(tones[e])})
		table := page.Table{Head: []string{"case", "before", "after", "rule"}}
		for _, c := range changes {
			check := page.Check{Suite: u.To, Name: c.Case}
			if e == effectRegressed {
				check.Failure, check.Detail = "regressed since "+u.From, c.To.Reason
			} else if c.To.Verdict != runner.Pass {
				check.Skip, check.Detail = "changed since "+u.From, c.To.Reason
			}
			p.Checks = append(p.Checks, check)
			if e == effectRegressed || style.Verbose {
				p.Add(c.inFull()...)
			} else {
				table.Rows = append(table.Rows, []page.Span{
					page.Code(c.Case), page.Text(string(c.From.Verdict)), page.Text(string(c.To.Verdict)), page.Text(c.Title),
				})
			}
		}
		if len(table.Rows) > 0 {
			p.Add(table)
		}
	}
	p.Add(page.Line{}, page.Line{page.Text(u.Summary())})
	return p
}

func (c upgradeChange) inFull() []page.Block {
	describe := func(side runner.Result) string {
		lines := fmt.Sprintf("%s: %s\n%s", side.Engine, side.Verdict, side.Reason)
		return strings.ReplaceAll(strings.TrimSuffix(lines, "\n"), "\n", "\n  ")
	}
	blocks := []page.Block{
		page.Line{},
		page.Line{page.Code(c.Case), page.Text(": " + c.Title), page.Textf(" (%s)", c.Basis).In(page.Muted)},
		page.Listing{Text: describe(c.From) + "\n" + describe(c.To), Diff: true},
	}
	for _, source := range c.Sources {
		blocks = append(blocks, page.Line{page.Text("  "), page.Link(source)})
	}
	if c.Workaround != "" {
		blocks = append(blocks, page.Line{page.Text("  Workaround: "), page.Code("kustcheck case show " + text.ShellWord(c.Workaround))})
	}
	return blocks
}
