package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/reports"
)

type reportCommand struct {
	corpusFlags
	output
	engineSpecs            []string
	focus, from, to, badge string
	byFeature              bool
}

func newReportCommand() *cobra.Command {
	var c reportCommand
	cmd := &cobra.Command{
		Use:   "report [RESULTS.json]...",
		Short: "Render the goldens, or merge and render the results of runs",
		Long: `With no file, render the goldens: what every release does, with nothing installed or run.

Files are the output of "run --format json"; "-" is stdin. Shards of one run, and runs of different
engines over the same cases, are merged. Missing, overlapping or mismatched shards are refused.
If any of the runs failed its gate, report exits 1.`,
		Example: `  kustcheck report --format html --output kustomize.html
  kustcheck report --from kustomize@v4.5.7 --to kustomize@v5.8.2
  kustcheck report shard-*.json --format markdown
  kustcheck report results.json --badge mine --output conformance.svg`,
		RunE: func(_ *cobra.Command, files []string) error { return c.run(files) },
	}
	c.corpusFlags.register(cmd)
	c.output.register(cmd)
	c.registerVerbose(cmd, "list every case, and the reason for every failure")
	flags := cmd.Flags()
	flags.StringArrayVarP(&c.engineSpecs, "engine", "e", nil, "render only this `engine`'s goldens; repeatable. \"releases\" is every release in the matrix")
	flags.StringVar(&c.focus, "focus", "", "render only the goldens of cases whose ID matches this `regexp`")
	flags.StringVar(&c.from, "from", "", "show what changes between this `engine` and --to")
	flags.StringVar(&c.to, "to", "", "the `engine` to upgrade to")
	flags.BoolVar(&c.byFeature, "by-feature", false, "show conformance by release and feature, instead of each case")
	flags.StringVar(&c.badge, "badge", "", "draw this `engine`'s conformance as an SVG badge")
	cmd.MarkFlagsRequiredTogether("from", "to")
	cmd.MarkFlagsMutuallyExclusive("from", "by-feature", "badge")
	cmd.MarkFlagsMutuallyExclusive("badge", "format")
	cmd.MarkFlagsMutuallyExclusive("badge", "also")
	for _, flag := range []string{"engine", "from", "to", "badge"} {
		completeWith(cmd, flag, append(engines.Releases(), engines.Library, engines.Reference)...)
	}
	return cmd
}

func (c *reportCommand) run(files []string) error {
	var run *reports.Run
	var err error
	switch {
	case len(files) == 0:
		run, err = c.recorded()
	case c.casesDir != "" || c.goldenDir != "" || c.focus != "" || len(c.engineSpecs) > 0:
		err = errors.New("--cases, --golden, --focus and --engine select goldens; they do not apply to results files")
	default:
		run, err = mergeFiles(files)
	}
	if err != nil {
		return err
	}
	if err := c.render(run); err != nil {
		return err
	}
	if !run.OK && (c.badge != "" || c.from != "" || c.byFeature) {
		logf("%s", run.Summary()) // these views do not show why the exit code is 1
	}
	return findingsUnless(run.OK)
}

func (c *reportCommand) render(run *reports.Run) error {
	switch {
	case c.badge != "":
		svg, err := run.Badge(c.badge)
		if err != nil {
			return err
		}
		return writeTo(c.file, svg)
	case c.from != "" || c.to != "":
		upgrade, err := run.Upgrade(c.from, c.to)
		if err != nil {
			return err
		}
		return c.write(upgrade)
	case c.byFeature:
		return c.write(run.ByFeature())
	}
	return c.write(run)
}

func (c *reportCommand) recorded() (*reports.Run, error) {
	loaded, err := c.load()
	if err != nil {
		return nil, err
	}
	names := loaded.store.Engines()
	switch {
	case loaded.store == nil:
		return nil, errors.New("--cases needs --golden: report renders what is recorded, and run runs cases")
	case len(names) == 0:
		return nil, fmt.Errorf("%s: holds no goldens; `kustcheck run --update` records them", loaded.goldenDir)
	}
	focused, _, err := loaded.focus(c.focus)
	if err != nil {
		return nil, err
	}
	var chosen []string
	for _, spec := range expandReleases(c.engineSpecs) {
		name := engines.Describe(spec).Name
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there are no goldens for %s, only for %s", spec, strings.Join(names, ", "))
		}
		chosen = append(chosen, name)
	}
	if len(chosen) > 0 {
		names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(chosen, name) })
	}
	run, err := reports.Recorded(focused, loaded.store, names)
	if err == nil {
		run.CasesDir = c.casesDir
	}
	return run, err
}

func mergeFiles(files []string) (*reports.Run, error) {
	parts := make([]reports.Part, len(files))
	for i, file := range files {
		var data []byte
		var err error
		if file == "-" {
			file = "stdin"
			data, err = text.ReadAll(file, os.Stdin)
		} else {
			data, err = text.ReadFile(file)
		}
		if err != nil {
			return nil, err
		}
		parts[i].Name = file
		if parts[i].Run, err = parseRun(file, data); err != nil {
			return nil, err
		}
	}
	return reports.Merge(parts...)
}

func parseRun(file string, data []byte) (*reports.Run, error) {
	data, err := text.Decode(data)
	if err != nil {
		return nil, text.FileError(file, err)
	}
	run := new(reports.Run)
	err = json.Unmarshal(data, run)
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
