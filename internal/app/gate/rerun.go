package gate

import (
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
)

// rerun returns the command that shows a departure again or, for a golden at fault, mends it.
func (j Job) rerun(d golden.Departure, standard golden.Standard) job.Command {
	if d.Kind == golden.NothingJudged {
		return nil
	}
	specs := j.Engines
	if i := slices.IndexFunc(specs, func(spec string) bool { return strings.HasPrefix(spec, d.Engine+"=") }); i >= 0 {
		specs = specs[i : i+1]
	} else if d.Engine != "" {
		specs = []string{d.Engine}
	}
	baselined := j.Baseline != "" && standard.Engine != d.Engine
	unrecorded := slices.Contains([]golden.Kind{golden.MissingGolden, golden.StaleGolden, golden.PartialGolden}, d.Kind)
	mend := d.Kind == golden.OrphanGolden || !baselined && unrecorded

	c := job.Command{"kustcheck", "run"}
	c.AddFlag("--engine", specs...)
	c.AddIf(baselined && !mend && j.Base == "", "--baseline", j.Baseline)
	c.AddIf(baselined && !mend && j.Base != "", "--base", j.Base)
	c.AddFlag("--cases", j.CasesDir)
	c.AddFlag("--golden", j.GoldenDir)
	c.AddIf(d.Kind != golden.OrphanGolden, "--focus", corpus.FocusOn(d.Case))
	c.AddIf(j.Timeout != 0, "--timeout", j.Timeout.String())
	c.AddIf(j.AllowRemote, "--allow-remote")
	c.AddIf(j.AllowExec, "--allow-exec")
	c.AddIf(d.Kind == golden.WasSkipped, "--no-skips")
	if mend {
		c = append(c, "--update")
		c.AddIf(d.Kind == golden.PartialGolden, "--renew")
		return c
	}
	ignores := len(j.Ignore.Paths)+len(j.Ignore.Files) > 0
	c.AddIf(d.Effect == golden.Bytes && !ignores, "--fail-on", string(golden.Bytes))
	c.AddIf(d.Effect == golden.Bytes && ignores, "--verbose")
	c.AddFlag("--ignore", j.Ignore.Paths...)
	c.AddFlag("--ignore-file", j.Ignore.Files...)
	return c
}
