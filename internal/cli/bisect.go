package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/bisect"
)

func newBisectCommand(out output) *cobra.Command {
	var j bisect.Job
	cmd := &cobra.Command{
		Use:   "bisect DIR|CASE --from ENGINE --to ENGINE",
		Short: "Find every release at which a build's behaviour changes",
		Long: `Build a directory, a case file or a corpus case on each release from --from to --to, and report
every change between neighbours. Exits 1 if there is one.

The releases are those of the built-in matrix, of one tool if both ends are, or those given by --engine.`,
		Example: `  kustcheck bisect overlays/prod --from kustomize@v4.5.7 --to kustomize@v5.8.2
  kustcheck bisect replacements/wildcard-create --from kubectl@1.22.4 --to kubectl@1.34.3
  kustcheck bisect . --from kustomize@v5.4.1 --engine kustomize@v5.4.2 --to ./bin/kustomize`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Name = args[0]
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addSubjectFlags(cmd, &j.Subject)
	addExecutionFlags(cmd, &j.Execution)
	out.addFlags(cmd)
	cmd.Flags().StringVar(&j.From, "from", "", "the first `engine`")
	cmd.Flags().StringVar(&j.To, "to", "", "the last `engine`")
	addEnginesFlag(cmd, &j.Between, "try this `engine` in between, instead of the matrix; repeatable")
	return cmd
}
