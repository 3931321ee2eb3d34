package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/comment"
)

func newCommentCommand(out output) *cobra.Command {
	var j comment.Job
	cmd := &cobra.Command{
		Use:   "comment FILE",
		Short: "Keep one comment on a GitHub pull request up to date with a report",
		Long: `Post the Markdown report in FILE, or on stdin for -, or put it in the place of the last one.

It is cut to GitHub's size limit. GITHUB_TOKEN, GITHUB_REPOSITORY, GITHUB_API_URL and
GITHUB_EVENT_PATH are read as GitHub Actions sets them. docs/pull-requests.md is a guide.`,
		Example: `  kustcheck compare --base origin/main --also markdown=report.md
  kustcheck comment report.md --pull-request 42`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			j.File = args[0]
			return out.write(j.Run(cmd.Context(), out.console))
		},
	}
	cmd.Flags().IntVar(&j.Number, "pull-request", 0, "comment on the pull request with this `number` (default: the event's)")
	cmd.Flags().StringVar(&j.Key, "key", "", "keep a comment of its own for this `name`")
	return cmd
}
