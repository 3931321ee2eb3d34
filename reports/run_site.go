package reports

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/internal/render/site"
	"github.com/kustcheck/kustcheck/runner"
)

// maxShown keeps one huge file or output from making the whole site slow to open.
const maxShown = 20000

func shown(s string) string { return text.Printable(text.Head(s, maxShown)) }

// site renders the run as the compatibility site.
func (r *Run) site() ([]byte, error) {
	data := site.Data{Builtin: r.CasesDir == "", Gate: r.siteGate()}
	for _, e := range r.Engines {
		version, _, _ := strings.Cut(e.KustomizeVersion, "-")
		data.Engines = append(data.Engines, site.Engine{
			Name: shown(e.Name), Word: shown(text.ShellWord(e.Name)), Kustomize: shown(version),
			Release: isRelease(e.Info), Neighbour: isNeighbour(e.Info), BundledBy: bundledBy(e.Info),
		})
	}
	for _, f := range cases.Features() {
		data.Features = append(data.Features, site.Feature{Name: f.Name, Summary: f.Summary, Since: f.Since})
	}
	results := matrixOf(r.Results)
	for _, c := range r.Cases {
		shownCase, err := r.siteCase(c)
		if err != nil {
			return nil, err
		}
		shownCase.Outcomes = each(groupAlike(results.row(c, r.Engines)), r.siteOutcome)
		data.Cases = append(data.Cases, shownCase)
	}
	return site.Render(data)
}

func (r *Run) siteGate() *site.Gate {
	if r.OK && !r.gated() && len(r.Warnings) == 0 {
		return nil
	}
	gate := &site.Gate{OK: r.OK, Summary: r.Summary()}
	for _, warning := range r.Warnings {
		gate.Summary += ". Warning: " + shown(warning)
	}
	for _, d := range r.findings() {
		gate.Departures = append(gate.Departures, site.Departure{
			Kind: shown(d.label()), Case: shown(d.Case), Engine: shown(d.Engine), Detail: shown(d.Detail), Command: shown(d.Command),
		})
	}
	return gate
}

// setupKeys finds the header's entries that are part of the input.
var setupKeys = regexp.MustCompile(`(?m)^(operation|dir|options|files):.*\n([ \t].*\n|\n)*`)

func (r *Run) siteCase(c Case) (site.Case, error) {
	parsed, err := cases.Parse(c.ID, c.File, []byte(c.Text))
	if err != nil {
		return site.Case{}, err
	}
	flags := "--focus " + text.ShellWord("^"+regexp.QuoteMeta(c.ID)+"$")
	if r.CasesDir != "" {
		flags += " --cases " + text.ShellWord(r.CasesDir)
	}
	archive := txtar.Parse([]byte(c.Text))
	s := site.Case{
		ID: shown(c.ID), Title: shown(c.Title), Basis: string(parsed.Basis), Note: shown(parsed.Note), Features: parsed.Features,
		Workaround: shown(c.Workaround), Flags: shown(flags), Expects: each(parsed.Expectation(), shown),
		Setup: shown(strings.Join(setupKeys.FindAllString(string(archive.Comment), -1), "")),
	}
	for _, source := range c.Sources {
		s.Sources = append(s.Sources, site.Source{Text: shown(source), URL: page.SafeURL(source)})
	}
	for _, section := range archive.Files {
		file := site.File{Name: shown(section.Name), Text: shown(string(section.Data))}
		if _, isInput := parsed.Files[section.Name]; isInput {
			s.Inputs = append(s.Inputs, file)
		} else {
			s.Wanted = append(s.Wanted, file)
		}
	}
	return s, nil
}

// siteOutcome describes results that are alike.
func (r *Run) siteOutcome(group []runner.Result) site.Outcome {
	last := group[len(group)-1]
	o := site.Outcome{Verdict: string(last.Verdict), Reason: shown(last.Reason), Output: shown(last.Output)}
	names := r.engineNames()
	for _, result := range group {
		o.Engines = append(o.Engines, slices.Index(names, result.Engine))
		if message := shown(result.Error); message != "" && !slices.Contains(o.Errors, message) {
			o.Errors = append(o.Errors, message)
		}
	}
	return o
}
