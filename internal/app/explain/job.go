package explain

import (
	"errors"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

const (
	// maxShown is how many cases are shown unless Job.All is set.
	maxShown = 3
	// maxPasted keeps the end of a long log, where the error is.
	maxPasted = 20_000
)

// Job is the work of `explain`.
type Job struct {
	corpus.Source
	// Words make up the error. With none, or "-", it is read from stdin.
	Words []string
	All   bool
}

// Run fails if no case matches.
func (j Job) Run(console *job.Console) (job.Result, error) {
	pasted, err := j.errorText(console)
	if err != nil {
		return job.Result{}, err
	}
	loaded, err := j.Load()
	if err != nil {
		return job.Result{}, err
	}
	report := &explanation{Schema: reports.Schema, Matches: []explained{}, Warnings: j.Warnings(loaded, true)}
	for i, match := range New(loaded.Cases, loaded.Store).Match(pasted) {
		if i < maxShown || j.All {
			report.Matches = append(report.Matches, describe(loaded, match))
		}
	}
	return job.Result{Report: report, Failed: len(report.Matches) == 0}, nil
}

func (j Job) errorText(console *job.Console) (string, error) {
	pasted := strings.Join(j.Words, " ")
	if len(j.Words) == 0 && !job.IsTerminal(console.Stdin) || pasted == "-" {
		_, data, err := console.Read("-")
		if err != nil {
			return "", err
		}
		pasted = string(text.Decode(data))
	}
	if strings.TrimSpace(pasted) == "" {
		return "", errors.New("give the error's text, as an argument or on stdin")
	}
	return text.Tail(pasted, maxPasted), nil
}

type explanation struct {
	Schema   int         `json:"schema"`
	Matches  []explained `json:"matches"`
	Warnings []string    `json:"warnings,omitempty"`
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
	Differs string   `json:"differs,omitempty"`
	Passing []string `json:"passing"`
	// File and Text are its kustomization, or else its first file.
	File string `json:"file"`
	Text string `json:"text"`
}

func describe(c *corpus.Corpus, match Match) explained {
	found := match.Case
	e := explained{
		Case: found.ID, Title: found.Title, Basis: found.Basis, Note: found.Note, Sources: found.Sources,
		Score: float64(int(match.Score*100)) / 100, Error: match.Error, Expected: match.Expected,
		Affected: append([]string{}, match.Engines...), Passing: c.Passing(found),
	}
	slices.SortFunc(e.Affected, engines.Compare)
	releases, anyFailed := engines.Releases(), false
	for _, result := range c.Store.Results(found) {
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
	if other, err := c.Find(found.Workaround); err == nil {
		file := other.PathsInReadingOrder()[0]
		e.Workaround = &workaround{
			Case: other.ID, Title: other.Title, Differs: found.WorkaroundDiffers, Passing: c.Passing(other),
			File: file, Text: string(other.Files[file].Data),
		}
	}
	return e
}

func (r *explanation) Page(reports.Style) page.Page {
	p := page.Page{Title: "kustcheck explain"}
	if len(r.Matches) == 0 {
		p.Add(page.Line{
			page.Text("No case in the corpus matches this error. If kustomize is at fault, "),
			page.Code("kustcheck case capture DIR"), page.Text(" makes a case of it."),
		})
	}
	for _, m := range r.Matches {
		fact := func(label string, value ...page.Span) {
			if len(value) > 0 && value[0].Text != "" {
				p.Add(append(page.Line{page.Textf("  %-15s", label+":").In(page.Muted)}, value...))
			}
		}
		p.Add(page.Heading{page.Code(m.Case), page.Textf(" (%s)", m.Basis)})
		p.Add(page.Line{page.Text("  " + m.Title)}, page.Listing{Text: text.Tail(m.Error, 400)})
		fact("Note", page.Text(m.Note))
		switch {
		case m.Expected:
			fact("Not a fault", page.Text("this error is the expected one, on "+corpus.SpellEngines(m.Affected)))
		case m.FirstFixed != "":
			fact("Affected", page.Text(corpus.SpellEngines(m.Affected)))
			fact("First fixed", page.Text(m.FirstFixed).In(page.Good), page.Text(" (among the releases in the matrix)").In(page.Muted))
		default:
			fact("Affected", page.Text(corpus.SpellEngines(m.Affected)))
			fact("First fixed", page.Text("no release yet").In(page.Warn))
			fact("Passes on", page.Text(corpus.SpellEngines(m.Passing)))
		}
		fact("Also fails on", page.Text(corpus.SpellEngines(m.FailOtherwise)))
		for _, source := range m.Sources {
			fact("Source", page.Link(source))
		}
		if w := m.Workaround; w != nil {
			fact("Workaround", page.Text(w.Title))
			fact("It differs", page.Text(w.Differs))
			fact("Works on", page.Text(corpus.SpellEngines(w.Passing)))
			p.Add(page.Listing{Text: "# " + w.File + "\n" + w.Text})
			p.Add(page.Line{page.Text("  $ ").In(page.Muted), page.Code("kustcheck case show " + text.ShellWord(w.Case))})
		}
	}
	page.AddWarnings(&p, "explain", r.Warnings)
	return p
}
