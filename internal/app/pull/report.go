package pull

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// status says what became of a remote input.
type status string

const (
	cached   status = "cached"   // its pin stands, and its copy was there
	restored status = "restored" // its pin stands, and its copy was fetched
	pinned   status = "pinned"   // it had no pin
	moved    status = "moved"
	dropped  status = "dropped"  // nothing uses its pin any more
	unpinned status = "unpinned" // it has no pin, and the run may make none
	failed   status = "failed"
)

type input struct {
	remotes.Pin
	Status status `json:"status"`
	// Was is the pin that has moved.
	Was   *remotes.Pin `json:"was,omitempty"`
	Error string       `json:"error,omitempty"`
}

type report struct {
	Schema int  `json:"schema"`
	OK     bool `json:"ok"`
	// File is the lock file, and Written says that the run has changed it.
	File    string  `json:"file"`
	Written bool    `json:"written"`
	Inputs  []input `json:"inputs"`
}

func (r *report) failed() bool {
	return slices.ContainsFunc(r.Inputs, func(in input) bool { return in.Error != "" })
}

// add appends the inputs that are not listed yet, or that are listed as dropped.
func (r *report) add(more []input) {
	for _, in := range more {
		if !slices.ContainsFunc(r.Inputs, func(other input) bool { return other.Pin == in.Pin && other.Status != dropped }) {
			r.Inputs = append(r.Inputs, in)
		}
	}
}

// Summary words the result in one line.
func (r *report) Summary() string {
	counts := map[status]int{}
	for _, in := range r.Inputs {
		counts[in.Status]++
	}
	summary := strings.TrimSuffix(repo.Tally(repo.Unit{One: "remote input", Many: "remote inputs"},
		[]status{cached, restored, pinned, moved, dropped, unpinned, failed}, counts), ": ")
	if r.Written {
		summary += "; commit " + r.File
	}
	return summary
}

func content(pin remotes.Pin) string {
	return strings.TrimSpace(fmt.Sprintf("%s %.12s", pin.Resolved, pin.Commit+pin.SHA256))
}

// Page implements Report.
func (r *report) Page(style reports.Style) page.Page {
	p := page.Page{Title: "kustcheck pull"}
	table := page.Table{Head: []string{"status", "input", "pin"}}
	for _, in := range r.Inputs {
		check := page.Check{Suite: "pull", Name: in.String()}
		if in.Error != text.Line(in.Error) { // the failure has only one line of it
			check.Detail = in.Error
		}
		shown := content(in.Pin)
		if in.Was != nil {
			shown = content(*in.Was) + " → " + shown
		}
		switch {
		case in.Error != "":
			check.Failure = string(in.Status) + ": " + text.Line(in.Error)
			p.Add(page.Heading{page.Code(in.String()), page.Text(": " + string(in.Status)).In(page.Bad)}, page.Listing{Text: in.Error})
		case in.Status != cached || style.Verbose:
			table.Rows = append(table.Rows, []page.Span{page.Text(string(in.Status)), page.Code(in.String()), page.Text(shown)})
		}
		p.Checks = append(p.Checks, check)
	}
	if len(table.Rows) > 0 {
		if r.failed() {
			p.Add(page.Heading{page.Text("The rest")})
		}
		p.Add(table)
	}
	p.Add(repo.Outcome(r.Summary(), r.OK))
	return p
}
