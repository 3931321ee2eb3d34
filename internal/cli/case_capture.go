package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/runner"
)

type captureCommand struct {
	caseDraft
	output, engine, want string
	options              cases.Options
	includeSecrets       bool
}

func newCaseCaptureCommand() *cobra.Command {
	var c captureCommand
	cmd := &cobra.Command{
		Use:   "capture DIR [ID]",
		Short: "Turn a real directory into a case",
		Long: `Turn DIR into a case that holds only the files that its build reads. The case goes to the corpus
under ID, or to --output, or else to stdout.

Say what is right with --want or --error. Without either, the case pins what --engine does now,
which can only be an observation; if it crashes or hangs, the case expects that it does not.`,
		Example: `  kustcheck case capture ./broken > broken.txtar
  kustcheck case capture ./broken patches/null-label --title 'A null label is removed' \
    --basis requested --source https://github.com/kubernetes-sigs/kustomize/issues/5050 --want expected.yaml`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) == 2 {
				if c.output != "" {
					return errors.New("give an ID or --output, not both")
				}
				if c.output, err = c.fileFor(args[1]); err != nil {
					return err
				}
			}
			input, err := c.capture(args[0])
			if err == nil {
				err = c.expect(cmd.Context(), input)
			}
			if err != nil {
				return err
			}
			return c.write(c.output, input)
		},
	}
	c.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "write the case to this `file`")
	flags.StringVar(&c.want, "want", "", "expect the output in this `file`")
	flags.StringVar(&c.header.Expect.Error, "error", "", "expect an error that matches this `regexp`")
	flags.StringVar(&c.engine, "engine", engines.Library, "the `engine` whose behaviour is pinned if nothing else is expected")
	flags.StringVar(&c.options.LoadRestrictor, "load-restrictor", "", "none allows files outside a kustomization's directory")
	flags.BoolVar(&c.includeSecrets, "include-secrets", false, "capture Secret values, which anyone who sees the case can then read")
	cmd.MarkFlagsMutuallyExclusive("want", "error")
	return cmd
}

func (c *captureCommand) capture(dir string) (cases.Input, error) {
	files, buildDir, reach, err := kustomization.Load(dir)
	if err != nil {
		return cases.Input{}, err
	}
	if len(reach.Remotes) > 0 {
		return cases.Input{}, fmt.Errorf("%s fetches %s, and a case holds all of its input; `kustomize localize` makes a local copy", dir, reach.Remotes[0])
	}
	input := cases.Input{Dir: buildDir, Files: files, Options: c.options}
	if input.Options.LoadRestrictor == "LoadRestrictionsNone" {
		input.Options.LoadRestrictor = cases.Unrestricted
	}
	if reach.Helm {
		input.Options.Helm, input.Options.HelmMajor = true, 3
	}
	// A file outside its kustomization's directory was copied, but would not be found by an absolute path.
	for _, use := range reach.Uses {
		if use.Exists && path.IsAbs(use.Path) {
			return input, fmt.Errorf("%s names %s by an absolute path, which a case cannot hold", use.From, use.Path)
		}
	}
	if holders := secrets.Holders(files); len(holders) > 0 && !c.includeSecrets {
		return input, fmt.Errorf("Secret values in %s: replace them with dummies and pass --include-secrets", strings.Join(holders, ", ")) //nolint:staticcheck // Secret is a kind
	}
	return input, input.Options.Validate()
}

// expect fills in the expectation, if the flags left that to the engine.
func (c *captureCommand) expect(ctx context.Context, input cases.Input) (err error) {
	h := &c.header
	if c.want != "" {
		if h.Want, err = text.ReadFile(c.want); err == nil {
			h.Want, err = text.Decode(h.Want)
		}
		h.Want = append([]byte{}, text.LF(h.Want)...)
		return err
	}
	if h.Expect.Error != "" {
		return nil
	}
	list, err := new(execution).open(ctx, c.engine)
	if err != nil {
		return err
	}
	defer engines.Close(list...)
	outcome, err := new(runner.Runner).Execute(ctx, list[0], input)
	switch {
	case err != nil:
		return err
	case outcome.Skipped != "" || outcome.Status == engines.Unsupported:
		return fmt.Errorf("%s cannot build it: %s", c.engine, outcome.Skipped+outcome.Error)
	case outcome.Status == engines.Crashed || outcome.Status == engines.TimedOut:
		h.Expect.NoCrash = true
		if h.Basis == cases.Observed {
			h.Basis = cases.Confirmed
		}
		logf("%s: %s: %s", c.engine, outcome.Status, outcome.Error)
		return nil
	case h.Basis != cases.Observed:
		return fmt.Errorf("a %s case takes its expectation from its source, not from an engine: give --want or --error", h.Basis)
	case outcome.Status == engines.Failed:
		h.Expect.Error = regexp.QuoteMeta(causeOf(outcome.Error))
		logf("the case pins the error that %s gives; if the build should work, give --want instead", c.engine)
	default:
		h.Want = append([]byte{}, outcome.Output...)
	}
	return nil
}

// causeOf returns the end of an error, where kustomize puts the cause: enough clauses to be specific.
func causeOf(message string) string {
	const enough = 30
	first, _, _ := strings.Cut(message, "\n")
	clauses := strings.Split(first, ": ")
	start := len(clauses) - 1
	for start > 0 && len(strings.Join(clauses[start:], ": ")) < enough {
		start--
	}
	return strings.Join(clauses[start:], ": ")
}
