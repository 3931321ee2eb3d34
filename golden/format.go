package golden

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
	"github.com/kustcheck/kustcheck/runner"
)

const (
	// schema 2 added what Record.Whole stands for.
	schema = 2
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
	// Partial marks a record that was kept from schema 1.
	Partial  bool           `yaml:"partial,omitempty"`
	Error    yamlnode.Exact `yaml:"error,omitempty"`
	Warnings yamlnode.Exact `yaml:"warnings,omitempty"`
	Seal     string         `yaml:"seal,omitempty"`
	Output   sharedText     `yaml:"output,omitempty"`
}

// sharedText is a text that a file spells out once, however many outcomes have it.
type sharedText struct {
	text string
	// anchor names a text that recurs, and repeated marks each use after the first.
	anchor   string
	repeated bool
}

func (t sharedText) IsZero() bool { return t.text == "" }

func (t *sharedText) UnmarshalYAML(node *yaml.Node) error { return node.Decode(&t.text) }

func (t sharedText) MarshalYAML() (any, error) {
	switch {
	case t.repeated:
		return &yaml.Node{Kind: yaml.AliasNode, Value: t.anchor}, nil
	case t.anchor == "":
		return yamlnode.Exact(t.text).MarshalYAML()
	}
	node := &yaml.Node{}
	err := node.Encode(yamlnode.Exact(t.text))
	node.Anchor = t.anchor
	return node, err
}

func (o outcome) record(fileSchema int) Record {
	r := Record{Verdict: o.Verdict, Output: o.Output.text, Error: string(o.Error), NotRun: o.NotRun}
	if fileSchema == 1 || o.Partial || !r.endedOrdinarily() {
		return r
	}
	r.Whole, r.Warnings = true, string(o.Warnings)
	if r.Verdict == runner.Pass {
		r.Output, r.Accepted, r.Seal = "", o.Output.text, o.Seal
	}
	return r
}

func outcomeOf(r Record, fileSchema int) outcome {
	return outcome{
		Verdict: r.Verdict, NotRun: r.NotRun, Partial: fileSchema > 1 && r.partial(), Error: yamlnode.Exact(r.Error),
		Warnings: yamlnode.Exact(r.Warnings), Seal: r.Seal, Output: sharedText{text: cmp.Or(r.Accepted, r.Output)},
	}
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
	case f.Schema < 1 || f.Digest == "" || len(f.Outcomes) == 0:
		return fault("schema", "needs schema: 1 or %d, a digest and outcomes", schema)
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
			g.Records[engine] = o.record(f.Schema)
		}
	}
	return g, nil
}

// format uses the earliest schema that holds the records.
func (g Golden) format() ([]byte, error) {
	f := file{Schema: 1, Digest: g.Digest}
	for _, r := range g.Records {
		if r.Whole {
			f.Schema = schema
		}
	}
	position := map[Record]int{}
	for _, engine := range slices.SortedFunc(maps.Keys(g.Records), engines.Compare) {
		r := g.Records[engine]
		if _, seen := position[r]; !seen {
			position[r] = len(f.Outcomes)
			f.Outcomes = append(f.Outcomes, outcomeOf(r, f.Schema))
		}
		group := &f.Outcomes[position[r]]
		group.Engines = append(group.Engines, engine)
	}
	f.shareOutputs()
	content, err := yamlnode.Encode(f)
	return append([]byte(notice), content...), err
}

// shareOutputs spares the file a second copy of an output, as where releases differ only in their warnings.
func (f *file) shareOutputs() {
	first := map[string]*sharedText{}
	anchors := 0
	for i := range f.Outcomes {
		output := &f.Outcomes[i].Output
		original, seen := first[output.text]
		if !seen || output.IsZero() {
			first[output.text] = output
			continue
		}
		if original.anchor == "" {
			anchors++
			original.anchor = fmt.Sprint("output", anchors)
		}
		output.anchor, output.repeated = original.anchor, true
	}
}
