package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/explain"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// maxExplained is how many cases explain shows without --verbose.
const maxExplained = 3

func newExplainCommand() *cobra.Command {
	var from corpusFlags
	var out output
	cmd := &cobra.Command{
		Use:   "explain [TEXT]",
		Short: "Look an error up: is it known, which releases have it, and what works instead",
		Long: `Find the cases whose recorded errors are like TEXT, or like the text on stdin. Names, paths and
the wrapping of kubectl, Argo CD or Flux do not matter. It works offline, and exits 1 if nothing matches.`,
		Example: `  kustcheck explain 'cannot support create option in a multi-value target'
  kustomize build overlays/prod 2>&1 | kustcheck explain`,
		RunE: func(_ *cobra.Command, args []string) error {
			pasted, err := errorText(args)
			if err != nil {
				return err
			}
			loaded, err := from.load()
			if err != nil {
				return err
			}
			matches := explain.New(loaded.cases, loaded.store).Match(pasted)
			report := &explanation{Schema: reports.Schema, Matches: []explained{}}
			for i, match := range matches {
				if i < maxExplained || out.verbose {
					report.Matches = append(report.Matches, loaded.explain(match))
				}
			}
			if err := out.write(report); err != nil {
				return err
			}
			return findingsUnless(len(matches) > 0)
		},
	}
	from.register(cmd)
	out.register(cmd)
	out.registerVerbose(cmd, "show every case that fits")
	return cmd
}

// maxPasted keeps the end of a long log, where the error is.
const maxPasted = 20_000

func errorText(args []string) (string, error) {
	pasted := strings.Join(args, " ")
	if (len(args) == 0 && !isTerminal(os.Stdin)) || pasted == "-" {
		data, err := text.ReadAll("stdin", os.Stdin)
		if err == nil {
			data, err = text.Decode(data)
		}
		if err != nil {
			return "", err
		}
		pasted = string(data)
	}
	if strings.TrimSpace(pasted) == "" {
		return "", errors.New("give the error's text, as an argument or on stdin")
	}
	return text.Tail(pasted, maxPasted), nil
}

type explanation struct {
	Schema  int         `json:"schema"`
	Matches []explained `json:"matches"`
}

type explained struct {
	Case    string      `json:"case"`
	Title   string      `json:"title"`
	Basis   cases.Basis `json:"basis"`
	Note    string      `json:"note,omitempty"`
	Score   float64     `json:"score"`
	Error   string      `json:"error"`
	Sources []string    `json:"sources,omitempty"`
	// Expected says that the error is right for this input.
	Expected bool `json:"expected"`
	// Affected print this error. FailOtherwise miss the expectation in another way.
	Affected      []string `json:"affected"`
	FailOtherwise []string `json:"failOtherwise,omitempty"`
	Passing       []string `json:"passing,omitempty"`
	// FirstFixed is the release from which on every release in the matrix passes.
	FirstFixed string      `json:"firstFixed,omitempty"`
	Workaround *workaround `json:"workaround,omitempty"`
}

type workaround struct {
	Case    string   `json:"case"`
	Title   string   `json:"title"`
	Passing []string `json:"passing"`
	// File and Text are its kustomization, or else its first file.
	File string `json:"file"`
	Text string `json:"text"`
}

func (c *corpus) explain(match explain.Match) explained {
	found := match.Case
	e := explained{
		Case: found.ID, Title: found.Title, Basis: found.Basis, Note: found.Note, Sources: found.Sources,
		Score: float64(int(match.Score*100)) / 100, Error: match.Error, Expected: match.Expected,
		Affected: append([]string{}, match.Engines...), Passing: c.passing(found),
	}
	slices.SortFunc(e.Affected, engines.Compare)
	releases, anyFailed := engines.Releases(), false
	for _, result := range c.store.Results(found) {
		failed := !result.NotRun && result.Verdict != runner.Pass
		affected := slices.Contains(e.Affected, result.Engine)
		if failed && !affected && result.Verdict != runner.Unsupported {
			e.FailOtherwise = append(e.FailOtherwise, result.Engine)
		}
		switch {
		case !slices.Contains(releases, result.Engine) || e.Expected:
		case failed:
			anyFailed, e.FirstFixed = true, ""
		case anyFailed && e.FirstFixed == "":
			e.FirstFixed = result.Engine
		}
	}
	if other, err := c.find(found.Workaround); err == nil {
		file := other.PathsInReadingOrder()[0]
		e.Workaround = &workaround{Case: other.ID, Title: other.Title, Passing: c.passing(other), File: file, Text: string(other.Files[file].Data)}
	}
	return e
}

func (r *explanation) Page(reports.Style) page.Page {
	p := page.Page{Title: "kustcheck explain"}
	if len(r.Matches) == 0 {
		p.Add(page.Line{page.Text("No case in the corpus matches this error. If kustomize is at fault, "), page.Code("kustcheck case capture DIR"), page.Text(" makes a case of it.")})
	}
	for _, m := range r.Matches {
		fact := func(label string, value ...page.Span) {
			if len(value) > 0 && value[0].Text != "" {
				p.Add(append(page.Line{page.Textf("  %-15s", label+":").In(page.Muted)}, value...))
			}
		}
		p.Add(page.Heading{page.Code(m.Case), page.Textf(" (%s)", m.Basis)}, page.Line{page.Text("  " + m.Title)}, page.Listing{Text: text.Tail(m.Error, 400)})
		fact("Note", page.Text(m.Note))
		switch {
		case m.Expected:
			fact("Not a fault", page.Text("this error is the expected one, on "+spellEngines(m.Affected)))
		case m.FirstFixed != "":
			fact("Affected", page.Text(spellEngines(m.Affected)))
			fact("First fixed", page.Text(m.FirstFixed).In(page.Good), page.Text(" (among the releases in the matrix)").In(page.Muted))
		default:
			fact("Affected", page.Text(spellEngines(m.Affected)))
			fact("First fixed", page.Text("no release yet").In(page.Warn))
			fact("Passes on", page.Text(spellEngines(m.Passing)))
		}
		fact("Also fails on", page.Text(spellEngines(m.FailOtherwise)))
		for _, source := range m.Sources {
			fact("Source", page.Link(source))
		}
		if w := m.Workaround; w != nil {
			fact("Workaround", page.Text(w.Title))
			fact("Works on", page.Text(spellEngines(w.Passing)))
			p.Add(page.Listing{Text: "# " + w.File + "\n" + w.Text}, page.Line{page.Text("  $ ").In(page.Muted), page.Code("kustcheck case show " + text.ShellWord(w.Case))})
		}
	}
	return p
}
