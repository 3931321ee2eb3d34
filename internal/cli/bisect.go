package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/bisect"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

func newBisectCommand(out output) *cobra.Command {
	var j bisect.Job
	cmd := &cobra.Command{
		Use:   "bisect DIR|CASE --from ENGINE --to ENGINE",
		Short: "Find every release at which a build's behaviour changes",
		Long: `Build a directory, a case file or a corpus case on each release from --from to --to, and report
every change between neighbours. Exits 1 if there is one, or if too little was built to tell.

The releases are those of the built-in matrix, of one tool if both ends are, or those given by --engine.
--narrow then looks for each change among all published releases, and installs those that it tries.
An Argo CD or Flux release, such as argocd@v2.14 or flux@v2.4, stands for the kustomize in it.
A directory is built as compare builds it: with its charts, and the flags in ` + repo.ConfigName + ".",
		Example: `  kustcheck bisect overlays/prod --from kustomize@v4.5.7 --to kustomize@v5.8.2
  kustcheck bisect overlays/prod --from argocd@v2.6 --to argocd@v3.2 --narrow
  kustcheck bisect replacements/wildcard-create --from kubectl@1.22.4 --to kubectl@1.34.3
  kustcheck bisect . --from kustomize@v5.4.1 --engine kustomize@v5.4.2 --to ./bin/kustomize`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Name = args[0]
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addSubjectFlags(cmd, &j.Subject)
	addExecutionFlagsWithin(cmd, &j.Execution, repo.DefaultTimeout)
	cmd.Flags().Lookup("timeout").Usage += "; a case has its own"
	out.addFlags(cmd)
	cmd.Flags().StringVar(&j.From, "from", "", "the first `engine`")
	cmd.Flags().StringVar(&j.To, "to", "", "the last `engine`")
	cmd.Flags().BoolVar(&j.Narrow, "narrow", false, "narrow each change down among all published releases, installing them as needed")
	addEnginesFlag(cmd, &j.Between, "try this `engine` in between, instead of the matrix; repeatable")
	return cmd
}
