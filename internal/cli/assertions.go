package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/assertions"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

func newTestCommand(out output) *cobra.Command {
	var j assertions.Job
	cmd := &cobra.Command{
		Use:   "test [PATH]",
		Short: "Check assertions about what a repository's own overlays and deployments render",
		Long: `Run the tests in ` + repo.ConfigName + `, and the cases that name a target, on the files as they are now.

The run fails unless each test passes on every directory or deployment that it names.
docs/tests.md is a guide.`,
		Example: `  kustcheck test
  kustcheck test . --cases tests --engine flux@v2.7`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Dir = optional(args, 0, ".")
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addRepoFlags(cmd, &j.Job, &out)
	cmd.Flags().StringVarP(&j.Engine, "engine", "e", "", "build with this `engine` (default: that of snapshot)")
	cmd.Flags().StringArrayVar(&j.Cases, "cases", nil, "also run the cases in this `directory`; repeatable")
	return cmd
}
