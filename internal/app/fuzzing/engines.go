package fuzzing

import (
	"context"
	"fmt"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func (j *Job) openEngines(ctx context.Context, harness *job.Harness) error {
	if len(j.Engines) == 0 {
		j.Engines = []string{engines.Library}
	}
	if j.Config.ChangesOnly {
		harness.StampCheckouts(job.NeutralStamp)
	}
	if j.Base != "" {
		base, err := harness.OpenMergeBase(ctx, "fuzz", j.Engines, j.Base)
		if err != nil {
			return fmt.Errorf("--base: %w", err)
		}
		j.Config.Engines = []engines.Engine{base}
	}
	named, err := harness.OpenToBuild(ctx, j.Engines...)
	if err != nil {
		return err
	}
	j.Config.Engines = append(j.Config.Engines, named...)
	if err := checkBuilds(ctx, harness, j.Config.Engines); err != nil {
		return err
	}
	if j.NoBisect || j.Config.ChangesOnly || j.Replay != "" {
		return nil
	}
	j.Config.Releases, err = harness.Open(ctx, installedReleases()...)
	return err
}

// installedReleases are those that a finding is bisected over. The run installs no others.
func installedReleases() (installed []string) {
	for _, release := range install.CachedReleases() {
		if release.Tool == install.Kustomize {
			installed = append(installed, release.String())
		}
	}
	slices.SortFunc(installed, engines.Compare)
	return installed
}

// checkBuilds refuses an engine that only diffs or sets, in which no search could find anything.
func checkBuilds(ctx context.Context, harness *job.Harness, list []engines.Engine) error {
	trivial := cases.Input{Files: tree.FromStrings(map[string]string{"kustomization.yaml": "configMapGenerator:\n- name: a\n"})}
	for _, engine := range list {
		outcome, err := harness.Execute(ctx, engine, trivial.WithDefaults())
		switch {
		case err != nil:
			return err
		case outcome.Status == engines.Unsupported:
			return fmt.Errorf("%s cannot be fuzzed: %s", engine.Info().Name, outcome.Error)
		}
	}
	return nil
}
