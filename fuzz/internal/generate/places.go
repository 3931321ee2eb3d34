package generate

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// place is the way from an object to one of its nodes. Kustomize has four syntaxes for that.
type place []turn

// turn leads to node by a mapping's key or, inList, by an index.
type turn struct {
	key    string
	inList bool
	node   *yaml.Node
}

func (p place) node() *yaml.Node { return p[len(p)-1].node }

func anyNode(*yaml.Node) bool    { return true }
func isScalar(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode }

// place picks a wanted node of o. It is seldom one that identifies o, since changing those makes the
// fields that follow miss.
func (g *generator) place(o object, wanted func(*yaml.Node) bool) place {
	name := place{{key: "metadata"}, {key: "name", node: yamlnode.String(o.name())}}
	identifying := []*yaml.Node{
		yamlnode.Get(o.Node, "apiVersion"), yamlnode.Get(o.Node, "kind"), yamlnode.Get(o.Node, "metadata"), yamlnode.Get(o.Node, "metadata", "name"),
	}
	if g.Chance(6) {
		identifying = nil
	}
	var places []place
	var walk func(n *yaml.Node, at place)
	walk = func(n *yaml.Node, at place) {
		if len(at) > 0 && wanted(n) && !slices.Contains(identifying, n) {
			places = append(places, at)
		}
		for i, child := range n.Content {
			if yamlnode.IsList(n) {
				walk(child, append(slices.Clip(at), turn{strconv.Itoa(i), true, child}))
			} else if i%2 == 1 {
				walk(child, append(slices.Clip(at), turn{n.Content[i-1].Value, false, child}))
			}
		}
	}
	if walk(o.Node, nil); len(places) == 0 {
		return name
	}
	return dice.Pick(g.Dice, places)
}

func (p place) spell(separator string, word func(turn) string) string {
	var words []string
	for _, t := range p {
		if w := word(t); w != "" {
			words = append(words, w)
		}
	}
	return strings.Join(words, separator)
}

// pointer spells p for a JSON patch.
func (p place) pointer() string {
	return p.spell("", func(t turn) string { return "/" + strings.ReplaceAll(strings.ReplaceAll(t.key, "~", "~0"), "/", "~1") })
}

// fieldPath spells p for a replacement.
func (p place) fieldPath(g *generator, isTarget bool) string {
	path := p.spell(".", func(t turn) string {
		switch {
		case !t.inList && strings.Contains(t.key, "."):
			return g.Of("["+t.key+"]", strings.ReplaceAll(t.key, ".", `\.`))
		case !t.inList || g.Chance(35):
			return g.nearly(t.key)
		case isTarget && g.Chance(30):
			return "*"
		case isScalar(t.node):
			return "[=" + g.nearly(t.node.Value) + "]"
		case len(t.node.Content) > 1 && isScalar(t.node.Content[1]):
			return "[" + g.nearly(identity(t.node)) + "]"
		}
		return t.key
	})
	if isTarget && yamlnode.Embedded(p.node()) != nil {
		path += g.Of("", ".a.b", ".a", ".c.0")
	}
	return path
}

// fieldSpec spells p for a transformer's configuration.
func (p place) fieldSpec(g *generator) string {
	path := p.spell("/", func(t turn) string {
		if t.inList {
			return ""
		}
		return strings.ReplaceAll(t.key, "/", `\/`)
	})
	return path + g.Of("", "", "", "", "[]", "/"+g.Key())
}

// variable spells p for a var.
func (p place) variable() string {
	return strings.TrimPrefix(p.spell("", func(t turn) string {
		if t.inList {
			return "[" + t.key + "]"
		}
		return "." + t.key
	}), ".")
}
