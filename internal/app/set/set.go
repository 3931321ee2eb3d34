// Package set does the work of `set`: it applies kpt's setters to files.
package set

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/reference/setters"
	"github.com/kustcheck/kustcheck/reports"
)

// Job is one application of setters.
type Job struct {
	Path string
	// Assignments are NAME=VALUE. They override the values in the file From.
	Assignments         []string
	From                string
	DryRun, ShowSecrets bool
}

// Run changes all of the files, or none.
func (j Job) Run(console *job.Console) (job.Result, error) {
	values, err := j.values()
	if err != nil {
		return job.Result{}, err
	}
	plan, err := setters.NewPlan(j.Path, values)
	for name, file := range plan.Inputs {
		console.Secrets.LearnFile(name, file.Data)
	}
	if !j.ShowSecrets {
		console.Secrets.Learn(mask(plan, values))
	}
	if err == nil && !j.DryRun {
		err = plan.Write()
	}
	if err != nil {
		return job.Result{}, err
	}
	report := &Report{Schema: reports.Schema, DryRun: j.DryRun, Files: plan.Files(), Fields: plan.Fields, Warnings: plan.Warnings}
	result := job.Result{Report: report}
	for _, warning := range plan.Warnings {
		result.Notes = append(result.Notes, "warning: "+warning)
	}
	return result, nil
}

// mask hides the values of Secrets and their copies in a plan's fields, and returns what it knows of them.
func mask(plan *setters.Plan, values map[string]string) *secrets.Known {
	known := secrets.Find(plan.Inputs)
	for _, field := range plan.Fields {
		for _, setter := range field.Setters {
			if field.Secret {
				known.Add(values[setter])
			}
		}
	}
	for i, field := range plan.Fields {
		// Beside a copy, the other value is as likely to be one.
		if field.Secret || known.IsIn(field.From) || known.IsIn(field.To) {
			plan.Fields[i].From, plan.Fields[i].To = secrets.Redacted, secrets.Redacted
		}
	}
	return known
}

func (j Job) values() (map[string]string, error) {
	given := map[string]string{}
	for _, assignment := range j.Assignments {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok || name == "" {
			return nil, fmt.Errorf("%q is not NAME=VALUE", assignment)
		}
		if earlier, repeated := given[name]; repeated && earlier != value {
			return nil, fmt.Errorf("the setter %q is given two values", name)
		}
		given[name] = value
	}
	if len(given) == 0 && j.From == "" {
		return nil, errors.New("no setters: after PATH, give NAME=VALUE or --from FILE")
	}
	return setters.Load(j.From, given)
}
