package build

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	reference "github.com/kustcheck/kustcheck/internal/reference/build"
)

// readEdits checks the job, and puts the text of its patches and edits into its Request.
func (j *Job) readEdits() (err error) {
	r := &j.Request
	if err := (cases.Options{Reorder: r.Options.Reorder}).Validate(); err != nil {
		return err
	}
	if len(j.Targets) > 0 && len(j.Targets) != len(j.Patches) {
		return fmt.Errorf("give one --target for each --patch, or none: got %d for %d", len(j.Targets), len(j.Patches))
	}
	for i, value := range j.Patches {
		var patch reference.Patch
		if patch.Name, patch.Text, err = inlineOrFile("--patch", value); err != nil {
			return err
		}
		if len(j.Targets) > 0 {
			patch.Target = j.Targets[i]
			if patch.Target == "" {
				return errors.New("--target is empty")
			}
		}
		r.Patches = append(r.Patches, patch)
	}
	if _, r.KustomizationMerge, err = inlineOrFile("--kustomization-merge", r.KustomizationMerge); err != nil {
		return err
	}
	if _, r.KustomizationPatch, err = inlineOrFile("--kustomization-patch", r.KustomizationPatch); err != nil {
		return err
	}
	if j.LovelyEnv {
		r.KustomizationMerge = cmp.Or(r.KustomizationMerge, lovelySetting("LOVELY_KUSTOMIZE_MERGE"))
		r.KustomizationPatch = cmp.Or(r.KustomizationPatch, lovelySetting("LOVELY_KUSTOMIZE_PATCH"))
	}
	return nil
}

// inlineOrFile returns a flag's text, and what errors should call it.
func inlineOrFile(flag, value string) (name, content string, err error) {
	_, statErr := os.Stat(value)
	if value == "" || statErr != nil && (strings.ContainsAny(value, "{[\n") || strings.Contains(value, ": ")) {
		return flag, value, nil
	}
	data, err := text.ReadFile(value)
	if err != nil {
		return "", "", fmt.Errorf("%s %w", flag, err)
	}
	return value, string(data), nil
}

// lovelySetting reads a variable as lovely does: the first spelling that is set wins, even if empty.
func lovelySetting(name string) string {
	for _, prefix := range []string{"PARAM_", "ARGOCD_ENV_", ""} {
		if value, set := os.LookupEnv(prefix + name); set {
			return value
		}
	}
	return ""
}
