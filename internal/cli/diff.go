package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/diff"
)

func newDiffCommand(out output) *cobra.Command {
	var j diff.Job
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two sets of manifests, ignoring the fields that rules name",
		Long: `Compare two sets of manifests by resource and field. Each is a file, a directory of YAML and JSON
files, or - for stdin. A kind: List counts as its items. Put the live objects second.

Exit codes: 0 no difference; 1 a difference; 2 bad usage or input.`,
		Example: `  kustcheck diff desired.yaml live.yaml --ignore '$.spec.replicas'
  kustcheck diff old new --ignore '$.spec.template.spec.containers[?(@.name == istio-proxy)]'
  kubectl get -f desired.yaml -o yaml | kustcheck diff desired.yaml - --ignore-file application.yaml`,
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			j.From, j.To = args[0], args[1]
			return out.write(j.Run(out.console))
		},
	}
	out.addFlags(cmd)
	addIgnoreFlags(cmd, &j.Ignore)
	cmd.Flags().BoolVar(&j.ShowSecrets, "show-secrets", false, "show the values of Secrets")
	cmd.Flags().BoolVar(&j.ServerFields, "server-fields", false, "also compare the API server's own metadata, such as uid and managedFields")
	cmd.Flags().BoolVar(&j.Normalize, "normalize", false, "overlook what the API server normalizes: stringData, quantities and null fields")
	return cmd
}
