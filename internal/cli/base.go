package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

// gitRef is a flag that refuses an empty value. That is most likely a variable that is not set, and without
// its base a gate would check far less.
type gitRef string

func (r *gitRef) String() string { return string(*r) }

func (r *gitRef) Type() string { return "string" }

func (r *gitRef) Set(value string) error {
	if value == "" {
		return errors.New("give a branch, tag or commit")
	}
	*r = gitRef(value)
	return nil
}

// addBaseFlag adds --base, which cannot go with the other flags named.
func addBaseFlag(cmd *cobra.Command, ref *string, usage string, excludes ...string) {
	cmd.Flags().Var((*gitRef)(ref), "base", usage)
	for _, other := range excludes {
		cmd.MarkFlagsMutuallyExclusive("base", other)
	}
}
