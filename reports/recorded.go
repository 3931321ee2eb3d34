package reports

import (
	"maps"
	"slices"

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
	run, err := NewRun(corpus, each(names, engines.Describe), results)
	if err != nil {
		return nil, err
	}
	run.passingOutputs = map[cell]string{}
	for _, c := range corpus {
		maps.Copy(run.passingOutputs, passingOutputs(c, store[c.ID], names))
	}
	return run, nil
}

// passingOutputs returns the outputs of the engines that pass a case, if its expectation lets them differ and they do.
// The goldens hold no Secret's value in these, unlike the results of a run.
func passingOutputs(c *cases.Case, recorded golden.Golden, names []string) map[cell]string {
	if c.Want != nil || c.Operation.ChangesFiles() || recorded.Digest != c.Digest() {
		return nil
	}
	outputs := map[cell]string{}
	for _, name := range names {
		if accepted := recorded.Records[name].Accepted; accepted != "" {
			outputs[cell{caseID: c.ID, engine: name}] = accepted
		}
	}
	distinct := slices.Compact(slices.Sorted(maps.Values(outputs)))
	if !slices.ContainsFunc(distinct, func(output string) bool { return outputChange(distinct[0], output) != "" }) {
		return nil
	}
	return outputs
}

// resultsWithOutputs returns the results, with the output of a pass where that tells two passes apart.
func (r *Run) resultsWithOutputs() matrix {
	results := matrixOf(r.Results)
	for at, output := range r.passingOutputs {
		if result := results[at]; result.Verdict == runner.Pass {
			result.Output = output
			results[at] = result
		}
	}
	return results
}
