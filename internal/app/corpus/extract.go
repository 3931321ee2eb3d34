package corpus

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// Extract is the work of `case extract`. It writes a case's input to dir, and returns the command that runs it.
func (s Source) Extract(name, dir string) (job.Result, error) {
	_, c, err := s.loadCase(name)
	if err == nil {
		err = extract(c.Files, dir)
	}
	if err != nil {
		return job.Result{}, err
	}
	line := commandFor(c.Input, dir).String()
	switch {
	case c.Options.NeedsStandIns():
		line = "# No command is given: only `kustcheck run` provides the remotes, functions or absolute paths of this case."
	case c.Operation == cases.Commands:
		line = commandsFor(c.Input, dir)
	}
	return job.Result{Data: []byte(text.Printable(line) + "\n")}, nil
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
	err = files.Write(dir)
	if err == nil {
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

// commandFor returns the shell command that performs an input whose files lie in root.
func commandFor(in cases.Input, root string) job.Command {
	o := in.Options
	at := func(name string) string { return filepath.Join(root, name) }
	var c job.Command
	c.AddIf(len(o.Env) > 0, append([]string{"env"}, assignments(o.Env)...)...)
	c.AddIf(in.Operation == cases.Diff, "kustcheck", "diff", at(cases.DesiredFile), at(cases.LiveFile))
	c.AddIf(in.Operation == cases.Set, "kustcheck", "set", at(in.Dir))
	c.AddIf(in.Operation == cases.Build && o.EditsFromOutside(), "kustcheck", "build", at(in.Dir))
	c.AddIf(in.Operation == cases.Build && !o.EditsFromOutside(), "kustomize", "build", at(in.Dir))

	c.AddIf(o.LoadRestrictor == cases.Unrestricted, "--load-restrictor", "LoadRestrictionsNone")
	c.AddFlag("--reorder", o.Reorder)
	c.AddIf(o.ManagedByLabel, "--enable-managedby-label")
	c.AddIf(o.Plugins, "--enable-alpha-plugins", "--enable-exec")
	c.AddIf(o.Helm, "--enable-helm")
	c.AddFlag("--helm-kube-version", o.HelmKubeVersion)
	c.AddFlag("--helm-api-versions", o.HelmAPIVersions...)
	c.AddFlag("--kustomization-merge", o.KustomizationMerge)
	c.AddFlag("--kustomization-patch", o.KustomizationPatch)
	for _, patch := range o.Patches {
		c = append(c, "--patch", patch.Patch)
		c.AddFlag("--target", patch.Target)
	}
	c.AddFlag("--ignore", o.Ignore...)
	for _, file := range o.IgnoreFiles {
		c.AddFlag("--ignore-file", at(file))
	}
	c.AddIf(o.SettersFrom != "", "--from", at(o.SettersFrom))
	return append(c, assignments(o.Setters)...)
}

// commandsFor is commandFor for the commands operation. The subshell leaves the user's own directory alone.
func commandsFor(in cases.Input, root string) string {
	steps := []string{job.Command{"cd", "--", filepath.Join(root, in.Dir)}.String()}
	if len(in.Options.Env) > 0 {
		steps = append(steps, append(job.Command{"export"}, assignments(in.Options.Env)...).String())
	}
	for _, command := range in.Options.Commands {
		steps = append(steps, "kustomize "+command.String())
	}
	return "(" + strings.Join(steps, " && ") + ")"
}

func assignments(values map[string]string) []string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		words = append(words, name+"="+values[name])
	}
	return words
}
