package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/destination"
	"github.com/kustcheck/kustcheck/internal/app/job"
)

// guardDestinations makes every command under cmd check its destinations before it does any work, and
// stop as soon as it reads one of them.
func guardDestinations(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		guardDestinations(sub)
	}
	// The --output of build is kustomize's flag, which may name a directory.
	if cmd.Flags().Lookup("output") == nil || cmd.Name() == "build" {
		return
	}
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		list := destinationsOf(cmd)
		if err := destination.Check(list, cmd.InOrStdin(), cmd.OutOrStdout()); err != nil {
			return err
		}
		return destination.Guard(cmd.Context(), list, func(ctx context.Context) error {
			cmd.SetContext(ctx)
			return run(cmd, args)
		})
	}
}

func destinationsOf(cmd *cobra.Command) []destination.Destination {
	var list []destination.Destination
	for _, flag := range []string{"output", "profile"} {
		if file, _ := cmd.Flags().GetString(flag); !job.IsStdout(file) { // a command may lack the flag
			list = append(list, destination.Destination{Flag: flag, File: file})
		}
	}
	also, _ := cmd.Flags().GetStringArray("also")
	for _, spec := range also {
		_, file, _ := strings.Cut(spec, "=")
		list = append(list, destination.Destination{Flag: "also", File: file})
	}
	return list
}
