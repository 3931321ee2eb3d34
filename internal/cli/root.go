// Package cli is the kustcheck command line, with a file for each command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// The exit codes.
const (
	exitOK       = 0
	exitFindings = 1 // a difference, failure or finding
	exitTrouble  = 2 // bad usage or input, or the run could not happen
)

// errFindings ends a command that has already reported what it found.
var errFindings = errors.New("findings")

// resultError is an error that is the command's result, not trouble with running it.
type resultError struct{ error }

// findingsUnless returns errFindings unless all is well.
func findingsUnless(ok bool) error {
	if ok {
		return nil
	}
	return errFindings
}

// Main runs the command in os.Args and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	switch err := newRoot().ExecuteContext(ctx); {
	case err == nil:
		return exitOK
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.As(err, new(resultError)):
		printError(err)
		return exitFindings
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "kustcheck: interrupted")
	default:
		printError(err)
	}
	return exitTrouble
}

func printError(err error) {
	first, rest, more := strings.Cut(strings.TrimSpace(err.Error()), "\n")
	fmt.Fprintln(os.Stderr, "kustcheck: "+text.Printable(first))
	if more {
		fmt.Fprint(os.Stderr, text.Quote("  ", rest))
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "kustcheck",
		Short: "A conformance suite and fuzzer for kustomize",
		Long: `kustcheck runs a corpus of declarative cases on real kustomize releases, and tells you what
each release does.

Exit codes: 0 as expected; 1 a difference, failure or finding; 2 bad usage or input.`,
		Example:       "  kustcheck run",
		Version:       buildVersion().Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		newBuildCommand(),
		newBisectCommand(),
		newCaseCommand(),
		newCoverageCommand(),
		newDiffCommand(),
		newCompareCommand(),
		newEnginesCommand(),
		newFuzzCommand(),
		newExplainCommand(),
		newReduceCommand(),
		newReportCommand(),
		newRunCommand(),
		newSetCommand(),
		newSnapshotCommand(),
		newVersionCommand(),
	)
	addBuiltinExamples(root)
	return root
}

// newGroup returns a command that only holds subcommands. Unlike cobra's default, an unknown
// subcommand is an error.
func newGroup(group *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	group.Args = cobra.NoArgs
	group.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	group.AddCommand(subcommands...)
	return group
}
