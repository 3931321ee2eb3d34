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
	o := g.target()
	switch g.Intn(10) {
	case 0, 1, 2, 3:
		return g.jsonPatchEntry(o)
	case 4, 5:
		entry := types.Patch{Target: g.selector(o)}
		patch := g.mergePatch(o)
		if g.Chance(25) {
			g.Fuzz(&entry.Options)
			with(yamlnode.Get(patch, "metadata"), "name", g.label())
			with(patch, "kind", g.Of(o.kind(), o.kind(), "Widget"))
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
	patch := header(Text(o.Node, "apiVersion"), o.kind(), o.name(), o.namespace())
	if g.Chance(3) {
		return with(patch, "$patch", g.Of("delete", "delete", "replace"))
	}
	if g.Chance(40) {
		o = g.sibling(o)
	}
	for range 1 + g.Intn(2) {
		g.addEdit(patch, g.somePath(o, anyNode))
	}
	return patch
}

// addEdit adds to a merge patch the fields that lead along a path, and an edit at its end.
func (g *generator) addEdit(patch *yaml.Node, at nodePath) {
	for i, t := range at {
		next := yamlnode.Get(patch, t.key)
		if t.inList {
			next = nil
			if j := slices.IndexFunc(patch.Content, func(n *yaml.Node) bool { return identity(n) == identity(t.node) }); j >= 0 {
				next = patch.Content[j]
			}
		}
		last := i == len(at)-1
		switch {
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
func (g *generator) edit(t pathStep) *yaml.Node {
	n := yamlnode.Clone(t.node)
	roll := g.Intn(100)
	switch {
	case roll < 12 && !t.inList:
		return yamlnode.Plain("null")
	case isScalar(n):
		return g.like(n)
	case roll < 18:
		n.Content = nil
	case yamlnode.IsList(n) && roll < 35:
		n.Content = append(n.Content, with(yamlnode.Map(), "$patch", g.Of("replace", "replace", "merge", "delete")))
	case yamlnode.IsList(n):
		g.Shuffle(len(n.Content), func(i, j int) { n.Content[i], n.Content[j] = n.Content[j], n.Content[i] })
	case roll < 40 && t.inList:
		return with(keyOnly(n), "$patch", "delete")
	case roll < 30:
		return with(yamlnode.Map(), "$patch", "delete")
	case roll < 50:
		return with(keyOnly(n), "$patch", g.Of("replace", "replace", "merge"))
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
	at := g.somePath(o, anyNode)
	name := g.Of("add", "add", "add", "replace", "replace", "remove", "move", "copy", "test")
	pointer := at.pointer()
	value := g.like(at.node())
	op := with(yamlnode.Map(), "op", name)
	switch name {
	case "test":
		value = yamlnode.Clone(at.node())
	case "move", "copy":
		with(op, "from", g.nearly(pointer))
		at = g.somePath(o, yamlnode.IsCollection)
		fallthrough
	case "add":
		if parent := at.node(); yamlnode.IsList(parent) {
			pointer = at.pointer() + "/" + g.Of("-", "-", "0", strconv.Itoa(len(parent.Content)))
			if len(parent.Content) > 0 {
				value = g.like(dice.Pick(g.Dice, parent.Content))
			}
		} else if yamlnode.IsMap(parent) {
			pointer = at.pointer() + "/" + g.Of("extra", "a~1b", g.label())
			value = g.scalar()
		}
	}
	if g.Chance(6) {
		elsewhere := g.somePath(g.sibling(o), anyNode).pointer()
		pointer = g.Of(elsewhere, pointer+"/-", pointer+"/0", pointer+"/-1", pointer+"/00", pointer+"/", pointer[1:], "")
	}
	with(op, "path", pointer)
	if name == "add" || name == "replace" || name == "test" {
		yamlnode.Set(op, "value", value)
	}
	return op
}
