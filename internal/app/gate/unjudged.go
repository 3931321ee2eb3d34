package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/runner"
)

// withoutAdded leaves out the results of the cases that are newer than a user's goldens of the built-in corpus.
// Upgrading kustcheck must not fail a gate.
func (r *run) withoutAdded(standards map[string]golden.Standard, results []runner.Result) ([]runner.Result, []string) {
	recorded := r.selection.Store.Engines()
	const warning = "not verified: %s that kustcheck added after these goldens were recorded; --update records them: %s"
	return leaveOut(results, warning, func(result runner.Result) bool {
		return r.selection.Added[result.Case] && slices.Contains(recorded, standards[result.Engine].Engine)
	})
}

// withoutOptional leaves out the results of an optional part of the protocol that an engine and its baseline do not share.
func (r *run) withoutOptional(standards map[string]golden.Standard, results []runner.Result) ([]runner.Result, []string) {
	byID := map[string]*cases.Case{}
	for _, c := range r.selection.cases {
		byID[c.ID] = c
	}
	const warning = "not verified: %s that only one of an engine and its baseline can run: %s"
	return leaveOut(results, warning, func(result runner.Result) bool {
		return r.gate.Incomparable(byID[result.Case], standards[result.Engine], result)
	})
}

// leaveOut returns the other results, and a warning with the number and the IDs of the cases that were left out.
func leaveOut(results []runner.Result, warning string, unjudged func(runner.Result) bool) (judged []runner.Result, warnings []string) {
	var ids []string
	for _, result := range results {
		if unjudged(result) {
			ids = append(ids, result.Case)
		} else {
			judged = append(judged, result)
		}
	}
	if len(ids) == 0 {
		return judged, nil
	}
	ids = slices.Compact(ids)
	return judged, []string{text.Head(fmt.Sprintf(warning, text.Count(len(ids), "case"), strings.Join(ids, ", ")), 1000)}
}
