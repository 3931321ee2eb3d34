package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/compare"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/app/views"
)

type compareCommand struct {
	repoFlags
	from, to       string
	bisect, reduce bool
}

func newCompareCommand() *cobra.Command {
	var c compareCommand
	cmd := &cobra.Command{
		Use:   "compare [PATH] --from ENGINE --to ENGINE",
		Short: "Show what an upgrade changes in a repository's output",
		Long: `Build every kustomization under PATH with two engines, and group what differs by cause.

An Argo CD or Flux release, such as argocd@v2.14 or flux@v2.4, stands for the kustomize in it.
Directories that are skipped, render nothing or fail with both engines are listed as not verified.
The repository is only read. docs/upgrading.md is a guide, and docs/config.md describes ` + repo.ConfigName + ".",
		Example: `  kustcheck compare . --from kustomize@v4.5.7 --to kustomize@v5.8.2
  kustcheck compare deploy --from argocd@v2.6 --to argocd@v3.0 --bisect --reduce
  kustcheck compare . --from kubectl@1.24.3 --to kubectl@1.34.3 --strict --format markdown -o upgrade.md`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	c.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.from, "from", "", "the `engine` in use now")
	flags.StringVar(&c.to, "to", "", "the `engine` to move to")
	flags.BoolVar(&c.bisect, "bisect", false, "find the first release that shows each finding, installing those in between")
	flags.BoolVar(&c.reduce, "reduce", false, "add a reduced reproduction to each finding")
	return cmd
}

func (c *compareCommand) run(ctx context.Context, args []string) error {
	if err := c.readSettings(args); err != nil {
		return err
	}
	from, err := c.chooseEngine(c.from, "from", c.config.Engines.From)
	if err != nil {
		return err
	}
	to, err := c.chooseEngine(c.to, "to", c.config.Engines.To)
	if err != nil {
		return err
	}
	if from.Engine == "" || to.Engine == "" {
		return errors.New("name two engines, with --from and --to or under engines in " + repo.ConfigName)
	}
	comparison := compare.Comparison{Rules: c.rules, ShowSecrets: c.showSecrets}
	if comparison.Runner, err = c.runner(); err != nil {
		return err
	}
	found, builders, done, err := c.openRepo(ctx, "", from, to)
	if err != nil {
		return err
	}
	defer done()
	comparison.Repo, comparison.From, comparison.To = found, builders[0], builders[1]
	fromInfo, toInfo := builders[0].Engine.Info(), builders[1].Engine.Info()
	if fromInfo == toInfo && from.Unrestricted == to.Unrestricted {
		logf("warning: both sides are %s", toInfo.Name)
	}
	result, err := comparison.Run(ctx)
	if err == nil && len(result.Findings) > 0 {
		err = c.investigate(ctx, &comparison, result.Findings)
	}
	if err != nil {
		return err
	}
	report := views.NewCompare(fromInfo, toInfo, *result, c.strict)
	if err := c.write(report); err != nil {
		return err
	}
	return findingsUnless(report.OK)
}

// investigate adds to the findings their cases, and whatever else was asked for.
func (c *compareCommand) investigate(ctx context.Context, comparison *compare.Comparison, findings []*compare.Finding) error {
	if err := comparison.Explain(ctx, findings, builtinCorpus()); err != nil || !c.bisect && !c.reduce {
		return err
	}
	var between []engines.Engine
	defer func() { engines.Close(between...) }()
	if c.bisect {
		for _, release := range compare.Between(comparison.From.Engine.Info(), comparison.To.Engine.Info()) {
			opened, err := c.open(ctx, release)
			if between = append(between, opened...); err != nil && ctx.Err() == nil {
				logf("warning: --bisect passes over %s: %v", release, err)
			}
		}
	}
	return comparison.Runner.Each(ctx, len(findings), func(ctx context.Context, i int) (err error) {
		if c.bisect {
			err = comparison.Bisect(ctx, findings[i], between)
		}
		if c.reduce && err == nil {
			if err = comparison.Reduce(ctx, findings[i]); err == nil && findings[i].Reproduction == "" {
				logf("finding %d has no reproduction without the value of a Secret; --show-secrets gives one", i+1)
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", findings[i].Example, err)
		}
		return nil
	})
}

// builtinCorpus is compiled in, so it changes only with this executable.
func builtinCorpus() compare.Corpus {
	corpus := compare.Corpus{Load: func() ([]*cases.Case, golden.Store, error) {
		all, casesErr := cases.Builtin()
		store, err := golden.Builtin()
		return all, store, errors.Join(casesErr, err)
	}}
	path, _ := os.Executable()
	if info, err := os.Stat(path); err == nil {
		corpus.ID = fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano())
	}
	return corpus
}
