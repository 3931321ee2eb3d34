// Package compare builds a repository with two engines, gives each directory a status, and groups
// the differences by cause.
package compare

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/runner"
)

// Status says what the change of engine does to a directory.
type Status string

// The statuses.
const (
	Same    Status = "same"
	Changed Status = "changed"
	Broken  Status = "broken"  // built before, and fails now
	Fixed   Status = "fixed"   // failed before, and builds now
	Failing Status = "failing" // fails with both
	Empty   Status = "empty"   // renders nothing with both
	Skipped Status = "skipped"
)

// Statuses lists every Status.
func Statuses() []Status { return []Status{Same, Changed, Broken, Fixed, Failing, Empty, Skipped} }

// Verified reports whether the status rests on at least one rendering.
func (s Status) Verified() bool { return s != Failing && s != Empty && s != Skipped }

// Target is one directory's result.
type Target struct {
	Path   string `json:"path"`
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
	// Component says that the status comes from the directories that use this one.
	Component bool `json:"component,omitempty"`
	// StandsInFor is the directory, not verified itself, for whose sake this one was built although it is not included.
	StandsInFor string `json:"standsInFor,omitempty"`
	FromError   string `json:"fromError,omitempty"`
	ToError     string `json:"toError,omitempty"`
	// Help names the setting or the flag that gets past an error.
	Help string `json:"help,omitempty"`
	// Deprecations are those that only the second engine warns of.
	Deprecations []string `json:"deprecations,omitempty"`
	// File is the kustomization, relative to the working directory.
	File string `json:"-"`
}

// Result is a whole comparison.
type Result struct {
	Targets  []Target       `json:"targets"`
	Findings []*Finding     `json:"findings"`
	Rules    []ignore.Usage `json:"ignoreRules"`
	// Warnings name what was left out of the run, and the settings that had no effect.
	Warnings []string `json:"warnings,omitempty"`
}

// Comparison is a repository and two engines. It runs once.
type Comparison struct {
	Repo        *repo.Repo
	From, To    repo.Builder
	Runner      *runner.Runner
	Rules       *ignore.Set
	ShowSecrets bool

	verdicts map[*repo.Target]verdict
}

// Run builds and judges every directory.
func (c *Comparison) Run(ctx context.Context) (*Result, error) {
	c.verdicts = map[*repo.Target]verdict{}
	if err := c.judgeAll(ctx, c.Repo.Targets); err != nil {
		return nil, err
	}
	if err := c.judgeStandIns(ctx); err != nil {
		return nil, err
	}
	// The rules are counted now, before the builds that only trace a cause add to the counts.
	result := &Result{Rules: c.Rules.Usage(), Warnings: c.Repo.Warnings()}
	var err error
	if result.Findings, err = c.findings(ctx); err != nil {
		return nil, err
	}
	for _, t := range c.Repo.Targets {
		v := c.verdicts[t]
		if t.Component && v.status == "" {
			v = c.throughConsumers(t)
		}
		target := Target{Path: t.Path, Status: v.status, Reason: v.reason, Component: t.Component, Deprecations: v.notices, File: t.File()}
		target.StandsInFor = t.StandsInFor
		target.FromError, target.ToError = c.errors(t)
		target.Help = repo.Help(target.ToError, target.FromError)
		result.Targets = append(result.Targets, target)
	}
	return result, nil
}

// judgeAll adds the verdicts that are missing. A Component is not built alone: it would mostly fail
// or render nothing.
func (c *Comparison) judgeAll(ctx context.Context, targets []*repo.Target) error {
	var due []*repo.Target
	listed := map[*repo.Target]bool{}
	for _, t := range targets {
		if _, done := c.verdicts[t]; !done && !t.Component && !listed[t] {
			due = append(due, t)
			listed[t] = true
		}
	}
	// The largest go first, so that no core is left to finish one alone.
	slices.SortStableFunc(due, func(a, b *repo.Target) int { return b.Size() - a.Size() })
	verdicts := make([]verdict, len(due))
	err := c.Runner.Each(ctx, len(due), func(ctx context.Context, i int) (err error) {
		input, skip := due[i].Input()
		verdicts[i] = verdict{status: Skipped, reason: skip}
		if skip == "" {
			verdicts[i], err = c.judge(ctx, input, c.To, c.Rules)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", due[i].Path, err)
		}
		verdicts[i].reason = secrets.Find(nil).Redact(verdicts[i].reason) // a URL may hold a password
		return nil
	})
	for i, t := range due {
		c.verdicts[t] = verdicts[i]
	}
	return err
}

// throughConsumers judges a Component that no finding was traced to.
func (c *Comparison) throughConsumers(component *repo.Target) verdict {
	var states []string
	for _, consumer := range component.Consumers {
		status := c.verdicts[consumer].status
		if status == Same {
			return verdict{status: Same, reason: "built through " + consumer.Path}
		}
		states = append(states, fmt.Sprintf("%s is %s", consumer.Path, status))
	}
	if len(states) == 0 {
		return verdict{status: Skipped, reason: "a Component with no consumer"}
	}
	if len(states) > 3 {
		states = append(states[:3], "…")
	}
	return verdict{status: Skipped, reason: "a Component with no consumer that stays the same: " + strings.Join(states, ", ")}
}

// errors returns a directory's errors, fit to be shown.
func (c *Comparison) errors(t *repo.Target) (from, to string) {
	v := c.verdicts[t]
	from, to = t.Localize(v.fromError), t.Localize(v.toError)
	if c.ShowSecrets || from+to == "" {
		return from, to
	}
	input, _ := t.Input()
	known := secrets.Find(input.Files)
	return known.Redact(from), known.Redact(to)
}
