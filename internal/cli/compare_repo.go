package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
)

// repoFlags are what the commands that walk a user's repository have in common.
type repoFlags struct {
	execution
	output
	ignoreFlags
	configFile          string
	include, exclude    []string
	strict, showSecrets bool

	dir    string
	config *repo.Config
	rules  *ignore.Set
}

func (f *repoFlags) register(cmd *cobra.Command) {
	f.execution.register(cmd)
	f.output.register(cmd)
	f.ignoreFlags.register(cmd)
	f.registerVerbose(cmd, "list every directory, and show diffs whole")
	flags := cmd.Flags()
	flags.StringVar(&f.configFile, "config", "", "read the settings from this `file` (default: the nearest "+repo.ConfigName+")")
	flags.StringArrayVar(&f.include, "include", nil, "cover only the directories under this `glob`, which starts at PATH; repeatable")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "leave out the directories under this `glob`; repeatable")
	flags.BoolVar(&f.fast, "fast", false, "build in long-lived workers where an engine has them; their results are not cached")
	flags.BoolVar(&f.strict, "strict", false, "fail if a directory was not verified")
	flags.BoolVar(&f.showSecrets, "show-secrets", false, "do not mask the values of Secrets")
}

// readSettings reads the configuration and the ignore rules for the directory in args.
func (f *repoFlags) readSettings(args []string) (err error) {
	f.dir = append(args, ".")[0]
	if err := repo.Patterns(slices.Concat(f.include, f.exclude)).Check(); err != nil {
		return fmt.Errorf("--include or --exclude: %w", err)
	}
	if f.config, err = repo.LoadConfig(f.dir, f.configFile); err != nil {
		return err
	}
	if f.rules, err = f.load(); err != nil {
		return err
	}
	return f.config.AddRules(f.rules)
}

// chooseEngine returns the engine that a flag names, or else the one under a key of the configuration.
func (f *repoFlags) chooseEngine(flag, key, configured string) (engines.Bundled, error) {
	spec := cmp.Or(flag, configured)
	bundled, err := engines.Unbundle(spec)
	named := spec == engines.Library || spec == engines.Reference || engines.Describe(spec).KustomizeVersion != "" || bundled != nil
	// The file comes with the repository, perhaps with a stranger's pull request.
	if err == nil && flag == "" && spec != "" && !named && !f.allowExec {
		err = fmt.Errorf("%q is no known release, and could be any program; name it on the command line, or pass --allow-exec", spec)
	}
	switch {
	case err != nil && flag == "":
		return engines.Bundled{}, fmt.Errorf("%s: %w", f.config.At("engines", key), err)
	case bundled == nil:
		return engines.Bundled{Engine: spec}, err
	case bundled.Unrestricted:
		logf("%s builds as %s does without the load restrictor; using that", bundled.Product, bundled.Engine)
	default:
		logf("%s ships %s; using that", bundled.Product, bundled.Engine)
	}
	return *bundled, nil
}

// openRepo finds the kustomizations, and then opens the engines, which may take an install. The
// caller calls done.
func (f *repoFlags) openRepo(ctx context.Context, snapshots string, chosen ...engines.Bundled) (r *repo.Repo, builders []repo.Builder, done func(), err error) {
	r, err = repo.Open(f.dir, f.config, repo.Options{
		Include: f.include, Exclude: f.exclude, AllowOutside: f.allowRemote, Snapshots: snapshots,
		Unrestricted: slices.ContainsFunc(chosen, func(e engines.Bundled) bool { return e.Unrestricted }),
	})
	if err != nil {
		return nil, nil, nil, err
	}
	for _, warning := range r.Warnings {
		logf("warning: %s", warning)
	}
	var all []engines.Engine
	for _, choice := range chosen {
		opened, err := f.open(ctx, choice.Engine)
		if err != nil {
			engines.Close(all...)
			return nil, nil, nil, err
		}
		all, builders = append(all, opened...), append(builders, repo.Builder{Engine: opened[0], Unrestricted: choice.Unrestricted})
	}
	return r, builders, func() { engines.Close(all...) }, nil
}
