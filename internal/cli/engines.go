package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/catalog"
)

func newEnginesCommand(out output) *cobra.Command {
	return newGroup(&cobra.Command{
		Use:     "engines",
		Short:   "List and install engines",
		Example: "  kustcheck engines list\n  kustcheck engines install kustomize@v5.8.2",
	}, newEnginesListCommand(out), newEnginesInstallCommand(out))
}

func newEnginesListCommand(out output) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the engines that have goldens or are installed",
		Example: "  kustcheck engines list",
		Args:    cobra.NoArgs,
		RunE: func(_ *cobra.Command, _ []string) error {
			return out.write(catalog.List())
		},
	}
	out.addFlags(cmd)
	return cmd
}

func newEnginesInstallCommand(out output) *cobra.Command {
	return &cobra.Command{
		Use:   "install ENGINE...",
		Short: "Install engines, or helm, into the cache, and print where each lies",
		Long: `Install engines into the cache ahead of their first use, and print the path of each release.
helm@VERSION installs the helm that Helm cases need, and "releases" is every release in the matrix.`,
		Example:           "  kustcheck engines install kustomize@v5.8.2 kubectl@1.24.3 helm@3.19.0",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: engineNames,
		RunE: func(cmd *cobra.Command, args []string) error {
			return catalog.Install(cmd.Context(), out.console, out.stdout, expandReleases(args...))
		},
	}
}
