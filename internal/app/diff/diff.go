// Package diff does the work of `diff`: it compares two sets of manifests.
package diff

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/kube/apiserver"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// Job is one comparison.
type Job struct {
	// From and To are each a file, a directory, or "-" for stdin.
	From, To                  string
	Ignore                    job.Ignore
	ShowSecrets, ServerFields bool
	// Normalize overlooks what the API server stores alike. It comes before the rules, as in Argo CD.
	Normalize bool
}

// Run fails on any difference.
func (j Job) Run(console *job.Console) (job.Result, error) {
	if j.From == "-" && j.To == "-" {
		return job.Result{}, errors.New("only one side can be stdin")
	}
	rules, err := j.Ignore.Load()
	if err != nil {
		return job.Result{}, err
	}
	from, err := readManifests(console, j.From)
	if err != nil {
		return job.Result{}, err
	}
	to, err := readManifests(console, j.To)
	if err != nil {
		return job.Result{}, err
	}
	if len(from)+len(to) == 0 {
		return job.Result{}, fmt.Errorf("neither %s nor %s holds a manifest, so there is nothing to compare", j.From, j.To)
	}
	mask := func(docs []any) []any { return docs }
	if !j.ShowSecrets { // before anything below drops a value
		known := secrets.FindIn(slices.Concat(from, to))
		console.Secrets.Learn(known)
		mask = known.Mask
	}
	if j.Normalize {
		from, to = apiserver.Normalize(from), apiserver.Normalize(to)
	}
	var unread []string
	from, to, err = rules.Apply(from, to)
	if err == nil && !j.ServerFields {
		from, to, unread, err = withoutServerFields(from, to)
	}
	if err != nil {
		return job.Result{}, err
	}
	changes := change.Between(mask(from), mask(to)).Fields()
	report := newReport(side{Path: j.From, Resources: len(from)}, side{Path: j.To, Resources: len(to)}, changes, rules.Usage())
	report.ServerFields, report.Normalized = unread, j.Normalize
	result := job.Result{Report: report, Failed: !report.Same}
	for _, rule := range report.Rules {
		if rule.Warning != "" {
			result.Notes = append(result.Notes, "warning: "+rule.Warning)
		}
	}
	return result, nil
}

// serverFields are the metadata that nobody writes by hand, and that make every live object differ.
var serverFields = []string{
	"uid", "resourceVersion", "generation", "creationTimestamp", "selfLink", "managedFields",
	"annotations['kubectl.kubernetes.io/last-applied-configuration']",
}

// withoutServerFields also returns the fields that it found.
func withoutServerFields(from, to []any) (f, t []any, found []string, err error) {
	const prefix = "$.metadata."
	var paths []string
	for _, field := range serverFields {
		paths = append(paths, prefix+field)
	}
	rules, err := ignore.Load(paths, nil)
	if err != nil {
		return nil, nil, nil, err
	}
	f, t, err = rules.Apply(from, to)
	for _, usage := range rules.Usage() {
		if usage.Matches > 0 {
			found = append(found, strings.TrimPrefix(usage.Expression, prefix))
		}
	}
	return f, t, found, err
}

func readManifests(console *job.Console, path string) ([]any, error) {
	files, err := manifestFiles(console, path)
	if err != nil {
		return nil, err
	}
	var objects []any
	for _, file := range files {
		name, data, err := console.Read(file)
		if err != nil {
			return nil, err
		}
		parsed, err := manifest.ParseObjects(name, data)
		if err != nil {
			return nil, err
		}
		objects = append(objects, parsed...)
	}
	return objects, nil
}

func manifestFiles(console *job.Console, path string) ([]string, error) {
	if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
		return []string{path}, nil
	}
	isKustomization := func(file string) bool { return slices.Contains(kustomization.FileNames, filepath.Base(file)) }
	files, err := yamlnode.Find(path, func(name string) bool {
		return yamlnode.HasExtension(name) || strings.EqualFold(filepath.Ext(name), ".json") || isKustomization(name)
	}, func(string) bool { return true })
	if slices.ContainsFunc(files, isKustomization) {
		console.Logf("warning: %s holds a kustomization, which is compared as it is written; "+
			"to compare what it renders, pass the output of kustcheck build", path)
	}
	return files, err
}
