package gate

import (
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/runner"
)

// withoutPending returns the results that can be judged under --allow-pending, and a warning about the others:
// those whose case has a current golden, but of other engines only.
func (r *run) withoutPending(standards map[string]golden.Standard, results []runner.Result) (judged []runner.Result, warnings []string) {
	current := map[string]bool{}
	for _, c := range r.selection.cases {
		current[c.ID] = r.gate.Store[c.ID].Digest == c.Digest()
	}
	return leaveOut(results, "not verified: %s with goldens still to be recorded: %s", func(result runner.Result) bool {
		heldTo := standards[result.Engine].Engine
		_, recorded := r.gate.Store[result.Case].Records[heldTo]
		return heldTo != "" && !recorded && current[result.Case] && result.Verdict != runner.Skipped
	})
}
