package reports

import (
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/render/site"
	"github.com/kustcheck/kustcheck/runner"
)

// beyondBuild reports whether a case needs what kubectl and Flux never have: a subcommand, or an exec function.
func beyondBuild(c *cases.Case) bool {
	return c.Operation == cases.Commands || c.Options.NeedsExec() || c.Twin != nil && c.Twin.Of(c.Input).Options.NeedsExec()
}

func (c Case) isBeyondBuild() bool {
	parsed, err := cases.Parse(c.ID, c.File, []byte(c.Text))
	return err == nil && beyondBuild(parsed)
}

// For returns the run without the cases that mean nothing to one of the products, such as "flux@v2.4". The kustomize
// that stands for Flux has an edit command, but Flux has none.
func (r *Run) For(specs ...string) *Run {
	buildsOnly := func(spec string) bool {
		return slices.ContainsFunc(knownProducts, func(p site.Product) bool { return p.BuildsOnly && strings.HasPrefix(spec, p.Tool+"@") })
	}
	if !slices.ContainsFunc(specs, buildsOnly) {
		return r
	}
	part := *r
	part.Cases = where(r.Cases, func(c Case) bool { return !c.isBeyondBuild() })
	kept := index(part.Cases, func(c Case) string { return c.ID })
	part.Results = where(r.Results, func(result runner.Result) bool { return kept[result.Case].ID != "" })
	return &part
}
