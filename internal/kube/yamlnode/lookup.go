package yamlnode

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Kustomize reads keys in two ways. Both follow aliases and the merge key <<, and in both the first
// mapping in a list of merges wins.
//
//   - In a resource, a key matches in its exact case, and a mapping's own key beats a merged one.
//     Fields, Get, Text, Items and Line read so.
//   - A kustomization is decoded through JSON, as are the configs of most built-in plugins. A key
//     matches in any case, and a merge beats the keys above it. Settings and All read so.

// Field is an entry of a mapping.
type Field struct {
	// Key is never an alias. Value is as it was written, and may be one.
	Key, Value *yaml.Node
	// Indirect is set if the mapping does not spell the key out: it comes from a merge or an alias.
	Indirect bool
}

// Resolve returns the node that an alias stands for, and any other node as it is.
func Resolve(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// lookup collects the entries of one mapping whose keys match, the strongest first.
type lookup struct {
	matches     func(key string) bool
	ownKeysWin  bool
	found       []Field
	mergedSoFar map[*yaml.Node]bool
}

func (l *lookup) search(n *yaml.Node, merged bool) {
	n = Resolve(n)
	if !IsMap(n) {
		return
	}
	var postponed []*yaml.Node
	for i := len(n.Content) - 2; i >= 0; i -= 2 {
		key, value := Resolve(n.Content[i]), n.Content[i+1]
		isMerge := key.Value == "<<" && key.ShortTag() == "!!merge"
		switch {
		case isMerge && l.ownKeysWin:
			postponed = append(postponed, value)
		case isMerge:
			l.merge(value)
		case l.matches(key.Value):
			l.found = append(l.found, Field{Key: key, Value: value, Indirect: merged || key.Value != n.Content[i].Value})
		}
	}
	for _, value := range postponed {
		l.merge(value)
	}
}

// merge searches the value of a merge key. A mapping may merge itself, so each is searched once.
func (l *lookup) merge(value *yaml.Node) {
	value = Resolve(value)
	if l.mergedSoFar[value] {
		return
	}
	if l.mergedSoFar == nil {
		l.mergedSoFar = map[*yaml.Node]bool{}
	}
	l.mergedSoFar[value] = true
	l.search(value, true)
	for _, source := range Items(value) {
		l.merge(source)
	}
}

// Fields returns the entries of a resource's mapping, merged ones included. Of two with the same
// key, the first wins.
func Fields(n *yaml.Node) []Field {
	l := lookup{matches: func(string) bool { return true }, ownKeysWin: true}
	l.search(n, false)
	return l.found
}

func field(n *yaml.Node, key string) Field {
	l := lookup{matches: func(other string) bool { return other == key }, ownKeysWin: true}
	l.search(n, false)
	if len(l.found) == 0 {
		return Field{}
	}
	return l.found[0]
}

// Get returns the node under nested keys, or nil. The node is never an alias. It may be one that
// aliases or merges share, and then an edit to it shows in all those places.
func Get(n *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		n = field(n, key).Value
	}
	return Resolve(n)
}

// Text returns the scalar under nested keys, or "".
func Text(n *yaml.Node, keys ...string) string {
	if value := Get(n, keys...); value != nil && value.Kind == yaml.ScalarNode {
		return value.Value
	}
	return ""
}

// Items returns the elements of the list under nested keys, as they were written.
func Items(n *yaml.Node, keys ...string) []*yaml.Node {
	if list := Get(n, keys...); IsList(list) {
		return list.Content
	}
	return nil
}

// Line returns the line of the deepest of the nested keys that exists under n, or 1.
func Line(n *yaml.Node, keys ...string) int {
	line := max(n.Line, 1)
	for _, key := range keys {
		f := field(n, key)
		if f.Key == nil {
			break
		}
		line, n = f.Key.Line, f.Value
	}
	return line
}

// Settings returns each entry of a kustomization's mapping that spells key in any case. The one that
// kustomize goes by comes last.
func Settings(n *yaml.Node, key string) []Field {
	l := lookup{matches: func(other string) bool { return strings.EqualFold(other, key) }}
	l.search(n, false)
	slices.Reverse(l.found)
	// The JSON has its keys sorted, so nameprefix overrides namePrefix wherever it stands.
	slices.SortStableFunc(l.found, func(a, b Field) int { return strings.Compare(a.Key.Value, b.Key.Value) })
	return l.found
}

// All returns every value of the Settings under nested keys. Lists on the way, and at the end, are
// flattened, and a value of the wrong shape is passed over.
func All(n *yaml.Node, keys ...string) []*yaml.Node {
	values := flatten(nil, map[*yaml.Node]bool{nil: true}, n)
	for _, key := range keys {
		var next []*yaml.Node
		seen := map[*yaml.Node]bool{}
		for _, parent := range values {
			for _, f := range Settings(parent, key) {
				next = flatten(next, seen, f.Value)
			}
		}
		values = next
	}
	return values
}

// flatten appends n to values or, if n is a list, its elements. It passes over what it has seen.
func flatten(values []*yaml.Node, seen map[*yaml.Node]bool, n *yaml.Node) []*yaml.Node {
	n = Resolve(n)
	if seen[n] {
		return values
	}
	seen[n] = true
	if !IsList(n) {
		return append(values, n)
	}
	for _, item := range n.Content {
		values = flatten(values, seen, item)
	}
	return values
}
