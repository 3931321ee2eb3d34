package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/gate"
)

func newRunCommand(out output) *cobra.Command {
	var j gate.Job
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the corpus on engines, and fail on any departure from the goldens",
		Long: `Run cases on engines, count what passes, and fail on a departure from the goldens.

An engine with no goldens is held to --baseline, or else to the documented and confirmed
expectations. Cases from --cases without --golden are held to every expectation but the requested.

Each departure has an effect, and --fail-on names the least that fails the run:
  regression  a pass is lost, a build gives something else that is not expected, there is a new
              crash or hang, or a golden is missing, stale or orphaned
  change      any other change of verdict, of rendered content, or of an error's cause
  bytes       order, formatting, wording and warnings`,
		Example: `  kustcheck run
  kustcheck run --engine kubectl@1.24.3 --engine kustomize@v5.8.2 --focus wildcard
  kustcheck run --engine ./bin/kustomize --baseline kustomize@v5.8.2 --fail-on regression
  kustcheck run --engine ../kustomize --base origin/master --fast
  kustcheck run --cases tests --golden tests/golden --update`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			j.Slips = slips(cmd)
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	addSourceFlags(cmd, &j.Source)
	addExecutionFlags(cmd, &j.Execution)
	addIgnoreFlags(cmd, &j.Ignore)
	out.addFlags(cmd)
	out.addVerboseFlag(cmd, "list every case, and the reason for every failure")
	addEnginesFlag(cmd, &j.Engines,
		"run on this `engine`; repeatable (default: library and reference). \"releases\" is every release in the matrix")
	flags := cmd.Flags()
	flags.StringVar(&j.Focus, "focus", "", "run only the cases whose ID matches this `regexp`")
	flags.StringVar(&j.Baseline, "baseline", "", "hold engines without goldens to what this `engine` does")
	flags.StringVar(&j.Shard, "shard", "", "run only part `I/N` of the cases")
	flags.BoolVar(&j.Update, "update", false, "record the results as the goldens of these engines")
	flags.BoolVar(&j.Renew, "renew", false, "with --update, also replace records of schema 1, which hold less")
	addFailOnFlag(cmd, (*string)(&j.FailOn), "fail on this `effect` and worse: regression, change or bytes", "regression", "change", "bytes")
	flags.BoolVar(&j.NoSkips, "no-skips", false, "fail if a case is skipped, and always wait for known hangs")
	flags.BoolVar(&j.AllowPending, "allow-pending", false, "only warn of a missing golden if the case is recorded for another engine")
	flags.BoolVar(&j.Fast, "fast", false, "build in long-lived workers where an engine has them")
	addBaseFlag(cmd, &j.Base, "hold a source checkout to its merge base with this git `ref`", "baseline", "update")
	cmd.MarkFlagsMutuallyExclusive("update", "baseline")
	cmd.MarkFlagsMutuallyExclusive("update", "fail-on")
	cmd.MarkFlagsMutuallyExclusive("update", "fast") // goldens come only from the real engine
	cmd.MarkFlagsMutuallyExclusive("update", "ignore")
	cmd.MarkFlagsMutuallyExclusive("update", "ignore-file")
	return cmd
}
