package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/runner"
)

// withoutPending returns the results that can be judged under --allow-pending, and a warning about the others:
// those whose case has a current golden, but of other engines only.
func (r *run) withoutPending(standards map[string]golden.Standard, results []runner.Result) (judged []runner.Result, warnings []string) {
	current := map[string]bool{}
	for _, c := range r.selection.cases {
		current[c.ID] = r.gate.Store[c.ID].Digest == c.Digest()
	}
	var ids []string
	for _, result := range results {
		heldTo := standards[result.Engine].Engine
		_, recorded := r.gate.Store[result.Case].Records[heldTo]
		if heldTo == "" || recorded || !current[result.Case] || result.Verdict == runner.Skipped {
			judged = append(judged, result)
		} else {
			ids = append(ids, result.Case)
		}
	}
	if len(ids) == 0 {
		return judged, nil
	}
	ids = slices.Compact(ids)
	warning := fmt.Sprintf("not verified: %s with goldens still to be recorded: %s", text.Count(len(ids), "case"), strings.Join(ids, ", "))
	return judged, []string{text.Head(warning, 1000)}
}
