package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/report"
)

func newReportCommand(out output) *cobra.Command {
	var j report.Job
	cmd := &cobra.Command{
		Use:   "report [RESULTS.json]...",
		Short: "Render the goldens, or merge and render the results of runs",
		Long: `With no file, render the goldens: what every release does, with nothing installed or run.

Files are the output of "run --format json"; "-" is stdin. Shards of one run, and runs of different
engines over the same cases, are merged. Missing, overlapping or mismatched shards are refused.
If any of the runs failed its gate, report exits 1.`,
		Example: `  kustcheck report --format html --output kustomize.html
  kustcheck report --from kustomize@v4.5.7 --to kustomize@v5.8.2
  kustcheck report shard-*.json --format markdown
  kustcheck report results.json --badge mine --output conformance.svg`,
		RunE: func(_ *cobra.Command, args []string) error {
			j.Files = args
			return out.write(j.Run(out.console))
		},
	}
	addSourceFlags(cmd, &j.Source)
	out.addFlags(cmd)
	out.addVerboseFlag(cmd, "list every case, and the reason for every failure")
	addEnginesFlag(cmd, &j.Engines, "render only this `engine`'s goldens; repeatable. \"releases\" is every release in the matrix")
	flags := cmd.Flags()
	flags.StringVar(&j.Focus, "focus", "", "render only the goldens of cases whose ID matches this `regexp`")
	flags.StringVar(&j.From, "from", "", "show what changes between this `engine` and --to")
	flags.StringVar(&j.To, "to", "", "the `engine` to upgrade to")
	flags.BoolVar(&j.ByFeature, "by-feature", false, "show conformance by release and feature, instead of each case")
	flags.StringVar(&j.Badge, "badge", "", "draw this `engine`'s conformance as an SVG badge")
	cmd.MarkFlagsRequiredTogether("from", "to")
	cmd.MarkFlagsMutuallyExclusive("from", "by-feature", "badge")
	cmd.MarkFlagsMutuallyExclusive("badge", "format")
	cmd.MarkFlagsMutuallyExclusive("badge", "also")
	return cmd
}
