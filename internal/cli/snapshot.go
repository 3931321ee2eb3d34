package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/app/snapshot"
)

func newSnapshotCommand(out output) *cobra.Command {
	var j snapshot.Job
	cmd := &cobra.Command{
		Use:   "snapshot [PATH]",
		Short: "Fail if a repository no longer renders what its snapshots hold",
		Long: `Build every kustomization under PATH, and what Flux and Argo CD deploy from there, and compare
each with its stored rendering.

The run fails on a change, a missing or orphaned snapshot, or a target that does not build.
Secrets are stored as fingerprints; KUSTCHECK_SNAPSHOT_KEY, if set, is mixed into them.
docs/snapshots.md is a guide, and docs/config.md describes ` + repo.ConfigName + ".",
		Example: `  kustcheck snapshot . --engine argocd@v3.0 --update
  kustcheck snapshot . --engine argocd@v3.0 --format github`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Dir = optional(args, 0, ".")
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addComparingFlags(cmd, &j.Job, &out)
	flags := cmd.Flags()
	flags.StringVarP(&j.Engine, "engine", "e", "", "build with this `engine` (default: library)")
	flags.StringVar(&j.Snapshots, "snapshots", "", "keep the snapshots in this `directory` (default: .kustcheck/snapshots)")
	flags.BoolVar(&j.Update, "update", false, "store what changed or is missing, and remove orphaned snapshots")
	return cmd
}
