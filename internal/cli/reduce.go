package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/triage/reduce"
)

type reduceCommand struct {
	subjectFlags
	execution
	engine, from, to, match, file string
}

func newReduceCommand() *cobra.Command {
	var c reduceCommand
	cmd := &cobra.Command{
		Use:   "reduce DIR|CASE (--engine ENGINE | --from ENGINE --to ENGINE) --output CASE.txtar",
		Short: "Shrink a failing or changed build to a small case",
		Long: `Remove files, objects and fields for as long as the build still crashes, hangs or fails in the same
way on --engine, or still differs in the same way between --from and --to. Write what is left as a case.

The directory is never changed. The values of its Secrets are replaced, unless --show-secrets is given.
Ctrl-C writes the smallest input so far.`,
		Example: `  kustcheck reduce overlays/prod --engine kustomize@v5.8.2 --output crash.txtar
  kustcheck reduce overlays/prod --from kustomize@v4.5.7 --to kustomize@v5.8.2 --output change.txtar
  kustcheck reduce . --engine library --match '\$patch' --output leak.txtar`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args[0]) },
	}
	c.subjectFlags.register(cmd)
	c.execution.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&c.engine, "engine", "e", "", "keep this `engine`'s crash, hang or error")
	flags.StringVar(&c.from, "from", "", "keep a difference from this `engine`")
	flags.StringVar(&c.to, "to", "", "keep a difference to this `engine`")
	flags.StringVar(&c.match, "match", "", "keep output, an error or a difference that matches this `regexp`")
	flags.StringVarP(&c.file, "output", "o", "", "write the case to this `file` instead of stdout")
	cmd.MarkFlagsRequiredTogether("from", "to")
	cmd.MarkFlagsOneRequired("engine", "from")
	cmd.MarkFlagsMutuallyExclusive("engine", "from")
	return cmd
}

func (c *reduceCommand) run(ctx context.Context, name string) error {
	match, err := regexp.Compile(c.match)
	if err != nil {
		return fmt.Errorf("--match: %w", err)
	}
	if err := checkWritable(c.file); err != nil {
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
	r.CacheDir = "" // hundreds of inputs that nobody builds again
	specs := []string{c.engine}
	if c.engine == "" {
		specs = []string{c.from, c.to}
	}
	list, err := c.open(ctx, specs...)
	if err != nil {
		return err
	}
	defer engines.Close(list...)
	if len(list) < len(specs) {
		return errors.New("--from and --to are the same engine")
	}
	fault, err := reduce.Observe(ctx, r, list, s.Input, match)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	logf("keeping: %s", fault)
	input := s.Input
	if !c.showSecrets && s.source == nil {
		// Before the reduction, which may remove whatever shows a value to be secret.
		input.Files = secrets.Redact(input.Files)
		if kept, err := fault.Keeps(ctx, input); err != nil || !kept {
			return cmp.Or(err, fmt.Errorf("%s: the fault goes away without the values of its Secrets; --show-secrets puts them in the case", name))
		}
	}
	status, started := newStatusLine(), time.Now()
	small, stopped := reduce.Input(ctx, input, func(ctx context.Context, candidate cases.Input) (bool, error) {
		kept, err := fault.Keeps(ctx, candidate)
		if kept {
			status.show("down to " + size(candidate))
		}
		return kept, err
	})
	status.clear()
	reduced := fault.Case()
	data, err := reduced.Format()
	if err == nil {
		err = writeTo(c.file, data)
	}
	if err == nil {
		logf("reduced %s to %s in %s", size(s.Input), size(small), time.Since(started).Round(100*time.Millisecond))
	}
	return cmp.Or(err, stopped)
}

func size(in cases.Input) string {
	lines := 0
	for _, f := range in.Files {
		lines += bytes.Count(f.Data, []byte("\n"))
	}
	return text.Count(len(in.Files), "file") + " and " + text.Count(lines, "line")
}
