// Package report does the work of `report`: it renders the goldens, or the merged results of runs.
package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/reports"
)

// Job is one report.
type Job struct {
	// Files hold results. With none, the goldens of Selection are rendered, for Engines or for all.
	Files []string
	corpus.Selection
	Engines []string
	// At most one of these views replaces the matrix: an upgrade, an engine's badge, or the features.
	From, To  string
	Badge     string
	ByFeature bool
}

// Run fails if any of the runs failed its gate.
func (j Job) Run(console *job.Console) (job.Result, error) {
	var run *reports.Run
	var err error
	switch {
	case len(j.Files) == 0:
		run, err = j.recorded(console)
	case j.Selection != corpus.Selection{} || len(j.Engines) > 0:
		err = errors.New("--cases, --golden, --focus and --engine select goldens; they do not apply to results files")
	default:
		run, err = mergeFiles(console, j.Files)
	}
	if err != nil {
		return job.Result{}, err
	}
	var names []string
	for _, engine := range run.Engines {
		names = append(names, engine.Name)
	}
	sides := []string{j.From, j.To} // as the user spelt them
	if err := j.nameEngines(console, names); err != nil {
		return job.Result{}, err
	}
	result := job.Result{Failed: !run.OK}
	switch {
	case j.Badge != "":
		result.Data, err = run.Badge(j.Badge)
	case j.From != "" || j.To != "":
		result.Report, err = run.For(sides...).Upgrade(j.From, j.To)
	case j.ByFeature:
		result.Report = run.ByFeature()
	default:
		return job.Result{Report: run, Failed: !run.OK}, nil
	}
	for _, warning := range run.Warnings {
		result.Notes = append(result.Notes, "warning: "+warning)
	}
	if result.Failed {
		result.Notes = append(result.Notes, run.Summary()) // these views do not show why the exit code is 1
	}
	return result, err
}

// nameEngines replaces the engines of a view with the names that their results have.
func (j *Job) nameEngines(console *job.Console, names []string) (err error) {
	from, to := kustomizeOf(j.From), kustomizeOf(j.To)
	for _, spec := range []*string{&j.From, &j.To, &j.Badge} {
		if *spec, err = recordedName(console, *spec, names); err != nil {
			return err
		}
	}
	if j.From == j.To && from != to {
		return fmt.Errorf("%s stands for both --from and --to, so what differs between them is not recorded; "+
			"`kustcheck run --format json` on both makes results to report on", j.From)
	}
	return nil
}

func kustomizeOf(spec string) string {
	if product, _ := engines.Unbundle(spec); product != nil {
		spec = product.Engine
	}
	return engines.Describe(spec).KustomizeVersion
}

func recordedName(console *job.Console, spec string, names []string) (string, error) {
	name, note, err := job.Recorded(spec, names)
	if note != "" {
		console.Logf("%s", note)
	}
	return name, err
}

func (j Job) recorded(console *job.Console) (*reports.Run, error) {
	loaded, err := j.Select()
	if err != nil {
		return nil, err
	}
	names := loaded.Store.Engines()
	switch {
	case loaded.Store == nil:
		return nil, errors.New("--cases needs --golden: report renders what is recorded, and run runs cases")
	case len(names) == 0:
		return nil, fmt.Errorf("%s: holds no goldens; `kustcheck run --update` records them", loaded.GoldenDir)
	}
	var chosen []string
	for _, spec := range j.Engines {
		name, err := recordedName(console, spec, names)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there are no goldens for %s, only for %s", spec, strings.Join(names, ", "))
		}
		chosen = append(chosen, name)
	}
	if len(chosen) > 0 {
		names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(chosen, name) })
	}
	run, err := reports.Recorded(loaded.Focused, loaded.Store, names)
	if err != nil {
		return nil, err
	}
	run.CasesDir, run.Warnings = j.CasesDir, j.Warnings(loaded.Corpus, true)
	if len(loaded.Orphans) > 0 {
		run.Warnings = append(run.Warnings, "left out, since only a golden exists and no case: "+strings.Join(loaded.Orphans, ", "))
	}
	return run, nil
}

func mergeFiles(console *job.Console, files []string) (*reports.Run, error) {
	var parts []reports.Part
	for _, file := range files {
		name, data, err := console.Read(file)
		if err != nil {
			return nil, err
		}
		run, err := parseRun(name, data)
		if err != nil {
			return nil, err
		}
		parts = append(parts, reports.Part{Name: name, Run: run})
	}
	return reports.Merge(parts...)
}

func parseRun(file string, data []byte) (*reports.Run, error) {
	data = text.Decode(data)
	run := new(reports.Run)
	err := json.Unmarshal(data, run)
	fault := func(offset int64, cause string) error {
		line := 1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n"))
		return fmt.Errorf("%s:%d: %s; results come from `kustcheck run --format json`", file, line, cause)
	}
	if run.Schema > reports.Schema {
		return nil, fmt.Errorf("%s: schema %d needs a newer kustcheck", file, run.Schema)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fault(syntax.Offset, syntax.Error())
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fault(mistyped.Offset, fmt.Sprintf("unexpected %s in %s", mistyped.Value, cmp.Or(mistyped.Field, "the file")))
	}
	if err != nil || run.Schema != reports.Schema {
		return nil, fault(0, `"schema": 1 is missing`)
	}
	return run, nil
}
