package yamlnode

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// These limits stop an alias bomb long before it fills memory. A cluster stores no object over 1.5 MiB.
const (
	maxAliasedValues = 1_000_000
	maxAliasedBytes  = 32 << 20
)

// Expansion adds up what the aliases of one file stand for, without expanding them. The zero value is ready.
type Expansion struct {
	total    size
	anchored map[*yaml.Node]size
}

type size struct{ values, bytes int }

func (s *size) add(other size) {
	// Sizes double from anchor to anchor, so they stop just beyond the limits.
	s.values, s.bytes = min(s.values+other.values, maxAliasedValues+1), min(s.bytes+other.bytes, maxAliasedBytes+1)
}

// Add counts the aliases under n, and fails at the one that passes a limit. Pass the error through Error.
func (e *Expansion) Add(n *yaml.Node) error {
	if n.Kind == yaml.AliasNode {
		e.total.add(e.sizeOf(n))
		switch {
		case e.total.values > maxAliasedValues:
			return fmt.Errorf("line %d: aliases expand beyond the limit of %d values", n.Line, maxAliasedValues)
		case e.total.bytes > maxAliasedBytes:
			return fmt.Errorf("line %d: aliases expand beyond the limit of %d MiB", n.Line, maxAliasedBytes>>20)
		}
	}
	for _, child := range n.Content {
		if err := e.Add(child); err != nil {
			return err
		}
	}
	return nil
}

func (e *Expansion) sizeOf(n *yaml.Node) size {
	n = Resolve(n)
	if n.Anchor != "" {
		if known, found := e.anchored[n]; found {
			return known
		}
		if e.anchored == nil {
			e.anchored = map[*yaml.Node]size{}
		}
		e.anchored[n] = size{} // for an anchor that contains itself, which is for its reader to refuse
	}
	sum := size{values: 1, bytes: len(n.Value) + len(n.Tag)}
	for i, child := range n.Content {
		part := e.sizeOf(child)
		if IsMap(n) && i%2 == 0 { // a key is no value
			part.values = max(part.values-1, 0)
		}
		sum.add(part)
	}
	if n.Anchor != "" {
		e.anchored[n] = sum
	}
	return sum
}
