package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/reduce"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

func newReduceCommand(out output) *cobra.Command {
	var j reduce.Job
	cmd := &cobra.Command{
		Use:   "reduce DIR|CASE (--engine ENGINE | --from ENGINE --to ENGINE) --output CASE.txtar",
		Short: "Shrink a failing or changed build to a small case",
		Long: `Remove files, objects and fields for as long as the build still crashes, hangs or fails in the same
way on --engine, or still differs in the same way between --from and --to. Write what is left as a case.

The directory is never changed. The values of its Secrets are replaced, unless --show-secrets is given.
Ctrl-C writes the smallest input so far.`,
		Example: `  kustcheck reduce overlays/prod --engine kustomize@v5.8.2 --output crash.txtar
  kustcheck reduce overlays/prod --from kustomize@v4.5.7 --to kustomize@v5.8.2 --output change.txtar
  kustcheck reduce . --engine library --match '\$patch' --output leak.txtar`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Name = args[0]
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addSubjectFlags(cmd, &j.Subject)
	addExecutionFlagsWithin(cmd, &j.Execution, repo.DefaultTimeout)
	flags := cmd.Flags()
	flags.StringVarP(&j.Engine, "engine", "e", "", "keep this `engine`'s crash, hang or error")
	flags.StringVar(&j.From, "from", "", "keep a difference from this `engine`")
	flags.StringVar(&j.To, "to", "", "keep a difference to this `engine`")
	flags.StringVar(&j.Match, "match", "", "keep output, an error or a difference that matches this `regexp`")
	flags.StringVarP(&out.main.file, "output", "o", "", "write the case to this `file` instead of stdout")
	cmd.MarkFlagsRequiredTogether("from", "to")
	cmd.MarkFlagsOneRequired("engine", "from")
	cmd.MarkFlagsMutuallyExclusive("engine", "from")
	return cmd
}
