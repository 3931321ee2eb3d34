package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/explain"
)

func newExplainCommand(out output) *cobra.Command {
	var j explain.Job
	cmd := &cobra.Command{
		Use:   "explain [TEXT]",
		Short: "Look an error up: is it known, which releases have it, and what works instead",
		Long: `Find the cases whose recorded errors are like TEXT, or like the text on stdin. Names, paths and
the wrapping of kubectl, Argo CD or Flux do not matter. It works offline, and exits 1 if nothing matches.`,
		Example: `  kustcheck explain 'cannot support create option in a multi-value target'
  kustomize build overlays/prod 2>&1 | kustcheck explain`,
		RunE: func(_ *cobra.Command, args []string) error {
			j.Words, j.All = args, out.verbose
			return out.write(j.Run(out.console))
		},
	}
	addSourceFlags(cmd, &j.Source)
	out.addFlags(cmd)
	out.addVerboseFlag(cmd, "show every case that fits")
	return cmd
}
