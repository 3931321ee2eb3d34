package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// subjectFlags are those of a command that works on one directory or case.
type subjectFlags struct {
	options     cases.Options
	restrictor  string
	showSecrets bool
}

func (f *subjectFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.options.Helm, "enable-helm", false, "build a directory with kustomize's flag of this name")
	flags.BoolVar(&f.options.Plugins, "enable-alpha-plugins", false, "build a directory with plugins; needs --allow-exec")
	flags.StringVar(&f.restrictor, "load-restrictor", "", "build a directory with this `restrictor`: LoadRestrictionsNone or LoadRestrictionsRootOnly")
	flags.BoolVar(&f.showSecrets, "show-secrets", false, "keep the values of a directory's Secrets")
}

// subject is an input and, unless it is a user's directory, its case.
type subject struct {
	cases.Input
	source *cases.Case
}

// subject reads a directory, a case file or the corpus case with that ID.
func (f *subjectFlags) subject(name string) (subject, error) {
	info, statErr := os.Stat(name)
	switch {
	case statErr != nil:
		loaded, err := new(corpusFlags).load()
		if err != nil {
			return subject{}, err
		}
		c, err := loaded.find(name)
		if err != nil {
			return subject{}, fmt.Errorf("%w, and %w", text.FileError(name, statErr), err)
		}
		return subject{c.Input, c}, nil
	case slices.Contains(kustomization.FileNames, filepath.Base(name)) && !info.IsDir():
		name = filepath.Dir(name)
	case !info.IsDir():
		list, err := cases.Load(name)
		if err != nil {
			return subject{}, err
		}
		return subject{list[0].Input, list[0]}, nil
	}
	in := cases.Input{Operation: cases.Build, Options: f.options}
	switch f.restrictor {
	case "", "LoadRestrictionsRootOnly", "rootOnly":
	case "LoadRestrictionsNone", cases.Unrestricted:
		in.Options.LoadRestrictor = cases.Unrestricted
	default:
		return subject{}, fmt.Errorf("--load-restrictor: %q is neither LoadRestrictionsNone nor LoadRestrictionsRootOnly", f.restrictor)
	}
	var err error
	in.Files, in.Dir, _, err = kustomization.Load(name)
	return subject{Input: in}, err
}
