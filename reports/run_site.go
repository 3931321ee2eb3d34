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

func allShown(list []string) []string {
	printable := make([]string, len(list))
	for i, s := range list {
		printable[i] = shown(s)
	}
	return printable
}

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
	results := r.resultsByCell()
	for _, c := range r.Cases {
		shownCase, err := r.siteCase(c)
		if err != nil {
			return nil, err
		}
		row := make([]runner.Result, len(r.Engines))
		for i, engine := range r.Engines {
			row[i] = results[cell{c.ID, engine.Name}]
		}
		shownCase.Outcomes = siteOutcomes(row)
		data.Cases = append(data.Cases, shownCase)
	}
	return site.Render(data)
}

func (r *Run) siteGate() *site.Gate {
	if r.OK && !r.gated() {
		return nil
	}
	gate := &site.Gate{OK: r.OK, Summary: r.Summary()}
	for _, d := range r.Departures {
		gate.Departures = append(gate.Departures, site.Departure{
			Kind: shown(kindWords(d.Kind)), Case: shown(d.Case), Engine: shown(d.Engine), Detail: shown(d.Detail), Command: shown(d.Command),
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
	archive := txtar.Parse([]byte(c.Text))
	s := site.Case{
		ID: shown(c.ID), Title: shown(c.Title), Basis: string(parsed.Basis), Note: shown(parsed.Note), Features: parsed.Features,
		Workaround: shown(c.Workaround), Expects: allShown(parsed.Expectation()),
		Setup: shown(strings.Join(setupKeys.FindAllString(string(archive.Comment), -1), "")),
		Flags: "--focus " + text.ShellWord("^"+regexp.QuoteMeta(c.ID)+"$"),
	}
	if r.CasesDir != "" {
		s.Flags += " --cases " + text.ShellWord(r.CasesDir)
	}
	s.Flags = shown(s.Flags)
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

// siteOutcomes groups one case's results, which are in the order of the engines.
func siteOutcomes(row []runner.Result) []site.Outcome {
	var outcomes []site.Outcome
	for engine, result := range row {
		i := slices.IndexFunc(outcomes, func(o site.Outcome) bool { return sameWay(row[o.Engines[0]], result) })
		if i < 0 {
			i, outcomes = len(outcomes), append(outcomes, site.Outcome{Verdict: string(result.Verdict), Reason: shown(result.Reason)})
		}
		o := &outcomes[i]
		o.Engines, o.Output = append(o.Engines, engine), shown(result.Output)
		if message := shown(result.Error); message != "" && !slices.Contains(o.Errors, message) {
			o.Errors = append(o.Errors, message)
		}
	}
	return outcomes
}
