package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

func newCaseExtractCommand() *cobra.Command {
	var from corpusFlags
	cmd := &cobra.Command{
		Use:               "extract ID DIR",
		Short:             "Write a case's input to a new directory, and print the command that runs it",
		Example:           "  kustcheck case extract replacements/wildcard-create repro",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: from.completeID,
		RunE: func(_ *cobra.Command, args []string) error {
			_, c, err := from.loadCase(args[0])
			if err != nil {
				return err
			}
			if err := extract(c.Files, args[1]); err != nil {
				return err
			}
			_, err = fmt.Println(text.Printable(commandFor(c.Input, args[1])))
			return err
		},
	}
	from.register(cmd)
	return cmd
}

// extract fills a directory that is missing or empty, and leaves it so on failure.
func extract(files cases.Tree, dir string) error {
	entries, err := os.ReadDir(dir)
	existed := err == nil
	switch {
	case len(entries) > 0:
		return fmt.Errorf("%s: is not empty", dir)
	case errors.Is(err, os.ErrNotExist):
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return text.FileError(dir, err)
	}
	if err = files.Write(dir); err == nil {
		return nil
	}
	written, _ := os.ReadDir(dir)
	for _, entry := range written {
		_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
	}
	if !existed {
		_ = os.Remove(dir)
	}
	return err
}

// commandFor words the shell command that performs an input whose files lie in root.
func commandFor(in cases.Input, root string) string {
	var words []string
	add := func(applies bool, args ...string) {
		for _, arg := range args {
			if applies {
				words = append(words, text.ShellWord(arg))
			}
		}
	}
	o, at := in.Options, func(name string) string { return filepath.Join(root, name) }
	add(len(o.Env) > 0, "env")
	for _, name := range slices.Sorted(maps.Keys(o.Env)) {
		add(true, name+"="+o.Env[name])
	}
	add(in.Operation == cases.Diff, "kustcheck", "diff", at(cases.DesiredFile), at(cases.LiveFile))
	add(in.Operation == cases.Set, "kustcheck", "set", at(in.Dir))
	add(in.Operation == cases.Build && o.EditsFromOutside(), "kustcheck", "build", at(in.Dir))
	add(in.Operation == cases.Build && !o.EditsFromOutside(), "kustomize", "build", at(in.Dir))

	add(o.LoadRestrictor == cases.Unrestricted, "--load-restrictor", "LoadRestrictionsNone")
	add(o.Reorder != "", "--reorder", o.Reorder)
	add(o.ManagedByLabel, "--enable-managedby-label")
	add(o.Plugins, "--enable-alpha-plugins", "--enable-exec")
	add(o.Helm, "--enable-helm")
	add(o.HelmKubeVersion != "", "--helm-kube-version", o.HelmKubeVersion)
	for _, version := range o.HelmAPIVersions {
		add(true, "--helm-api-versions", version)
	}
	add(o.KustomizationMerge != "", "--kustomization-merge", o.KustomizationMerge)
	add(o.KustomizationPatch != "", "--kustomization-patch", o.KustomizationPatch)
	for _, patch := range o.Patches {
		add(true, "--patch", patch.Patch)
		add(patch.Target != "", "--target", patch.Target)
	}
	for _, rule := range o.Ignore {
		add(true, "--ignore", rule)
	}
	for _, file := range o.IgnoreFiles {
		add(true, "--ignore-file", at(file))
	}
	add(o.SettersFrom != "", "--from", at(o.SettersFrom))
	for _, name := range slices.Sorted(maps.Keys(o.Setters)) {
		add(true, name+"="+o.Setters[name])
	}
	return strings.Join(words, " ")
}
