package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/views"
	"github.com/kustcheck/kustcheck/internal/exec/install"
)

type bisectCommand struct {
	subjectFlags
	execution
	output
	from, to    string
	engineSpecs []string
}

func newBisectCommand() *cobra.Command {
	var c bisectCommand
	cmd := &cobra.Command{
		Use:   "bisect DIR|CASE --from ENGINE --to ENGINE",
		Short: "Find every release at which a build's behaviour changes",
		Long: `Build a directory, a case file or a corpus case on each release from --from to --to, and report
every change between neighbours. Exits 1 if there is one.

The releases are those of the built-in matrix, of one tool if both ends are, or those given by --engine.`,
		Example: `  kustcheck bisect overlays/prod --from kustomize@v4.5.7 --to kustomize@v5.8.2
  kustcheck bisect replacements/wildcard-create --from kubectl@1.22.4 --to kubectl@1.34.3
  kustcheck bisect . --from kustomize@v5.4.1 --engine kustomize@v5.4.2 --to ./bin/kustomize`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args[0]) },
	}
	c.subjectFlags.register(cmd)
	c.execution.register(cmd)
	c.output.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.from, "from", "", "the first `engine`")
	flags.StringVar(&c.to, "to", "", "the last `engine`")
	flags.StringArrayVarP(&c.engineSpecs, "engine", "e", nil, "try this `engine` in between, instead of the matrix; repeatable")
	return cmd
}

func (c *bisectCommand) run(ctx context.Context, name string) error {
	specs, optional, err := c.specs()
	if err != nil {
		return err
	}
	s, err := c.subject(name)
	if err != nil {
		return err
	}
	r, err := c.runner()
	if err != nil {
		return err
	}
	if s.source != nil && c.timeout == 0 {
		r.Timeout = s.source.Timeout
	}
	specs = slices.DeleteFunc(specs, func(spec string) bool { return slices.Contains(optional, spec) && !canInstall(ctx, spec) })
	list, err := c.open(ctx, specs...)
	if err != nil {
		return err
	}
	defer engines.Close(list...)
	if len(list) < 2 {
		return errors.New("there is nothing to bisect: give two different engines")
	}
	changes, err := r.Bisect(ctx, s.Input, list)
	if err != nil {
		return err
	}
	if err := c.write(views.NewBisect(name, s.source, infos(list), changes, c.showSecrets || s.source != nil)); err != nil {
		return err
	}
	return findingsUnless(len(changes) == 0)
}

// canInstall lets a bisection go on without a release that the user did not name.
func canInstall(ctx context.Context, spec string) bool {
	release, err := install.ParseRelease(spec)
	if err == nil {
		_, err = install.Installer{Log: os.Stderr}.Release(ctx, release)
	}
	if err != nil && ctx.Err() == nil {
		logf("leaving out %s: %v", spec, err)
	}
	return err == nil
}

// specs returns the engines in order, and those among them that come from the matrix.
func (c *bisectCommand) specs() (all, optional []string, err error) {
	between := expandReleases(c.engineSpecs)
	if len(between) == 0 {
		if c.from == "" || c.to == "" {
			return nil, nil, errors.New("give --from and --to, or the engines to try with --engine; see `kustcheck bisect --help`")
		}
		between = slices.DeleteFunc(engines.Releases(), func(name string) bool {
			return isKubectl(name) != isKubectl(c.from) && isKubectl(name) != isKubectl(c.to)
		})
		optional = between
	}
	from, to := engines.Describe(c.from).Name, engines.Describe(c.to).Name
	direction := 1
	if c.from != "" && c.to != "" && engines.Compare(from, to) > 0 {
		direction = -1
	}
	// Releases go in their order and within the ends. Other engines have no order but the user's.
	if !slices.ContainsFunc(between, func(spec string) bool { return engines.Describe(spec).KustomizeVersion == "" }) {
		order := func(a, b string) int {
			return direction * engines.Compare(engines.Describe(a).Name, engines.Describe(b).Name)
		}
		between = slices.DeleteFunc(slices.SortedFunc(slices.Values(between), order), func(spec string) bool {
			return c.from != "" && order(from, spec) >= 0 || c.to != "" && order(spec, to) >= 0
		})
	}
	all = slices.DeleteFunc(slices.Concat([]string{c.from}, between, []string{c.to}), func(spec string) bool { return spec == "" })
	return all, slices.DeleteFunc(slices.Clone(optional), func(name string) bool { return name == from || name == to }), nil
}

func isKubectl(spec string) bool { return strings.HasPrefix(spec, install.Kubectl+"@") }
