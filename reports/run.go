package reports

import (
	"crypto/sha256"
	"fmt"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/runner"
)

// Run is the results of running cases on engines. It holds all that any format needs.
type Run struct {
	Schema int `json:"schema"`
	// OK says whether the gate passed.
	OK bool `json:"ok"`
	// FailOn is the least effect that fails it. It is absent where results were not gated.
	FailOn golden.Effect `json:"failOn,omitempty"`
	// Updated says that the run has just recorded its results. It is not stored.
	Updated bool `json:"-"`
	// Corpus identifies the cases that were selected, before sharding.
	Corpus string `json:"corpus"`
	// CasesDir is the value of --cases. It is empty for the built-in corpus.
	CasesDir   string          `json:"casesDir,omitempty"`
	Shard      *runner.Shard   `json:"shard,omitempty"`
	Engines    []Engine        `json:"engines"`
	Results    []runner.Result `json:"results"`
	Departures []Departure     `json:"departures"`
	// Tolerated are the departures that matter less than FailOn. Departures holds only those that fail the gate.
	Tolerated []Departure `json:"tolerated,omitempty"`
	Cases     []Case      `json:"cases"`
	// Warnings are about what was named, or lay among the cases, and had no part in the run.
	Warnings []string `json:"warnings,omitempty"`

	// passingOutputs come from the goldens, for the cases on which engines pass with different content.
	passingOutputs map[cell]string
}

// Engine is a column of the matrix.
type Engine struct {
	engines.Info
	// HeldTo is absent where results were not gated: after --update, or read from the goldens.
	HeldTo *golden.Standard `json:"heldTo,omitempty"`
}

// Departure is what the gate found, with the command that shows it again.
type Departure struct {
	golden.Departure
	Command string `json:"command,omitempty"`
}

// Case is a row of the matrix.
type Case struct {
	ID         string      `json:"id"`
	Title      string      `json:"title"`
	Basis      cases.Basis `json:"basis"`
	Features   []string    `json:"features,omitempty"`
	Sources    []string    `json:"sources,omitempty"`
	Workaround string      `json:"workaround,omitempty"`
	// File is the case's path where it was run, and Text its content.
	File string `json:"file"`
	Text string `json:"text"`
}

// NewRun returns the report of results, with no departures yet.
func NewRun(corpus []*cases.Case, list []engines.Info, results []runner.Result) (*Run, error) {
	run := &Run{
		Schema: Schema, OK: true, Corpus: CorpusDigest(corpus), Departures: []Departure{},
		Engines: each(list, func(info engines.Info) Engine { return Engine{Info: info} }),
		Results: append([]runner.Result{}, each(results, reported)...),
	}
	for _, c := range corpus {
		content, err := c.Format()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Path, err)
		}
		run.Cases = append(run.Cases, Case{
			ID: c.ID, Title: c.Title, Basis: c.Basis, Features: c.Features, Sources: c.Sources,
			Workaround: c.Workaround, File: c.Path, Text: string(content),
		})
	}
	return run, nil
}

// reported leaves out what is only for goldens, and may hold a Secret.
func reported(result runner.Result) runner.Result {
	result.Whole, result.Accepted, result.Warnings = false, "", ""
	return result
}

// CorpusDigest identifies a selection of cases.
func CorpusDigest(corpus []*cases.Case) string {
	h := sha256.New()
	for _, c := range corpus {
		fmt.Fprintf(h, "%q %s %s\n", c.ID, c.Basis, c.Digest())
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8])
}

// cell addresses one result.
type cell struct{ caseID, engine string }

func cellOf(result runner.Result) cell { return cell{caseID: result.Case, engine: result.Engine} }

func (d Departure) cell() cell { return cell{caseID: d.Case, engine: d.Engine} }

// matrix holds results by their cell.
type matrix map[cell]runner.Result

func matrixOf(results []runner.Result) matrix { return index(results, cellOf) }

func (m matrix) at(c Case, engine string) runner.Result { return m[cell{caseID: c.ID, engine: engine}] }

// row returns a case's results in the order of the engines. One that is missing has no verdict.
func (m matrix) row(c Case, list []Engine) []runner.Result {
	return each(list, func(e Engine) runner.Result {
		result := m.at(c, e.Name)
		result.Case, result.Engine = c.ID, e.Name
		return result
	})
}

func (r *Run) engineNames() []string { return each(r.Engines, func(e Engine) string { return e.Name }) }

func (r *Run) casesByID() map[string]Case { return index(r.Cases, func(c Case) string { return c.ID }) }

// Tally counts one engine's verdicts.
type Tally struct {
	Verdicts map[runner.Verdict]int
	// Conforming of Counted documented and confirmed cases pass. Unsupported and skipped ones are
	// in neither number, but in LeftOut.
	Conforming, Counted, LeftOut int
}

// Conformance words the share that conforms. It rounds down, so that only all is 100%.
func (t Tally) Conformance() string {
	if t.Counted == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%% of %d", float64(1000*t.Conforming/t.Counted)/10, t.Counted)
}

// Tally counts the verdicts of the named engine.
func (r *Run) Tally(engine string) Tally {
	byID := r.casesByID()
	verdicts := map[runner.Verdict]int{}
	var conformance score
	for _, result := range r.Results {
		if result.Engine == engine {
			verdicts[result.Verdict]++
			if byID[result.Case].Basis.Conformance() {
				conformance.add(result.Verdict)
			}
		}
	}
	t := conformance.tally()
	t.Verdicts = verdicts
	return t
}
