package gate

import (
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/runner"
)

// restrictorRefusal is in the error of every release whose load restrictor refuses a file.
const restrictorRefusal = "security; file '"

// holdProducts holds a Flux release that has no goldens to those of its kustomize, and says so where the
// kustomize of a product has none.
func (r *run) holdProducts(standards map[string]golden.Standard) {
	recorded := r.gate.Store.Engines()
	for _, spec := range r.Engines {
		product, _ := engines.Product(spec) // it has been opened
		name := engines.Describe(spec).Name
		switch {
		case product == nil || r.Baseline != "" || r.gate.Store == nil || slices.Contains(recorded, name):
		case slices.Contains(recorded, product.Engine):
			standards[name] = golden.Standard{Engine: product.Engine}
		default:
			r.console.Logf("%s has no goldens here; --baseline holds it to those of another engine", product.Engine)
		}
	}
}

// held returns the results that their standard applies to, and the cases of the others. What the load
// restrictor refused in a golden says nothing of an engine that builds without it.
func (r *run) held(standards map[string]golden.Standard, results []runner.Result) (held []runner.Result, freed []string) {
	held = slices.DeleteFunc(slices.Clone(results), func(result runner.Result) bool {
		heldTo := standards[result.Engine].Engine
		record := r.gate.Store[result.Case].Records[heldTo]
		if heldTo == result.Engine || !strings.Contains(record.Error, restrictorRefusal) || !engines.Describe(result.Engine).Unrestricted {
			return false
		}
		if !slices.Contains(freed, result.Case) {
			freed = append(freed, result.Case)
		}
		return true
	})
	return held, freed
}
