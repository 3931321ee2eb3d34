package reports

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/runner"
)

// Part is a run to merge, with the name that errors call it by.
type Part struct {
	Name string
	*Run
}

func (p Part) shard() runner.Shard {
	if p.Shard == nil {
		return runner.Shard{Index: 1, Count: 1}
	}
	return *p.Shard
}

// engineNamed returns an engine that the part ran.
func (p Part) engineNamed(name string) Engine { return p.Engines[slices.Index(p.engineNames(), name)] }

// Merge joins the shards of a run, and runs of different engines over the same cases, into what one
// whole run gives. Every engine must have run every case exactly once.
func Merge(parts ...Part) (*Run, error) {
	if len(parts) == 0 {
		return nil, errors.New("no results to merge")
	}
	first := parts[0]
	merged := &Run{Schema: Schema, OK: true, Corpus: first.Corpus, CasesDir: first.CasesDir, Departures: []Departure{}}
	results := matrix{}
	for _, part := range parts {
		if err := part.validate(); err != nil {
			return nil, fmt.Errorf("%s: %w", part.Name, err)
		}
		if part.Corpus != first.Corpus {
			return nil, fmt.Errorf("%s and %s are runs of different cases: use the same corpus and --focus for every shard", first.Name, part.Name)
		}
		if merged.FailOn != "" && part.FailOn != "" && part.FailOn != merged.FailOn {
			return nil, fmt.Errorf("%s was run with --fail-on %s, and an earlier file with %s", part.Name, part.FailOn, merged.FailOn)
		}
		merged.FailOn = cmp.Or(merged.FailOn, part.FailOn)
		merged.OK = merged.OK && part.OK && len(part.Departures) == 0
		maps.Copy(results, matrixOf(part.Results))
		merged.Warnings = append(merged.Warnings, where(part.Warnings, func(w string) bool { return !slices.Contains(merged.Warnings, w) })...)
	}
	for _, name := range mergedEngineNames(parts) {
		shards, err := shardsOf(name, parts)
		if err != nil {
			return nil, err
		}
		corpus, err := interleave(shards)
		if err != nil {
			return nil, err
		}
		if merged.Cases == nil {
			merged.Cases = corpus
		} else if !slices.EqualFunc(merged.Cases, corpus, func(a, b Case) bool { return a.ID == b.ID }) {
			return nil, fmt.Errorf("%s: %s ran other cases than %s did", shards[0].Name, name, merged.Engines[0].Name)
		}
		merged.Engines = append(merged.Engines, shards[0].engineNamed(name))
	}
	for _, c := range merged.Cases {
		merged.Results = append(merged.Results, results.row(c, merged.Engines)...)
	}
	merged.Departures = append(merged.Departures, merged.inOrder(each(parts, func(p Part) []Departure { return p.Departures }))...)
	merged.Tolerated = merged.inOrder(each(parts, func(p Part) []Departure { return p.Tolerated }))
	return merged, nil
}

// validate checks that a run read from a file holds one result for each of its cases and engines.
func (p Part) validate() error {
	if shard := p.shard(); shard.Index < 1 || shard.Index > shard.Count {
		return fmt.Errorf("there is no shard %d/%d", shard.Index, shard.Count)
	}
	if p.Corpus == "" || len(p.Cases) == 0 || len(p.Engines) == 0 {
		return errors.New("not the results of `kustcheck run --format json`")
	}
	results := matrixOf(p.Results)
	for _, c := range p.Cases {
		for _, engine := range p.Engines {
			result := results.at(c, engine.Name)
			switch {
			case result.Engine == "":
				return fmt.Errorf("%s has no result on %s", c.ID, engine.Name)
			case !slices.Contains(runner.Verdicts(), result.Verdict):
				return fmt.Errorf("%s on %s: %q is not a verdict", c.ID, engine.Name, result.Verdict)
			}
		}
	}
	if want := len(p.Cases) * len(p.Engines); len(p.Results) != want || len(results) != want {
		return errors.New("holds results that are repeated, or of a case or engine that it does not list")
	}
	return nil
}

// mergedEngineNames keeps the order of the run's flags, unless the parts ran different engines.
func mergedEngineNames(parts []Part) []string {
	lists := slices.CompactFunc(each(parts, Part.engineNames), slices.Equal)
	if len(lists) == 1 {
		return lists[0]
	}
	names := slices.Concat(lists...)
	slices.SortFunc(names, engines.Compare)
	return slices.Compact(names)
}

// shardsOf returns the parts that ran an engine, in order, if they make up one whole run.
func shardsOf(name string, parts []Part) ([]Part, error) {
	shards := where(parts, func(p Part) bool { return slices.Contains(p.engineNames(), name) })
	slices.SortStableFunc(shards, func(a, b Part) int { return a.shard().Index - b.shard().Index })
	first := shards[0]
	count := first.shard().Count
	want := first.engineNamed(name)
	for i, part := range shards[1:] {
		engine := part.engineNamed(name)
		switch {
		case part.shard().Count != count:
			return nil, fmt.Errorf("%s and %s do not match: they split the cases of %s into %d and %d shards",
				first.Name, part.Name, name, count, part.shard().Count)
		case part.shard() == shards[i].shard():
			return nil, fmt.Errorf("%s and %s overlap: both ran the same cases on %s", shards[i].Name, part.Name, name)
		case engine.SHA256 != want.SHA256 || engine.KustomizeVersion != want.KustomizeVersion:
			return nil, fmt.Errorf("%s and %s do not match: they ran different builds of %s", first.Name, part.Name, name)
		case !reflect.DeepEqual(engine.HeldTo, want.HeldTo):
			return nil, fmt.Errorf("%s and %s do not match: they held %s to different standards", first.Name, part.Name, name)
		}
	}
	if len(shards) < count {
		have := each(shards, func(p Part) string { return strconv.Itoa(p.shard().Index) })
		return nil, fmt.Errorf("shards are missing: of the %d for %s, the files hold only %s", count, name, strings.Join(have, ", "))
	}
	return shards, nil
}

// interleave undoes runner.Shard.Select.
func interleave(shards []Part) ([]Case, error) {
	total := 0
	for _, part := range shards {
		total += len(part.Cases)
	}
	corpus := make([]Case, total)
	owner := map[string]string{}
	for i, part := range shards {
		for j, c := range part.Cases {
			at := j*len(shards) + i
			if other, taken := owner[c.ID]; taken {
				return nil, fmt.Errorf("%s and %s overlap: both hold %s", other, part.Name, c.ID)
			} else if at >= total {
				return nil, fmt.Errorf("%s does not match the other shards: they lack some of their cases", part.Name)
			}
			corpus[at] = c
			owner[c.ID] = part.Name
		}
	}
	return corpus, nil
}

// inOrder orders the parts' departures as a whole run does, and keeps one of each.
func (r *Run) inOrder(lists [][]Departure) (departures []Departure) {
	seen := map[golden.Departure]bool{}
	for _, d := range slices.Concat(lists...) {
		if !seen[d.Departure] {
			seen[d.Departure] = true
			departures = append(departures, d)
		}
	}
	// A departure that has no result of its own comes last.
	fromEnd := map[cell]int{}
	for i, result := range r.Results {
		fromEnd[cellOf(result)] = len(r.Results) - i
	}
	slices.SortStableFunc(departures, func(a, b Departure) int { return fromEnd[b.cell()] - fromEnd[a.cell()] })
	sortByEffect(departures)
	return departures
}
