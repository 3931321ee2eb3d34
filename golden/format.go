package golden

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
	"github.com/kustcheck/kustcheck/runner"
)

const (
	schema = 1
	notice = "# Recorded by `kustcheck run --update`. Do not edit.\n"
)

// file is a Golden as stored, with engines that did the same grouped.
type file struct {
	Schema   int       `yaml:"schema"`
	Digest   string    `yaml:"digest"`
	Outcomes []outcome `yaml:"outcomes"`
}

type outcome struct {
	Engines []string       `yaml:"engines,flow"`
	Verdict runner.Verdict `yaml:"verdict"`
	NotRun  bool           `yaml:"notRun,omitempty"`
	Error   yamlnode.Exact `yaml:"error,omitempty"`
	Output  yamlnode.Exact `yaml:"output,omitempty"`
}

func parse(name string, content []byte) (Golden, error) {
	var f file
	root, err := yamlnode.Decode(name, content, &f)
	fault := func(key, format string, args ...any) (Golden, error) {
		return Golden{}, fmt.Errorf("%s:%d: %s", name, yamlnode.Line(root, key), fmt.Sprintf(format, args...))
	}
	switch {
	case f.Schema > schema:
		return Golden{}, fmt.Errorf("%s: schema %d needs a newer kustcheck", name, f.Schema)
	case err != nil:
		return Golden{}, err
	case f.Schema != schema || f.Digest == "" || len(f.Outcomes) == 0:
		return fault("schema", "needs schema: %d, a digest and outcomes", schema)
	}
	g := Golden{Digest: f.Digest, Records: map[string]Record{}}
	for i, o := range f.Outcomes {
		if len(o.Engines) == 0 {
			return fault("outcomes", "outcome %d names no engine", i+1)
		}
		if o.Verdict == runner.Skipped || !slices.Contains(runner.Verdicts(), o.Verdict) {
			return fault("outcomes", "outcome %d: %q is not a verdict that is recorded", i+1, o.Verdict)
		}
		for _, engine := range o.Engines {
			if _, repeated := g.Records[engine]; repeated {
				return fault("outcomes", "%s has two outcomes", engine)
			}
			g.Records[engine] = Record{Verdict: o.Verdict, Output: string(o.Output), Error: string(o.Error), NotRun: o.NotRun}
		}
	}
	return g, nil
}

func (g Golden) format() ([]byte, error) {
	f := file{Schema: schema, Digest: g.Digest}
	position := map[Record]int{}
	for _, engine := range slices.SortedFunc(maps.Keys(g.Records), engines.Compare) {
		r := g.Records[engine]
		if _, seen := position[r]; !seen {
			position[r] = len(f.Outcomes)
			f.Outcomes = append(f.Outcomes, outcome{
				Verdict: r.Verdict, NotRun: r.NotRun, Error: yamlnode.Exact(r.Error), Output: yamlnode.Exact(r.Output),
			})
		}
		group := &f.Outcomes[position[r]]
		group.Engines = append(group.Engines, engine)
	}
	content, err := yamlnode.Encode(f)
	return append([]byte(notice), content...), err
}
