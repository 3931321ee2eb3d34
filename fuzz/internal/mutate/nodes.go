package mutate

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// slot is the position of a value in a mapping or a list.
type slot struct {
	parent *yaml.Node
	index  int
}

func (s slot) node() *yaml.Node { return s.parent.Content[s.index] }
func (s slot) set(n *yaml.Node) { s.parent.Content[s.index] = n }

// start is where the slot's entry begins: at its key, if it has one.
func (s slot) start() int {
	if yamlnode.IsMap(s.parent) {
		return s.index - 1
	}
	return s.index
}

func (s slot) key() string {
	if yamlnode.IsMap(s.parent) {
		return s.parent.Content[s.index-1].Value
	}
	return ""
}

// slots lists the values under root in the order in which they are written.
func slots(root *yaml.Node) (all []slot) {
	for i, child := range root.Content {
		if yamlnode.IsList(root) || i%2 == 1 {
			all = append(append(all, slot{parent: root, index: i}), slots(child)...)
		}
	}
	return all
}

// editStream makes one edit, which may be inside a string that holds YAML.
func (m *mutator) editStream(stream *yaml.Node) {
	all := slots(stream)
	for _, s := range all {
		if embedded := yamlnode.Embedded(s.node()); embedded != nil && m.Chance(45) {
			m.editStream(embedded)
			s.set(yamlnode.String(string(yamlnode.Format(embedded.Content...))))
			return
		}
	}
	at := m.Intn(len(all))
	s := all[at]
	other := dice.Pick(m.Dice, all)
	n := s.node()
	dice.Weighted(m.Dice, []dice.Option[func()]{
		{Weight: 20, Value: func() { s.set(m.wrongShape(n)) }},
		{Weight: 12, Value: func() { s.set(m.scalar()) }},
		{Weight: 12, Value: func() { s.set(yamlnode.String(m.editText(n.Value))) }},
		{Weight: 8, Value: func() { s.set(yamlnode.Clone(other.node())) }},
		{Weight: 10, Value: func() { s.parent.Content = slices.Delete(s.parent.Content, s.start(), s.index+1) }},
		{Weight: 5, Value: func() {
			s.parent.Content = append(s.parent.Content, yamlnode.Clone(s.parent).Content[s.start():s.index+1]...)
		}},
		{Weight: 5, Value: func() { s.parent.Content[s.start()] = m.key() }},
		{Weight: 10, Value: func() { m.insert(s.parent) }},
		{Weight: 5, Value: func() { m.alias(all[m.Intn(at+1)].node(), s) }},
		{Weight: 2, Value: func() {
			n.Tag = m.Of("!!str", "!!int", "!!null", "!!binary", "!!map", "!!seq", "!custom")
			n.Style = yaml.TaggedStyle
		}},
		{Weight: 8, Value: func() { m.splice(s) }},
	})()
}

func (m *mutator) scalar() *yaml.Node {
	if m.Chance(40) {
		return m.NonString()
	}
	return yamlnode.String(m.Awkward())
}

// wrongShape returns a value of another shape than n: null, an empty value, n wrapped, or a part of n.
func (m *mutator) wrongShape(n *yaml.Node) *yaml.Node {
	null := yamlnode.Plain("null")
	shapes := []*yaml.Node{
		null, null, null, yamlnode.String(""), yamlnode.Map(), yamlnode.List(), yamlnode.List(null), yamlnode.List(n),
		yamlnode.List(m.scalar()), yamlnode.Set(yamlnode.Map(), m.Key(), n), yamlnode.Set(yamlnode.Map(), m.Key(), null),
	}
	if len(n.Content) > 0 {
		shapes = append(shapes, n.Content[len(n.Content)-1])
	}
	return dice.Pick(m.Dice, shapes)
}

func (m *mutator) key() *yaml.Node {
	return dice.Pick(m.Dice, []*yaml.Node{
		yamlnode.String(m.Key()), yamlnode.String(m.Key()), m.scalar(), m.wrongShape(m.scalar()), yamlnode.Plain("<<"),
	})
}

// internalAnnotations are how kustomize passes state from one step of a build to the next.
var internalAnnotations = []string{
	"internal.config.kubernetes.io/previousNames", "internal.config.kubernetes.io/previousKinds", "internal.config.kubernetes.io/prefixes",
	"internal.config.kubernetes.io/generatorBehavior", "internal.config.kubernetes.io/needsHashSuffix", "internal.config.kubernetes.io/refBy",
	"config.kubernetes.io/origin", "alpha.config.kubernetes.io/transformations", "config.kubernetes.io/index", "config.kubernetes.io/function",
	"config.kubernetes.io/local-config", "kustomize.config.k8s.io/behavior", "kustomize.config.k8s.io/needs-hash",
}

// insert adds an entry to a collection.
func (m *mutator) insert(n *yaml.Node) {
	key := m.Key()
	value := dice.Pick(m.Dice, []*yaml.Node{m.scalar(), m.wrongShape(m.scalar())})
	roll := m.Intn(10)
	switch {
	case roll < 2:
		key, value = "$patch", yamlnode.String(m.Of("delete", "replace", "merge"))
	case roll < 5 && yamlnode.IsMap(yamlnode.Written(n, "metadata")):
		annotation := yamlnode.String(m.Of("true", "enabled", "merge", m.Awkward()))
		n = yamlnode.Written(n, "metadata")
		key, value = "annotations", yamlnode.Set(yamlnode.Map(), m.Of(internalAnnotations...), annotation)
	}
	switch {
	case yamlnode.IsMap(n):
		yamlnode.Set(n, key, value)
	case m.Chance(50):
		n.Content = slices.Insert(n.Content, m.Intn(len(n.Content)+1), value)
	default:
		n.Content = append(n.Content, yamlnode.Set(yamlnode.Map(), key, value))
	}
}

// alias makes a slot refer to a node that is written before it, or around it.
func (m *mutator) alias(anchored *yaml.Node, s slot) {
	if anchored == s.node() || anchored.Kind == yaml.AliasNode {
		return
	}
	anchored.Anchor = m.Of("a", "b")
	alias := &yaml.Node{Kind: yaml.AliasNode, Value: anchored.Anchor, Alias: anchored}
	if yamlnode.IsMap(s.node()) && m.Chance(60) {
		s.node().Content = append(s.node().Content, yamlnode.Plain("<<"), alias)
	} else {
		s.set(alias)
	}
}

// splice takes a value from the donor, under the same key if it has one.
func (m *mutator) splice(s slot) {
	var all []slot
	donor := m.donor().Files
	for _, name := range donor.Paths() {
		if stream := yamlnode.ParseStructured(donor[name].Data); stream != nil {
			all = append(all, slots(stream)...)
		}
	}
	alike := slices.DeleteFunc(slices.Clone(all), func(other slot) bool { return other.key() != s.key() })
	if len(alike) == 0 {
		alike = all
	}
	if len(alike) > 0 {
		s.set(dice.Pick(m.Dice, alike).node())
	}
}

// editText treats a string as a path, a selector or lines, and changes one part.
func (m *mutator) editText(s string) string {
	separator := m.Of("\n", ".", "/", "=", ":")
	for _, likely := range []string{"\n", ".", "/"} {
		if strings.Contains(s, likely) && m.Chance(60) {
			separator = likely
			break
		}
	}
	parts := strings.Split(s, separator)
	i := m.Intn(len(parts))
	part := m.Of(m.Awkward(), m.Key(), "", "0", "-", "-1", "99", "*", "[]", "[=]", "[name=]", "[name=a]", "[a]", ",", "..")
	switch m.Intn(5) {
	case 0:
		parts = slices.Delete(parts, i, i+1)
	case 1:
		parts[i] = part
	case 2:
		parts = slices.Insert(parts, i+m.Intn(2), part)
	case 3:
		parts = append(parts, part)
	default:
		cut := len(strings.ToValidUTF8(parts[i][:m.Intn(len(parts[i])+1)], ""))
		parts[i] = parts[i][:cut] + part + parts[i][cut:]
	}
	return strings.Join(parts, separator)
}
