package reports

import (
	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/runner"
)

// Recorded returns the goldens of the named engines as a run. A case with no current golden for an
// engine is skipped on it.
func Recorded(corpus []*cases.Case, store golden.Store, names []string) (*Run, error) {
	var results []runner.Result
	for _, c := range corpus {
		recorded := matrixOf(store.Results(c))
		for _, name := range names {
			result, ok := recorded[cell{caseID: c.ID, engine: name}]
			if !ok {
				result = runner.Result{Case: c.ID, Engine: name, Verdict: runner.Skipped, Reason: "no current golden is recorded", NotRun: true}
			}
			results = append(results, result)
		}
	}
	return NewRun(corpus, each(names, engines.Describe), results)
}
