package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/coverage"
)

func newCoverageCommand(out output) *cobra.Command {
	var j coverage.Job
	cmd := &cobra.Command{
		Use:   "coverage",
		Short: "Measure how much of kustomize the corpus exercises",
		Long: `Build an instrumented kustomize, which needs Go, and run the corpus on it. The report gives statement
coverage by package, the functions that no case enters, and the fields and pairs of fields that no case uses.

With --faults, it also forces conditions in kustomize to be true or false, one at a time, and lists those that
the gate does not notice. With --fuzz, it sets the fuzzer on each of them too, and writes a draft of a case
for each survivor that the fuzzer catches.`,
		Example: "  kustcheck coverage\n  kustcheck coverage --focus ^replacements/ --profile cover.out\n" +
			"  kustcheck coverage --faults 400 --seed 7",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addCasesFlag(cmd, &j.Source, "measure")
	addExecutionFlags(cmd, &j.Execution)
	out.addFlags(cmd)
	cmd.Flags().StringVar(&j.Focus, "focus", "", "run only the cases whose ID matches this `regexp`")
	cmd.Flags().StringVar(&j.Profile, "profile", "", "also write a profile for go tool cover to this `file`")
	cmd.Flags().Float64Var(&j.Minimum, "min", 0, "exit 1 below this `percentage`")
	cmd.Flags().IntVar(&j.Faults, "faults", 0, "plant this `number` of faults, and list the survivors")
	cmd.Flags().Int64Var(&j.Seed, "seed", 1, "the `number` that chooses the faults")
	cmd.Flags().StringVar(&j.Where, "where", "", "plant only the faults whose FILE:LINE:COLUMN matches this `regexp`")
	cmd.Flags().Float64Var(&j.MinimumCaught, "min-caught", 0, "exit 1 if less than this `percentage` of the faults is caught")
	cmd.Flags().DurationVar(&j.Fuzz, "fuzz", 0, "let the fuzzer search this `long` for each of the faults")
	cmd.Flags().StringVar(&j.Out, "out", "drafts", "write the drafts of --fuzz to this `directory`")
	return cmd
}
