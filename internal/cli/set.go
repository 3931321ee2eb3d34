package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/set"
)

func newSetCommand(out output) *cobra.Command {
	var j set.Job
	cmd := &cobra.Command{
		Use:   "set PATH [NAME=VALUE]...",
		Short: "Apply kpt's setters in any YAML that kustomize accepts",
		Long: `Give a value to each field that has a "# kpt-set: ${NAME}" comment, in a file or under a directory:
in resources, kustomizations, patch files and inline patches.

Only the values change. If any file cannot be set, none is.`,
		Example: `  kustcheck set components/gpu eks.nodegroup.name=gpu zones='[eu-west-1a, eu-west-1b]'
  kustcheck set . --from setters.yaml --dry-run
  kustcheck set . --from Kptfile tag=1.27`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			j.Path, j.Assignments = args[0], args[1:]
			return out.write(j.Run(out.console))
		},
	}
	out.addFlags(cmd)
	cmd.Flags().StringVar(&j.From, "from", "", "read values from this `file`, a ConfigMap or a Kptfile; arguments override it")
	cmd.Flags().BoolVar(&j.DryRun, "dry-run", false, "list what would be set, and write nothing")
	cmd.Flags().BoolVar(&j.ShowSecrets, "show-secrets", false, "show the values of Secrets")
	return cmd
}
