package snapshot

import (
	"context"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

// allowNameless lets a snapshot pass that differs only because it holds the name of the sandbox in
// place of that of its directory, as the first release stored it.
func (g *Gate) allowNameless(ctx context.Context, t *repo.Target, work repo.Work, stored []byte, result *Target) error {
	input, _ := work.Input()
	nameless, differs := t.Nameless(input)
	if !differs {
		return nil
	}
	outcome, err := g.Builder.Render(ctx, g.Runner, work.With(nameless))
	if err != nil || outcome.Status != engines.OK {
		return err
	}
	rendering, err := g.render(work.With(nameless), outcome.Output)
	if err != nil {
		return err
	}
	again := Target{Path: result.Path, File: result.File, Snapshot: result.Snapshot, Status: Same}
	if err := g.compare(stored, rendering, &again); err != nil || again.Status != Same {
		return err
	}
	again.Reason = "its snapshot has a temporary name where kustomize puts the directory's; --update corrects it"
	again.outdated = true
	*result = again
	return nil
}
