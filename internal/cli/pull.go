package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/pull"
)

func newPullCommand(out output) *cobra.Command {
	var j pull.Job
	cmd := &cobra.Command{
		Use:   "pull [PATH]",
		Short: "Fetch a repository's remote bases, files and charts, and pin them",
		Long: `Fetch the remote inputs of the kustomizations under PATH into the cache, and pin each by commit
or checksum in .kustcheck.lock. The other commands then build them offline.

An input that is pinned already is restored exactly, or the run fails. A failed fetch loses no pin.
docs/remotes.md is a guide.`,
		Example: `  kustcheck pull
  kustcheck pull --update
  kustcheck pull --locked --base origin/main`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Dir = optional(args, 0, ".")
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	out.addFlags(cmd)
	out.addVerboseFlag(cmd, "list the inputs that were in the cache too")
	addConfigFlag(cmd, &j.ConfigFile)
	cmd.Flags().BoolVar(&j.Update, "update", false, "move each pin to what its address stands for now")
	cmd.Flags().BoolVar(&j.Locked, "locked", false, "only restore, and fail on an input that is not pinned")
	cmd.MarkFlagsMutuallyExclusive("update", "locked")
	addBaseFlag(cmd, &j.Base, "also restore what the merge base with this git `ref` has pinned")
	return cmd
}
