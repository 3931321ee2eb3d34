// Package gate does the work of `run`: it runs cases on engines, and holds the results to the goldens.
package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

// Job is one run.
type Job struct {
	corpus.Selection
	job.Execution
	Ignore job.Ignore
	// Engines default to library and reference.
	Engines []string
	// Baseline is the engine that those without goldens are held to. Shard is "I/N".
	Baseline, Shard string
	// Base is a git ref. The baseline of a source checkout is then its merge base with that.
	Base string
	// FailOn is the least effect that fails the run; by default, a change.
	FailOn golden.Effect
	// Renew makes Update replace records of schema 1 too.
	Update, Renew, NoSkips bool
	// AllowPending passes over a missing golden if the case is recorded for another engine.
	AllowPending bool
	// Slips are warnings about the command line, for the report to hold.
	Slips []string
}

// selection is the part of a corpus that one run covers.
type selection struct {
	*corpus.Selected
	// cases are those in focus that fall to this shard.
	cases []*cases.Case
	shard *runner.Shard
}

func (j Job) selectCases() (*selection, error) {
	j.Latest = j.Update
	selected, err := j.Select()
	if err != nil {
		return nil, err
	}
	if j.Update && selected.GoldenDir == "" {
		return nil, errors.New("--update needs --golden DIR, except for the built-in corpus inside a kustcheck checkout")
	}
	if j.Shard == "" {
		return &selection{Selected: selected, cases: selected.Focused}, nil
	}
	shard, err := runner.ParseShard(j.Shard)
	if err != nil {
		return nil, fmt.Errorf("--shard: %w", err)
	}
	s := &selection{Selected: selected, cases: shard.Select(selected.Focused), shard: &shard}
	if len(s.cases) == 0 {
		return nil, fmt.Errorf("--shard %s is empty: there are only %s", j.Shard, text.Count(len(s.Focused), "case"))
	}
	if shard.Index > 1 {
		s.Orphans = nil // the first shard reports them
	}
	return s, nil
}

// Run fails on a departure from what the engines are held to, if it matters as much as FailOn.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	var err error
	if j.FailOn, err = golden.ParseEffect(string(j.FailOn)); err != nil {
		return job.Result{}, fmt.Errorf("--fail-on: %w", err)
	}
	s, err := j.selectCases()
	if err != nil {
		return job.Result{}, err
	}
	rules, err := j.Ignore.Load()
	if err != nil {
		return job.Result{}, err
	}
	switch {
	case j.Renew && !j.Update:
		return job.Result{}, errors.New("--renew needs --update")
	case j.FailOn == golden.Bytes && !rules.Empty():
		return job.Result{}, errors.New("--fail-on bytes compares the output as printed, so it cannot ignore a field")
	}
	quick := j.isQuick(s)
	j.Fast = j.Fast && !quick // it has workers of its own
	if len(j.Engines) == 0 {
		j.Engines = []string{engines.Library, engines.Reference}
	}
	r := run{Job: j, selection: s, console: console, harness: j.Start(console), quick: quick}
	defer r.harness.Close()
	r.gate = golden.Gate{Store: s.Store, Builtin: s.Builtin, NoSkips: j.NoSkips, FailOn: j.FailOn}
	if !rules.Empty() {
		r.gate.Ignore = rules.Apply
	}
	report, err := r.report(ctx)
	if err != nil {
		return job.Result{}, err
	}
	logUsage(console, rules)
	return job.Result{Report: report, Failed: !report.OK}, nil
}

// run is a Job under way.
type run struct {
	Job
	selection *selection
	console   *job.Console
	harness   *job.Harness
	gate      golden.Gate
	quick     bool
	// checkouts names the engines that are source checkouts. baseline is set once it has been opened.
	checkouts []string
	baseline  engines.Engine
}

func (r *run) report(ctx context.Context) (*reports.Run, error) {
	s := r.selection
	list, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	var infos []engines.Info
	for _, engine := range list {
		info := engine.Info()
		if info.Local && r.Update && s.Builtin {
			return nil, fmt.Errorf("%s is a local engine, and the built-in goldens hold only named releases; record it with --golden DIR", info.Name)
		}
		infos = append(infos, info)
	}
	standards, err := r.standards(ctx, infos)
	if err != nil {
		return nil, err
	}
	for _, info := range infos {
		if r.FailOn == golden.Bytes && standards[info.Name].Engine == "" {
			return nil, fmt.Errorf("--fail-on bytes needs goldens or --baseline: %s is held only to expectations", info.Name)
		}
	}
	var results []runner.Result
	if r.quick {
		results, err = r.runQuickly(ctx, list, standards)
	} else {
		results, err = r.harness.Run(ctx, s.cases, list)
	}
	if err != nil {
		return nil, err
	}
	report, err := reports.NewRun(s.cases, infos, results)
	if err != nil {
		return nil, err
	}
	report.Corpus, report.CasesDir, report.Shard = reports.CorpusDigest(s.Focused), r.CasesDir, s.shard
	report.Updated = r.Update
	if r.Update {
		if err := r.record(ctx, results); err != nil {
			return nil, err
		}
	} else {
		report.FailOn = r.FailOn
		for i, engine := range report.Engines {
			report.Engines[i].HeldTo = new(standards[engine.Name])
		}
	}
	report.Warnings = slices.Concat(r.Slips, r.Warnings(s.Corpus, false))
	r.judge(report, infos, standards, results)
	return report, nil
}

// judge adds to the report what departed, and what could not be compared.
func (r *run) judge(report *reports.Run, infos []engines.Info, standards map[string]golden.Standard, results []runner.Result) {
	s := r.selection
	results, unheld := r.held(standards, results)
	r.excuseCheckouts(standards, results)
	if len(unheld) > 0 {
		report.Warnings = append(report.Warnings, fmt.Sprintf("Flux is not held to %s in which the load restrictor refused a file: %s",
			text.Count(len(unheld), "golden"), strings.Join(unheld, ", ")))
	}
	results, added := r.withoutAdded(standards, results)
	results, optional := r.withoutOptional(standards, results)
	report.Warnings = slices.Concat(report.Warnings, added, optional)
	if r.AllowPending {
		var pending []string
		results, pending = r.withoutPending(standards, results)
		report.Warnings = append(report.Warnings, pending...)
	}
	if r.quick {
		report.Warnings = append(report.Warnings, r.unverifiedHangs(results)...)
	}
	if ids := r.gate.VerdictOnly(s.cases, standards, results); len(ids) > 0 && r.FailOn == golden.Change {
		report.Warnings = append(report.Warnings, fmt.Sprintf(
			"only the verdict is verified on %s with a golden of schema 1; --update --renew records the rest: %s",
			text.Count(len(ids), "case"), text.Head(strings.Join(ids, ", "), 200)))
	}
	found := r.gate.Compare(s.cases, standards, results)
	for _, id := range s.Orphans {
		const detail = "a golden is recorded, but there is no such case"
		found = append(found, golden.Departure{Kind: golden.OrphanGolden, Effect: golden.Regression, Case: id, Detail: detail})
	}
	var departures []reports.Departure
	for _, d := range append(found, golden.Unjudged(s.cases, infos, standards, results)...) {
		if r.Update && !r.gate.Fails(d) {
			continue // a record of schema 1 that was kept
		}
		departures = append(departures, reports.Departure{Departure: d, Command: r.rerun(d, standards[d.Engine]).String()})
	}
	report.Depart(r.gate, departures)
}

// standards decides what each engine is held to. A baseline that has no goldens is run now.
func (r *run) standards(ctx context.Context, list []engines.Info) (map[string]golden.Standard, error) {
	if r.Update {
		standards := map[string]golden.Standard{}
		for _, engine := range list {
			standards[engine.Name] = golden.Standard{Engine: engine.Name}
		}
		return standards, nil
	}
	r.gate.Baseline = engines.Describe(r.Baseline).Name
	standards := r.gate.Standards(list)
	r.holdProducts(standards)
	if r.Baseline == "" || slices.Contains(r.gate.Store.Engines(), r.gate.Baseline) {
		if product, _ := engines.Product(r.Baseline); product != nil {
			r.console.Logf("%s; using that", product)
		}
		return standards, nil
	}
	if err := r.openBaseline(ctx); err != nil {
		return nil, err
	}
	r.console.Logf("%s has no goldens here; running it as the baseline", r.gate.Baseline)
	results, err := r.harness.Run(ctx, r.selection.cases, []engines.Engine{r.baseline})
	for i := range results {
		results[i].Engine = r.gate.Baseline
	}
	r.gate.Store = r.gate.Store.With(r.selection.cases, results)
	return standards, err
}

// record makes the results the goldens, on disk and for the gate.
func (r *run) record(ctx context.Context, results []runner.Result) error {
	s := r.selection
	update, with := golden.Update, s.Store.With
	if r.Renew || s.Builtin {
		update, with = golden.Renew, s.Store.Renewed
	}
	changes, err := update(ctx, s.GoldenDir, s.cases, results, s.Orphans)
	if err != nil {
		return err
	}
	r.gate.Store = with(s.cases, results)
	s.Store, s.Orphans = r.gate.Store, nil
	r.console.Logf("%s: %s written, %d removed", s.GoldenDir, text.Count(len(changes.Written), "golden"), len(changes.Removed))
	if reset := text.Head(strings.Join(changes.Reset, ", "), 500); reset != "" {
		r.console.Logf("edited since other engines were recorded, so those need recording again: %s", reset)
	}
	return nil
}

// logUsage says what each ignore rule did, since the report does not.
func logUsage(console *job.Console, rules *ignore.Set) {
	for _, u := range rules.Usage() {
		if u.Matches > 0 {
			console.Logf("%s: %s matched %s", u.Origin, u.Expression, text.Count(u.Matches, "value"))
		}
		if warning := u.Warning(); warning != "" {
			console.Logf("warning: %s", warning)
		}
	}
}
