// Package yamlnode edits YAML as nodes, so that the styles, tags and anchors that an edit does not
// touch stay as they were written.
package yamlnode

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Parse returns a list node that holds the documents of data, or nil if data is not YAML.
func Parse(data []byte) *yaml.Node {
	stream := List()
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return stream
		} else if err != nil {
			return nil
		}
		stream.Content = append(stream.Content, doc.Content...)
	}
}

// ParseStructured is Parse for text that holds a mapping or a list. Prose is YAML too, and gives nil.
func ParseStructured(data []byte) *yaml.Node {
	stream := Parse(data)
	if stream == nil || !slices.ContainsFunc(stream.Content, IsCollection) {
		return nil
	}
	return stream
}

// Embedded returns the documents inside a string, such as an inline patch, or nil.
func Embedded(n *yaml.Node) *yaml.Node {
	if n.Kind != yaml.ScalarNode || !strings.Contains(n.Value, ":") {
		return nil
	}
	return ParseStructured([]byte(n.Value))
}

// Format writes documents as a stream. One that cannot be written is left out.
func Format(docs ...*yaml.Node) []byte {
	var stream []byte
	for _, doc := range docs {
		data, err := Encode(doc)
		if err == nil && stream != nil {
			stream = append(stream, "---\n"...)
		}
		stream = append(stream, data...)
	}
	return stream
}

// IsCollection reports whether n is a mapping or a list.
func IsCollection(n *yaml.Node) bool { return IsMap(n) || IsList(n) }

// IsMap reports whether n is a mapping.
func IsMap(n *yaml.Node) bool { return n != nil && n.Kind == yaml.MappingNode }

// IsList reports whether n is a list.
func IsList(n *yaml.Node) bool { return n != nil && n.Kind == yaml.SequenceNode }

// String makes a scalar that reads back as the string s, in YAML 1.1 too.
func String(s string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
	switch strings.ToLower(s) {
	case "y", "n", "yes", "no", "on", "off", "<<", "=":
		n.Style = yaml.DoubleQuotedStyle
	}
	if s != strings.TrimLeft(s, " \t\n") { // the block style would not read back
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// Plain makes an unquoted scalar, whose type is whatever its spelling says.
func Plain(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: s} }

// List makes a list.
func List(items ...*yaml.Node) *yaml.Node { return &yaml.Node{Kind: yaml.SequenceNode, Content: items} }

// Map makes an empty mapping.
func Map() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

func index(n *yaml.Node, key string) int {
	for i := 0; IsMap(n) && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// Get returns the node under nested mapping keys, or nil.
func Get(n *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		i := index(n, key)
		if i < 0 {
			return nil
		}
		n = n.Content[i+1]
	}
	return n
}

// Text returns the scalar under nested mapping keys, or "".
func Text(n *yaml.Node, keys ...string) string {
	if n = Get(n, keys...); n != nil && n.Kind == yaml.ScalarNode {
		return n.Value
	}
	return ""
}

// Items returns the elements of the list under nested mapping keys.
func Items(n *yaml.Node, keys ...string) []*yaml.Node {
	if n = Get(n, keys...); IsList(n) {
		return n.Content
	}
	return nil
}

// Set gives the mapping n a key, and returns n.
func Set(n *yaml.Node, key string, value *yaml.Node) *yaml.Node {
	if i := index(n, key); i >= 0 {
		n.Content[i+1] = value
	} else {
		n.Content = append(n.Content, String(key), value)
	}
	return n
}

// Append adds items to the list under a key of the mapping n, which it creates if need be.
func Append(n *yaml.Node, key string, items ...*yaml.Node) {
	Set(n, key, List(slices.Concat(Items(n, key), items)...))
}

// Delete removes a key from the mapping n.
func Delete(n *yaml.Node, key string) {
	if i := index(n, key); i >= 0 {
		n.Content = slices.Delete(n.Content, i, i+2)
	}
}

// Clone copies n deeply. An alias keeps its name, which is all that Format needs.
func Clone(n *yaml.Node) *yaml.Node {
	clone := *n
	clone.Content = make([]*yaml.Node, len(n.Content))
	for i, child := range n.Content {
		clone.Content[i] = Clone(child)
	}
	return &clone
}

// Walk visits n and all below it, keys included, parents first. It does not follow aliases.
func Walk(n *yaml.Node, visit func(*yaml.Node)) {
	visit(n)
	for _, child := range n.Content {
		Walk(child, visit)
	}
}
