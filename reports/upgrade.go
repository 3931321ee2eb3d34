package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/internal/triage/change"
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

// built reports whether an engine ran the input to its end, rightly or not.
func built(r runner.Result) bool {
	return !r.NotRun && r.Error == "" && r.Verdict != runner.Crash && r.Verdict != runner.Timeout
}

// stopsBuilding reports whether an input that one engine builds ends in an error, a crash or a hang on the other.
func stopsBuilding(from, to runner.Result) bool { return built(from) && !built(to) && !to.NotRun }

// outputChange words how the content of two outputs differs. It is empty unless both are recorded.
func outputChange(from, to string) string {
	if from == to || from == "" || to == "" {
		return ""
	}
	before, after, err := change.Parse(from, to)
	if err != nil {
		return manifest.LineDiff(from, to)
	}
	return change.Describe(before, after, false)
}

// sameOutcome is stricter than alike: two passes differ if only one builds, or if they build different things.
func sameOutcome(a, b runner.Result) bool {
	return alike(a, b) && a.NotRun == b.NotRun && built(a) == built(b) && outputChange(a.Output, b.Output) == ""
}

// effectOf classifies a case. A documented or confirmed expectation, a crash, or a pass that no longer builds
// makes one side wrong: otherwise a wish or an observed behaviour merely changes. The site's effectOf is the
// same rule, and the browser test checks that the two agree.
func effectOf(basis cases.Basis, from, to runner.Result) effect {
	wrong := func(r runner.Result) bool {
		return r.Verdict != runner.Pass && (basis.Conformance() || r.Verdict == runner.Crash || r.Verdict == runner.Timeout)
	}
	breaks := stopsBuilding(from, to)
	switch {
	case sameOutcome(from, to), from.Verdict == runner.Unsupported && to.Verdict == runner.Unsupported && !breaks:
		return effectNone
	case from.Verdict == runner.Unsupported && to.Verdict == runner.Pass:
		return effectSupported
	case from.Verdict == runner.Pass && (wrong(to) || breaks && to.Verdict != runner.Pass):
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
	// NotApplicable counts the cases that are left out because a neighbour cannot run them, or a side only builds.
	NotApplicable int `json:"notApplicable,omitempty"`

	// infos describe the engines, by name.
	infos map[string]Engine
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
	// StopsBuilding goes with any effect: a fix can be that a bad input is now refused.
	StopsBuilding bool `json:"stopsBuilding,omitempty"`
}

// engine returns the name under which the run holds an engine, however that is spelt.
func (r *Run) engine(spec string) (string, error) {
	names := r.engineNames()
	if name := engines.Describe(spec).Name; slices.Contains(names, name) {
		return name, nil
	}
	return "", fmt.Errorf("there are no results for %s, only for %s", spec, strings.Join(names, ", "))
}

// Upgrade reports what no longer builds, what regresses, what is fixed and what else changes between two engines
// of the run. A neighbour is compared only on the cases that it can run.
func (r *Run) Upgrade(from, to string) (Report, error) {
	u := &upgrade{Schema: Schema, Changes: []upgradeChange{}, Skipped: []string{}}
	var err error
	if u.From, err = r.engine(from); err != nil {
		return nil, err
	}
	if u.To, err = r.engine(to); err != nil {
		return nil, err
	}
	u.infos = index(r.Engines, func(e Engine) string { return e.Name })
	results := r.resultsWithOutputs()
	for _, c := range r.Cases {
		u.add(c, results.at(c, u.From), results.at(c, u.To))
	}
	u.Changes = append(u.broken(), where(u.Changes, func(c upgradeChange) bool { return !c.StopsBuilding })...)
	return u, nil
}

func (u *upgrade) add(c Case, before, after runner.Result) {
	effect := effectOf(c.Basis, before, after)
	switch {
	case !applies(u.infos[u.From].Info, before) || !applies(u.infos[u.To].Info, after), (before.NotRun || after.NotRun) && c.isBeyondBuild():
		u.NotApplicable++
	case before.Verdict == runner.Skipped || after.Verdict == runner.Skipped:
		u.Skipped = append(u.Skipped, c.ID)
	case effect == effectNone:
		u.Same++
	default:
		u.Changes = append(u.Changes, upgradeChange{
			Case: c.ID, Title: c.Title, Basis: c.Basis, Sources: c.Sources, Workaround: c.Workaround,
			Effect: effect, From: before, To: after, StopsBuilding: stopsBuilding(before, after),
		})
	}
}

func (u *upgrade) broken() []upgradeChange {
	return where(u.Changes, func(c upgradeChange) bool { return c.StopsBuilding })
}

func (u *upgrade) with(e effect) []upgradeChange {
	return where(u.Changes, func(c upgradeChange) bool { return c.Effect == e })
}

// Summary counts the cases by effect.
func (u *upgrade) Summary() string {
	counts := strings.Join(each(effects, func(e effect) string { return fmt.Sprintf("%d %s", len(u.with(e)), e) }), ", ")
	if broken := len(u.broken()); broken > 0 {
		counts = fmt.Sprintf("%d stopped building; in all %s", broken, counts)
	}
	summary := fmt.Sprintf("%s → %s: %s, %d the same, %d skipped", u.From, u.To, counts, u.Same, len(u.Skipped))
	if u.NotApplicable > 0 {
		summary += fmt.Sprintf(", %d not applicable", u.NotApplicable)
	}
	return summary
}

// Page gives in full what no longer builds and each regression, and a line to every other change.
func (u *upgrade) Page(style Style) page.Page {
	p := page.Page{Title: "From " + u.From + " to " + u.To, Checks: each(u.Changes, u.check)}
	for _, name := range []string{u.From, u.To} {
		if about := u.about(name); about != "" {
			p.Add(page.Line{page.Code(name), page.Text(about).In(page.Muted)})
		}
	}
	if broken := u.broken(); len(broken) > 0 {
		p.Add(page.Heading{page.Textf("%s stopped building", text.Count(len(broken), "case")).In(page.Bad)})
		p.Add(changeBlocks(broken, true)...)
	}
	tones := map[effect]page.Tone{effectRegressed: page.Bad, effectChanged: page.Warn, effectFixed: page.Good, effectSupported: page.Good}
	for _, e := range effects {
		rest, noun := where(u.with(e), func(c upgradeChange) bool { return !c.StopsBuilding }), "case"
		if len(rest) < len(u.with(e)) {
			noun = "more case"
		}
		if len(rest) > 0 {
			p.Add(page.Heading{page.Textf("%s %s", text.Count(len(rest), noun), e).In(tones[e])})
			p.Add(changeBlocks(rest, e == effectRegressed || style.Verbose)...)
		}
	}
	p.Add(page.Line{}, page.Line{page.Text(u.Summary())})
	return p
}

// about says what an engine stands for, or returns "".
func (u *upgrade) about(name string) string {
	if labels := bundledBy(engines.Describe(name)); len(labels) > 0 {
		return " has the kustomize of " + strings.Join(labels, "; ")
	}
	if !isNeighbour(u.infos[name].Info) {
		return ""
	}
	about := " is another project's code, and is compared only on the cases that it can run"
	if product, _ := engines.Unbundle(name); product != nil {
		about += "; for builds, " + product.String()
	}
	return about
}

func (u *upgrade) check(c upgradeChange) page.Check {
	check := page.Check{Suite: u.To, Name: c.Case}
	detail := cmp.Or(c.To.Reason, c.To.Error, outputChange(c.From.Output, c.To.Output))
	switch {
	case c.Effect == effectRegressed:
		check.Failure, check.Detail = "regressed since "+u.From, detail
	case c.StopsBuilding:
		check.Skip, check.Detail, check.Warn = "built on "+u.From+", and no longer does", detail, true
	case c.To.Verdict != runner.Pass || c.From.Verdict == runner.Pass:
		check.Skip, check.Detail = "changed since "+u.From, detail
	}
	return check
}

func changeBlocks(changes []upgradeChange, inFull bool) []page.Block {
	if inFull {
		return slices.Concat(each(changes, upgradeChange.inFull)...)
	}
	row := func(c upgradeChange) []page.Span {
		return []page.Span{page.Code(c.Case), page.Text(string(c.From.Verdict)), page.Text(string(c.To.Verdict)), page.Text(c.Title)}
	}
	return []page.Block{page.Table{Head: []string{"case", "before", "after", "rule"}, Rows: each(changes, row)}}
}

func (c upgradeChange) inFull() []page.Block {
	indented := func(heading, details string) string {
		return strings.ReplaceAll(strings.TrimSuffix(heading+"\n"+details, "\n"), "\n", "\n  ")
	}
	// An error can quote YAML, whose dashes are no removals.
	side := func(r runner.Result) page.Block {
		return page.Listing{Text: indented(r.Engine+": "+string(r.Verdict), cmp.Or(r.Reason, r.Error)), Diff: built(r)}
	}
	blocks := []page.Block{
		page.Line{},
		page.Line{page.Code(c.Case), page.Text(": " + c.Title), page.Textf(" (%s)", c.Basis).In(page.Muted)},
		side(c.From), side(c.To),
	}
	if changed := outputChange(c.From.Output, c.To.Output); changed != "" && alike(c.From, c.To) {
		blocks = append(blocks, page.Listing{Text: indented("the output changes (before → after):", changed), Diff: true})
	}
	for _, source := range c.Sources {
		blocks = append(blocks, page.Line{page.Text("  "), page.Link(source)})
	}
	if c.Workaround != "" {
		blocks = append(blocks, page.Line{page.Text("  Workaround: "), page.Code("kustcheck case show " + text.ShellWord(c.Workaround))})
	}
	return blocks
}
