package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kustcheck/kustcheck/engines"
)

// completeEngines offers the names of engines for each flag under cmd that takes one.
func completeEngines(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		completeEngines(sub)
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if takes, _ := pflag.UnquoteUsage(flag); takes == "engine" {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, engineNames) // the flag exists
		}
	})
}

// engineNames leaves it to the shell to complete a path.
func engineNames(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := slices.Concat([]string{engines.Library, engines.Reference}, engines.Releases(), engines.Products())
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
}

// addBuiltinExamples gives examples to the help and completion commands, which cobra supplies.
func addBuiltinExamples(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = func(_ *cobra.Command, args []string) error {
			_, _, err := root.Find(args)
			return err
		}
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		newGroup(completion)
	}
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
