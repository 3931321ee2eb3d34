package manifest

import (
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// reading is where Parse and ParseObjects differ.
type reading interface {
	scalar(node *yaml.Node) (any, error)
	key(node *yaml.Node) (string, error)
	isMerge(key *yaml.Node) bool
	// tagged returns what stands for v, the content of a node with an application's own tag.
	tagged(node *yaml.Node, v any) any
	// mergeBeatsEarlierKeys is false if a mapping's own keys win wherever << stands.
	mergeBeatsEarlierKeys() bool
}

// FromNode converts one YAML node to a value, as Parse does.
func FromNode(node *yaml.Node) (any, error) { return (&converter{reading: asWritten{}}).convert(node) }

type converter struct {
	reading
	expansion yamlnode.Expansion
	expanding map[*yaml.Node]bool // anchors whose aliases are being followed
}

func (c *converter) convert(node *yaml.Node) (any, error) {
	if err := c.expansion.Add(node); err != nil {
		return nil, err
	}
	return c.value(node, 0)
}

func (c *converter) value(node *yaml.Node, depth int) (any, error) {
	if depth > MaxDepth {
		return nil, fmt.Errorf("line %d: nested deeper than the limit of %d levels", node.Line, MaxDepth)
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
		v, err = c.scalar(node)
	}
	if node.Style&yaml.TaggedStyle != 0 && !standardTags[node.ShortTag()] {
		v = c.tagged(node, v)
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
	var merged map[string]bool // the keys whose value in fields comes only from a merge
	for entry := range slices.Chunk(node.Content, 2) {
		v, err := c.value(entry[1], depth+1)
		if err != nil {
			return nil, err
		}
		keyNode, line := yamlnode.Resolve(entry[0]), entry[0].Line
		if keyNode.Kind != yaml.ScalarNode {
			return nil, fmt.Errorf("line %d: a key must be a scalar (an unrendered {{ template }}?)", line)
		}
		if c.isMerge(entry[0]) {
			if merged == nil {
				merged = map[string]bool{}
			}
			if err := c.merge(fields, merged, v); err != nil {
				return nil, fmt.Errorf("line %d: %w", line, err)
			}
			continue
		}
		key, err := c.key(keyNode)
		if err != nil {
			return nil, err
		}
		if _, set := fields[key]; set && !merged[key] {
			return nil, fmt.Errorf("line %d: key %q is given twice", line, key)
		}
		fields[key] = v
		delete(merged, key)
	}
	return fields, nil
}

// merge adds to fields the value of a merge key. Of a list of mappings, the first wins.
func (c *converter) merge(fields map[string]any, merged map[string]bool, value any) error {
	sources, isList := value.([]any)
	if !isList {
		sources = []any{value}
	}
	if c.mergeBeatsEarlierKeys() {
		slices.Reverse(sources)
	}
	for _, source := range sources {
		defaults, ok := source.(map[string]any)
		if !ok {
			return errors.New("the merge key << needs a mapping or a list of mappings")
		}
		for key, v := range defaults {
			if _, set := fields[key]; !set {
				fields[key], merged[key] = v, true
			} else if c.mergeBeatsEarlierKeys() {
				fields[key] = v
			}
		}
	}
	return nil
}
