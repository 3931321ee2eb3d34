package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// addBuiltinExamples gives examples to the help and completion commands, which cobra supplies.
func addBuiltinExamples(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for command, example := range map[string]string{
		"help":                  "kustcheck help run",
		"completion":            "source <(kustcheck completion bash)",
		"completion bash":       "source <(kustcheck completion bash)",
		"completion zsh":        "source <(kustcheck completion zsh)",
		"completion fish":       "kustcheck completion fish | source",
		"completion powershell": "kustcheck completion powershell | Out-String | Invoke-Expression",
	} {
		if cmd, _, err := root.Find(strings.Fields(command)); err == nil {
			cmd.Example = "  " + example
		}
	}
}
