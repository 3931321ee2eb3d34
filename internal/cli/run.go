package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

type runCommand struct {
	corpusFlags
	execution
	output
	ignore                 ignoreFlags
	engineSpecs            []string
	focus, baseline, shard string
	update, noSkips        bool
}

func newRunCommand() *cobra.Command {
	var c runCommand
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the corpus on engines, and fail on any departure from the goldens",
		Long: `Run cases on engines, print the compatibility matrix, and fail on any departure from the goldens.

An engine with no goldens is held to --baseline, or else to the documented and confirmed
expectations. Cases from --cases without --golden are held to every expectation but the requested.`,
		Example: `  kustcheck run
  kustcheck run --engine kubectl@1.24.3 --engine kustomize@v5.8.2 --focus wildcard
  kustcheck run --engine ./bin/kustomize --baseline kustomize@v5.8.2
  kustcheck run --cases tests --golden tests/golden --update`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.run(cmd.Context()) },
	}
	c.corpusFlags.register(cmd)
	c.execution.register(cmd)
	c.output.register(cmd)
	c.ignore.register(cmd)
	c.registerVerbose(cmd, "list every case, and the reason for every failure")
	flags := cmd.Flags()
	flags.StringArrayVarP(&c.engineSpecs, "engine", "e", nil, "run on this `engine`; repeatable (default: library and reference). \"releases\" is every release in the matrix")
	flags.StringVar(&c.focus, "focus", "", "run only the cases whose ID matches this `regexp`")
	flags.StringVar(&c.baseline, "baseline", "", "hold engines without goldens to what this `engine` does")
	flags.StringVar(&c.shard, "shard", "", "run only part `I/N` of the cases")
	flags.BoolVar(&c.update, "update", false, "record the results as the goldens of these engines")
	flags.BoolVar(&c.noSkips, "no-skips", false, "fail if a case is skipped")
	flags.BoolVar(&c.fast, "fast", false, "build in long-lived workers where an engine has them")
	cmd.MarkFlagsMutuallyExclusive("update", "baseline")
	cmd.MarkFlagsMutuallyExclusive("update", "fast") // goldens come only from the real engine
	cmd.MarkFlagsMutuallyExclusive("update", "ignore")
	cmd.MarkFlagsMutuallyExclusive("update", "ignore-file")
	return cmd
}

// selection is the part of a corpus that one run covers.
type selection struct {
	*corpus
	cases   []*cases.Case
	orphans []string
	digest  string
	shard   *runner.Shard
}

func (c *runCommand) selectCases() (*selection, error) {
	loaded, err := c.load()
	if err != nil {
		return nil, err
	}
	if c.update && loaded.goldenDir == "" {
		return nil, errors.New("--update needs --golden DIR, except for the built-in corpus inside a kustcheck checkout")
	}
	focused, pattern, err := loaded.focus(c.focus)
	if err != nil {
		return nil, err
	}
	s := &selection{corpus: loaded, cases: focused, digest: reports.CorpusDigest(focused)}
	s.orphans = slices.DeleteFunc(loaded.store.Orphans(loaded.cases), func(id string) bool { return !pattern.MatchString(id) })
	if c.shard == "" {
		return s, nil
	}
	shard, err := runner.ParseShard(c.shard)
	if err != nil {
		return nil, fmt.Errorf("--shard: %w", err)
	}
	if s.shard, s.cases = &shard, shard.Select(focused); len(s.cases) == 0 {
		return nil, fmt.Errorf("--shard %s is empty: there are only %s", c.shard, text.Count(len(focused), "case"))
	}
	if shard.Index > 1 {
		s.orphans = nil // the first shard speaks for them
	}
	return s, nil
}

func (c *runCommand) run(ctx context.Context) error {
	s, err := c.selectCases()
	if err != nil {
		return err
	}
	rules, err := c.ignore.load()
	if err != nil {
		return err
	}
	r, err := c.runner()
	if err != nil {
		return err
	}
	specs := []string{engines.Library, engines.Reference}
	if len(c.engineSpecs) > 0 {
		specs = expandReleases(c.engineSpecs)
	}
	list, err := c.open(ctx, specs...)
	if err != nil {
		return err
	}
	defer engines.Close(list...)
	described := infos(list)
	if i := slices.IndexFunc(described, func(e engines.Info) bool { return e.Local }); i >= 0 && c.update && s.builtin {
		return fmt.Errorf("%s is a local engine, and the built-in goldens hold only named releases; record it with --golden DIR", described[i].Name)
	}

	gate := golden.Gate{Store: s.store, Builtin: s.builtin, NoSkips: c.noSkips}
	if !rules.Empty() {
		gate.Ignore = rules.Apply
	}
	standards, err := c.standards(ctx, &gate, r, s, described)
	if err != nil {
		return err
	}
	results, err := r.Run(ctx, s.cases, list)
	if err != nil {
		return err
	}
	report, err := reports.NewRun(s.cases, described, results)
	if err != nil {
		return err
	}
	report.Corpus, report.CasesDir, report.Shard = s.digest, c.casesDir, s.shard
	if c.update {
		if err := record(ctx, s, results); err != nil {
			return err
		}
		gate.Store, s.orphans = s.store.With(s.cases, results), nil
	} else {
		for i, engine := range report.Engines {
			report.Engines[i].HeldTo = new(standards[engine.Name])
		}
	}
	departures := gate.Check(s.cases, standards, results)
	logUsage(rules)
	for _, id := range s.orphans {
		departures = append(departures, golden.Departure{Kind: golden.OrphanGolden, Case: id, Detail: "a golden is recorded, but there is no such case"})
	}
	for _, d := range append(departures, golden.Unjudged(s.cases, described, standards, results)...) {
		report.OK = false
		report.Departures = append(report.Departures, reports.Departure{Departure: d, Command: c.rerun(d, specs, standards[d.Engine])})
	}
	if err := c.write(report); err != nil {
		return err
	}
	return findingsUnless(report.OK)
}

// standards decides what each engine is held to. A baseline that has no goldens is run now.
func (c *runCommand) standards(ctx context.Context, gate *golden.Gate, r *runner.Runner, s *selection, list []engines.Info) (map[string]golden.Standard, error) {
	if c.update {
		standards := map[string]golden.Standard{}
		for _, engine := range list {
			standards[engine.Name] = golden.Standard{Engine: engine.Name}
		}
		return standards, nil
	}
	gate.Baseline = engines.Describe(c.baseline).Name
	standards := gate.Standards(list)
	if c.baseline == "" || slices.Contains(gate.Store.Engines(), gate.Baseline) {
		return standards, nil
	}
	opened, err := c.open(ctx, c.baseline)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	defer engines.Close(opened...)
	logf("%s has no goldens here; running it as the baseline", gate.Baseline)
	results, err := r.Run(ctx, s.cases, opened)
	for i := range results {
		results[i].Engine = gate.Baseline
	}
	gate.Store = gate.Store.With(s.cases, results)
	return standards, err
}

func record(ctx context.Context, s *selection, results []runner.Result) error {
	changes, err := golden.Update(ctx, s.goldenDir, s.cases, results, s.orphans)
	if err != nil {
		return err
	}
	logf("%s: %s written, %d removed", s.goldenDir, text.Count(len(changes.Written), "golden"), len(changes.Removed))
	if len(changes.Reset) > 0 {
		logf("edited since other engines were recorded, so those need recording again: %s", text.Head(strings.Join(changes.Reset, ", "), 500))
	}
	return nil
}

// rerun returns the command that shows a departure again or, for a golden at fault, mends it.
func (c *runCommand) rerun(d golden.Departure, specs []string, standard golden.Standard) string {
	if d.Kind == golden.NothingJudged {
		return ""
	}
	words := []string{"kustcheck", "run"}
	flag := func(set bool, args ...string) {
		for _, arg := range args {
			if set {
				words = append(words, text.ShellWord(arg))
			}
		}
	}
	spec := d.Engine
	if i := slices.IndexFunc(specs, func(spec string) bool { return strings.HasPrefix(spec, d.Engine+"=") }); i >= 0 {
		spec = specs[i]
	}
	baselined := c.baseline != "" && standard.Engine != d.Engine
	mend := d.Kind == golden.OrphanGolden || !baselined && (d.Kind == golden.MissingGolden || d.Kind == golden.StaleGolden)
	for _, each := range specs {
		flag(d.Engine == "", "--engine", each)
	}
	flag(d.Engine != "", "--engine", spec)
	flag(baselined && !mend, "--baseline", c.baseline)
	flag(c.casesDir != "", "--cases", c.casesDir)
	flag(c.goldenDir != "", "--golden", c.goldenDir)
	flag(d.Kind != golden.OrphanGolden, "--focus", "^"+regexp.QuoteMeta(d.Case)+"$")
	flag(c.timeout != 0, "--timeout", c.timeout.String())
	flag(c.allowRemote, "--allow-remote")
	flag(c.allowExec, "--allow-exec")
	flag(d.Kind == golden.WasSkipped, "--no-skips")
	flag(!mend, c.ignore.args()...)
	flag(mend, "--update")
	return strings.Join(words, " ")
}
