package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/compare"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

func newCompareCommand(out output) *cobra.Command {
	var j compare.Job
	cmd := &cobra.Command{
		Use:   "compare [PATH] --from ENGINE --to ENGINE",
		Short: "Show what an upgrade changes in a repository's output",
		Long: `Build every kustomization under PATH with two engines, and group what differs by cause.

An Argo CD or Flux release, such as argocd@v2.14 or flux@v2.4, stands for the kustomize in it.
Directories that are skipped, render nothing or fail with both engines are listed as not verified.
The repository is only read. docs/upgrading.md is a guide, and docs/config.md describes ` + repo.ConfigName + ".",
		Example: `  kustcheck compare . --from kustomize@v4.5.7 --to kustomize@v5.8.2
  kustcheck compare deploy --from argocd@v2.6 --to argocd@v3.0 --bisect --reduce
  kustcheck compare . --from kubectl@1.24.3 --to kubectl@1.34.3 --strict --format markdown -o upgrade.md`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.Dir = optional(args, 0, ".")
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addRepoFlags(cmd, &j.Job, &out)
	flags := cmd.Flags()
	flags.StringVar(&j.From, "from", "", "the `engine` in use now")
	flags.StringVar(&j.To, "to", "", "the `engine` to move to")
	flags.BoolVar(&j.Bisect, "bisect", false, "find the first release that shows each finding, installing those in between")
	flags.BoolVar(&j.Reduce, "reduce", false, "add a reduced reproduction to each finding")
	addFailOnFlag(cmd, (*string)(&j.FailOn),
		"fail on this `effect`: any change, or only a regression (a broken build, a lost hash, a dangling reference)", "regression", "change")
	return cmd
}
