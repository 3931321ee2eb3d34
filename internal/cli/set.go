package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/app/views"
	"github.com/kustcheck/kustcheck/internal/reference/setters"
	"github.com/kustcheck/kustcheck/reports"
)

type setCommand struct {
	output
	from                string
	dryRun, showSecrets bool
}

func newSetCommand() *cobra.Command {
	var c setCommand
	cmd := &cobra.Command{
		Use:   "set PATH [NAME=VALUE]...",
		Short: "Apply kpt's setters in any YAML that kustomize accepts",
		Long: `Give a value to each field that has a "# kpt-set: ${NAME}" comment, in a file or under a directory:
in resources, kustomizations, patch files and inline patches.

Only the values change. If any file cannot be set, none is.`,
		Example: `  kustcheck set components/gpu eks.nodegroup.name=gpu zones='[eu-west-1a, eu-west-1b]'
  kustcheck set . --from setters.yaml --dry-run
  kustcheck set . --from Kptfile tag=1.27`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args[0], args[1:]) },
	}
	c.register(cmd)
	cmd.Flags().StringVar(&c.from, "from", "", "read values from this `file`, a ConfigMap or a Kptfile; arguments override it")
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "list what would be set, and write nothing")
	cmd.Flags().BoolVar(&c.showSecrets, "show-secrets", false, "show the values of Secrets")
	return cmd
}

func (c *setCommand) run(path string, assignments []string) error {
	given := map[string]string{}
	for _, assignment := range assignments {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok || name == "" {
			return fmt.Errorf("%q is not NAME=VALUE", assignment)
		}
		if earlier, repeated := given[name]; repeated && earlier != value {
			return fmt.Errorf("the setter %q is given two values", name)
		}
		given[name] = value
	}
	if len(given) == 0 && c.from == "" {
		return errors.New("no setters: after PATH, give NAME=VALUE or --from FILE")
	}
	values, err := setters.Load(c.from, given)
	if err != nil {
		return err
	}
	plan, err := setters.NewPlan(path, values)
	if err == nil && !c.dryRun {
		err = plan.Write()
	}
	if err != nil {
		return err
	}
	report := &views.Set{Schema: reports.Schema, DryRun: c.dryRun, Files: plan.Files(), Fields: plan.Fields, Warnings: plan.Warnings}
	for i, field := range report.Fields {
		if field.Secret && !c.showSecrets {
			report.Fields[i].From, report.Fields[i].To = "(masked)", "(masked)"
		}
	}
	err = c.write(report)
	for _, warning := range plan.Warnings {
		logf("warning: %s", warning)
	}
	return err
}
