// Package manifest parses rendered YAML and compares it. It is the project's one differ.
//
// A parsed value is a map[string]any, a []any, a string, a bool, nil or a json.Number, which keeps
// every digit and tells 1 from 1.0.
package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

const (
	// MaxDepth is far beyond the deepest CRD schemas, which stay under 100.
	MaxDepth = 1000
	// maxAliasedValues stops an alias bomb long before it fills memory.
	maxAliasedValues = 1_000_000
)

// Parse returns the non-empty documents of a YAML or JSON stream. Errors start with name.
func Parse(name string, data []byte) ([]any, error) {
	data = text.Decode(data)
	var docs []any
	var c converter
	for node, err := range yamlnode.Documents(data) {
		if err != nil {
			if stream, ok := jsonAsYAML(data); ok && !bytes.Equal(stream, data) {
				return Parse(name, stream)
			}
			return nil, yamlnode.Error(name, err)
		}
		if yamlnode.IsEmpty(node) {
			continue
		}
		doc, err := c.value(node.Content[0], 0)
		if err != nil {
			return nil, yamlnode.Error(name, err)
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

// jsonAsYAML respells the JSON that YAML rejects: several values in a row, as jq prints them, and
// the escapes \/ and \ud83d\ude00. It works on tokens, so that a repeated key is still seen.
func jsonAsYAML(data []byte) ([]byte, bool) {
	if start := bytes.TrimSpace(data); len(start) == 0 || start[0] != '{' && start[0] != '[' {
		return nil, false
	}
	var out []byte
	depth, copied := 0, int64(0)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			return append([]byte("--- "), out...), errors.Is(err, io.EOF) && depth == 0
		}
		raw := data[copied:decoder.InputOffset()]
		copied = decoder.InputOffset()
		if s, ok := token.(string); ok {
			raw = fmt.Appendf(bytes.Clone(raw[:bytes.IndexByte(raw, '"')]), "%q", s)
		}
		out = append(out, raw...)
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		if depth == 0 {
			out = append(out, "\n--- "...)
		}
	}
}

// FromNode converts one YAML node to a value.
func FromNode(node *yaml.Node) (any, error) { return new(converter).value(node, 0) }

type converter struct {
	expanding map[*yaml.Node]bool // anchors whose aliases are being followed
	aliased   int
}

func (c *converter) value(node *yaml.Node, depth int) (any, error) {
	if depth > MaxDepth {
		return nil, fmt.Errorf("line %d: nested deeper than the limit of %d levels", node.Line, MaxDepth)
	}
	if len(c.expanding) > 0 {
		c.aliased++
		if c.aliased > maxAliasedValues {
			return nil, fmt.Errorf("line %d: aliases expand beyond the limit of %d values", node.Line, maxAliasedValues)
		}
	}
	var v any
	var err error
	switch node.Kind {
	case yaml.AliasNode:
		return c.alias(node, depth)
	case yaml.MappingNode:
		v, err = c.mapping(node, depth)
	case yaml.SequenceNode:
		v, err = c.list(node, depth)
	default:
		v, err = scalar(node)
	}
	// An application's own tag is content, so it has to show in a comparison.
	if node.Style&yaml.TaggedStyle != 0 && !standardTags[node.ShortTag()] {
		v = map[string]any{node.Tag: v}
	}
	return v, err
}

func (c *converter) alias(node *yaml.Node, depth int) (any, error) {
	if c.expanding[node.Alias] {
		return nil, fmt.Errorf("line %d: anchor %q contains itself", node.Line, node.Value)
	}
	if c.expanding == nil {
		c.expanding = map[*yaml.Node]bool{}
	}
	c.expanding[node.Alias] = true
	defer delete(c.expanding, node.Alias)
	return c.value(node.Alias, depth)
}

func (c *converter) list(node *yaml.Node, depth int) ([]any, error) {
	list := make([]any, len(node.Content))
	for i, item := range node.Content {
		var err error
		if list[i], err = c.value(item, depth+1); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (c *converter) mapping(node *yaml.Node, depth int) (map[string]any, error) {
	fields := make(map[string]any, len(node.Content)/2)
	var merged []any
	for i := 0; i < len(node.Content); i += 2 {
		key := yamlnode.Resolve(node.Content[i])
		v, err := c.value(node.Content[i+1], depth+1)
		if err != nil {
			return nil, err
		}
		_, repeated := fields[key.Value]
		list, isList := v.([]any)
		switch {
		case key.Kind != yaml.ScalarNode:
			return nil, fmt.Errorf("line %d: a key must be a scalar (an unrendered {{ template }}?)", key.Line)
		case key.Tag == "!!merge" && isList:
			merged = append(merged, list...)
		case key.Tag == "!!merge":
			merged = append(merged, v)
		case repeated:
			return nil, fmt.Errorf("line %d: key %q is given twice", key.Line, key.Value)
		default:
			fields[key.Value] = v
		}
	}
	for _, source := range merged {
		defaults, ok := source.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("line %d: the merge key << needs a mapping or a list of mappings", node.Line)
		}
		for key, v := range defaults {
			if _, set := fields[key]; !set {
				fields[key] = v
			}
		}
	}
	return fields, nil
}
