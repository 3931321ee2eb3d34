package gate

import (
	_ "embed" // for released.txt
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/runner"
)

// released has a line for each case of kustcheck's first release: its ID and its digest.
//
//go:embed released.txt
var released string

// newerThan returns the IDs of the built-in cases that were added or revised since a user recorded a store with the
// first release. It returns none once the store holds any of them, since a later kustcheck has then updated it.
func newerThan(store golden.Store, corpus []*cases.Case) map[string]bool {
	digests := map[string]string{}
	for line := range strings.Lines(released) {
		id, digest, _ := strings.Cut(strings.TrimSpace(line), " ")
		digests[id] = digest
	}
	newer := map[string]bool{}
	for _, c := range corpus {
		stored, digest := store[c.ID].Digest, c.Digest()
		switch {
		case digest == digests[c.ID]:
		case digest == stored:
			return nil
		case stored == digests[c.ID]: // both are "" for an added case
			newer[c.ID] = true
		}
	}
	return newer
}

// withoutNewer leaves out the results that a user's goldens of the built-in corpus are too old to judge. Upgrading
// kustcheck must not fail a gate, so they are named in a warning instead.
func (r *run) withoutNewer(standards map[string]golden.Standard, results []runner.Result) ([]runner.Result, []string) {
	if r.CasesDir != "" || r.selection.Builtin || r.Update || len(r.selection.Store) == 0 {
		return results, nil
	}
	newer := newerThan(r.selection.Store, r.selection.Cases)
	recorded := r.selection.Store.Engines()
	const warning = "not verified: %s that kustcheck added or revised after these goldens were recorded; --update records them: %s"
	return leaveOut(results, warning, func(result runner.Result) bool {
		return newer[result.Case] && slices.Contains(recorded, standards[result.Engine].Engine)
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
