package generate

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// patchEntry is an element of patches.
func (g *generator) patchEntry() types.Patch {
	switch o := g.target(); g.Intn(10) {
	case 0, 1, 2, 3:
		return g.jsonPatchEntry(o)
	case 4, 5:
		entry := types.Patch{Target: g.selector(o)}
		patch := g.mergePatch(o)
		if g.Chance(25) {
			g.Fuzz(&entry.Options)
			yamlnode.Set(yamlnode.Get(patch, "metadata"), "name", yamlnode.String(g.label()))
			yamlnode.Set(patch, "kind", yamlnode.String(g.Of(o.kind(), o.kind(), "Widget")))
		}
		return g.withText(entry, yamlnode.Format(patch))
	}
	return g.withText(types.Patch{}, g.mergePatches())
}

func (g *generator) withText(entry types.Patch, text []byte) types.Patch {
	if g.Chance(50) {
		entry.Patch = string(text)
	} else {
		entry.Path = g.file("patch", ".yaml", text)
	}
	return entry
}

// mergePatches is a stream of strategic merge patches.
func (g *generator) mergePatches() []byte {
	docs := []*yaml.Node{g.mergePatch(g.target())}
	for g.Chance(12) {
		docs = append(docs, g.mergePatch(g.target()))
	}
	return yamlnode.Format(docs...)
}

// mergePatch edits fields that o has, or gives it fields that another object of its kind has.
func (g *generator) mergePatch(o object) *yaml.Node {
	patch := header(yamlnode.Text(o.Node, "apiVersion"), o.kind(), o.name(), o.namespace())
	if g.Chance(3) {
		return yamlnode.Set(patch, "$patch", yamlnode.String(g.Of("delete", "delete", "replace")))
	}
	if g.Chance(40) {
		o = g.sibling(o)
	}
	for range 1 + g.Intn(2) {
		g.mention(patch, g.place(o, anyNode))
	}
	return patch
}

// mention adds to a patch the way to a place, and an edit there.
func (g *generator) mention(patch *yaml.Node, at place) {
	for i, t := range at {
		next := yamlnode.Get(patch, t.key)
		if t.inList {
			next = nil
			if j := slices.IndexFunc(patch.Content, func(n *yaml.Node) bool { return identity(n) == identity(t.node) }); j >= 0 {
				next = patch.Content[j]
			}
		}
		switch last := i == len(at)-1; {
		case next != nil && (last || !yamlnode.IsCollection(next)), yamlnode.IsList(patch) != t.inList:
			return
		case next != nil:
			patch = next
			continue
		case last:
			next = g.edit(t)
		case t.inList && yamlnode.IsMap(t.node):
			next = keyOnly(t.node)
		case yamlnode.IsList(t.node):
			next = yamlnode.List()
		default:
			next = yamlnode.Map()
		}
		if t.inList {
			patch.Content = append(patch.Content, next)
		} else {
			yamlnode.Set(patch, t.key, next)
		}
		patch = next
	}
}

// keyOnly is a list element with nothing but the field that identifies it.
func keyOnly(element *yaml.Node) *yaml.Node {
	n := yamlnode.Clone(element)
	n.Content = n.Content[:min(2, len(n.Content))]
	return n
}

// edit is what a merge patch says about a node.
func (g *generator) edit(t turn) *yaml.Node {
	n := yamlnode.Clone(t.node)
	directive := func(n *yaml.Node, verb string) *yaml.Node { return yamlnode.Set(n, "$patch", yamlnode.String(verb)) }
	switch roll := g.Intn(100); {
	case roll < 12 && !t.inList:
		return yamlnode.Plain("null")
	case isScalar(n):
		return g.like(n)
	case roll < 18:
		n.Content = nil
	case yamlnode.IsList(n) && roll < 35:
		n.Content = append(n.Content, directive(yamlnode.Map(), g.Of("replace", "replace", "merge", "delete")))
	case yamlnode.IsList(n):
		g.Shuffle(len(n.Content), func(i, j int) { n.Content[i], n.Content[j] = n.Content[j], n.Content[i] })
	case roll < 40 && t.inList:
		return directive(keyOnly(n), "delete")
	case roll < 30:
		return directive(yamlnode.Map(), "delete")
	case roll < 50:
		return directive(keyOnly(n), g.Of("replace", "replace", "merge"))
	case roll < 53 && len(n.Content) > 0:
		return yamlnode.Set(keyOnly(n), "$retainKeys", yamlnode.List(n.Content[0]))
	case roll < 58 && len(n.Content) > 0:
		i := 2 * g.Intn(len(n.Content)/2)
		if list := n.Content[i+1]; yamlnode.IsList(list) && len(list.Content) > 0 {
			yamlnode.Set(n, g.Of("$setElementOrder/", "$deleteFromPrimitiveList/")+n.Content[i].Value, yamlnode.List(keyOnly(list.Content[0])))
		}
	}
	return n
}

// like is another value of a scalar's type.
func (g *generator) like(n *yaml.Node) *yaml.Node {
	switch {
	case !isScalar(n):
		return yamlnode.Clone(n)
	case g.Chance(5):
		return g.scalar()
	case n.ShortTag() == "!!int":
		return yamlnode.Plain(strconv.Itoa(g.Intn(100)))
	}
	return yamlnode.String(g.text())
}

func (g *generator) jsonPatchEntry(o object) types.Patch {
	return g.withText(types.Patch{Target: g.selector(o)}, g.jsonPatch(o))
}

func (g *generator) jsonPatch(o object) []byte {
	operations := yamlnode.List(g.operation(o))
	for g.Chance(25) {
		operations.Content = append(operations.Content, g.operation(o))
	}
	return yamlnode.Format(operations)
}

func (g *generator) operation(o object) *yaml.Node {
	at, name := g.place(o, anyNode), g.Of("add", "add", "add", "replace", "replace", "remove", "move", "copy", "test")
	pointer, value := at.pointer(), g.like(at.node())
	op := yamlnode.Set(yamlnode.Map(), "op", yamlnode.String(name))
	switch name {
	case "test":
		value = yamlnode.Clone(at.node())
	case "move", "copy":
		yamlnode.Set(op, "from", yamlnode.String(g.nearly(pointer)))
		at = g.place(o, yamlnode.IsCollection)
		fallthrough
	case "add":
		if parent := at.node(); yamlnode.IsList(parent) {
			pointer = at.pointer() + "/" + g.Of("-", "-", "0", strconv.Itoa(len(parent.Content)))
			if len(parent.Content) > 0 {
				value = g.like(dice.Pick(g.Dice, parent.Content))
			}
		} else if yamlnode.IsMap(parent) {
			pointer, value = at.pointer()+"/"+g.Of("extra", "a~1b", g.label()), g.scalar()
		}
	}
	if g.Chance(6) {
		pointer = g.Of(g.place(g.sibling(o), anyNode).pointer(), pointer+"/-", pointer+"/0", pointer+"/-1", pointer+"/00", pointer+"/", pointer[1:], "")
	}
	yamlnode.Set(op, "path", yamlnode.String(pointer))
	if name == "add" || name == "replace" || name == "test" {
		yamlnode.Set(op, "value", value)
	}
	return op
}
