package cli

import (
	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
)

// ignoreFlags are the flags of a command that compares manifests.
type ignoreFlags struct {
	paths, files []string
}

func (f *ignoreFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "ignore", nil, "ignore the fields that this `jsonpath` selects in any resource; repeatable")
	cmd.Flags().StringArrayVar(&f.files, "ignore-file", nil, "read ignore rules from this `file`: a list of rules, an Argo CD Application or argocd-cm; repeatable")
}

func (f *ignoreFlags) load() (*ignore.Set, error) { return ignore.Load(f.paths, f.files) }

// args spells the flags as they were given.
func (f *ignoreFlags) args() []string {
	var args []string
	for _, path := range f.paths {
		args = append(args, "--ignore", path)
	}
	for _, file := range f.files {
		args = append(args, "--ignore-file", file)
	}
	return args
}

// logUsage says on stderr what each rule did, for a command whose report does not.
func logUsage(rules *ignore.Set) {
	for _, u := range rules.Usage() {
		if u.Matches > 0 {
			logf("%s: %s matched %s", u.Origin, u.Expression, text.Count(u.Matches, "value"))
		}
		if warning := u.Warning(); warning != "" {
			logf("warning: %s", warning)
		}
	}
}
