package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/app/snapshot"
	"github.com/kustcheck/kustcheck/internal/app/views"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

type snapshotCommand struct {
	repoFlags
	engine, snapshots string
	update            bool
}

func newSnapshotCommand() *cobra.Command {
	var c snapshotCommand
	cmd := &cobra.Command{
		Use:   "snapshot [PATH]",
		Short: "Fail if a repository no longer renders what its snapshots hold",
		Long: `Build every kustomization under PATH and compare it with its stored rendering.

The run fails on a change, a missing or orphaned snapshot, or a directory that does not build.
Secrets are stored as fingerprints; KUSTCHECK_SNAPSHOT_KEY, if set, is mixed into them.
docs/upgrading.md is a guide, and docs/config.md describes ` + repo.ConfigName + ".",
		Example: `  kustcheck snapshot . --engine argocd@v3.0 --update
  kustcheck snapshot . --engine argocd@v3.0 --format github`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	c.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&c.engine, "engine", "e", "", "build with this `engine` (default: library)")
	flags.StringVar(&c.snapshots, "snapshots", "", "keep the snapshots in this `directory` (default: .kustcheck/snapshots)")
	flags.BoolVar(&c.update, "update", false, "store what changed or is missing, and remove orphaned snapshots")
	return cmd
}

func (c *snapshotCommand) run(ctx context.Context, args []string) error {
	if err := c.readSettings(args); err != nil {
		return err
	}
	chosen, err := c.chooseEngine(c.engine, "snapshot", cmp.Or(c.config.Engines.Snapshot, engines.Library))
	if err != nil {
		return err
	}
	gate := snapshot.Gate{Rules: c.rules, Update: c.update}
	if !c.showSecrets {
		gate.Fingerprints = &secrets.Fingerprints{Key: os.Getenv("KUSTCHECK_SNAPSHOT_KEY")}
	}
	if gate.Runner, err = c.runner(); err != nil {
		return err
	}
	found, builders, done, err := c.openRepo(ctx, c.snapshots, chosen)
	if err != nil {
		return err
	}
	defer done()
	gate.Repo, gate.Builder = found, builders[0]
	targets, err := gate.Run(ctx)
	if err != nil {
		return err
	}
	report := views.NewSnapshot(gate.Builder.Engine.Info(), targets, c.rules.Usage(), c.update, c.strict)
	if err := c.write(report); err != nil {
		return err
	}
	return findingsUnless(report.OK)
}
