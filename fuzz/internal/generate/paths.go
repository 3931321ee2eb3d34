package generate

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// nodePath leads from an object to one of its nodes. Kustomize has four syntaxes for such a path.
type nodePath []pathStep

// pathStep leads to node by a mapping's key or, inList, by an index.
type pathStep struct {
	key    string
	inList bool
	node   *yaml.Node
}

func (p nodePath) node() *yaml.Node { return p[len(p)-1].node }

func anyNode(*yaml.Node) bool    { return true }
func isScalar(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode }

// somePath picks the path to a wanted node of o. It is seldom one that identifies o, since changing those makes the
// fields that follow miss.
func (g *generator) somePath(o object, wanted func(*yaml.Node) bool) nodePath {
	identifying := []*yaml.Node{
		yamlnode.Written(o.Node, "apiVersion"), yamlnode.Written(o.Node, "kind"),
		yamlnode.Written(o.Node, "metadata"), yamlnode.Written(o.Node, "metadata", "name"),
	}
	if g.Chance(6) {
		identifying = nil
	}
	paths := pathsIn(o.Node, func(n *yaml.Node) bool { return wanted(n) && !slices.Contains(identifying, n) })
	if len(paths) == 0 {
		return nodePath{{key: "metadata"}, {key: "name", node: yamlnode.String(o.name())}}
	}
	return dice.Pick(g.Dice, paths)
}

// pathsIn lists the paths to the wanted nodes below root.
func pathsIn(root *yaml.Node, wanted func(*yaml.Node) bool) (paths []nodePath) {
	var walk func(n *yaml.Node, at nodePath)
	walk = func(n *yaml.Node, at nodePath) {
		if len(at) > 0 && wanted(n) {
			paths = append(paths, at)
		}
		for i, child := range n.Content {
			if yamlnode.IsList(n) {
				walk(child, append(slices.Clip(at), pathStep{key: strconv.Itoa(i), inList: true, node: child}))
			} else if i%2 == 1 {
				walk(child, append(slices.Clip(at), pathStep{key: n.Content[i-1].Value, node: child}))
			}
		}
	}
	walk(root, nil)
	return paths
}

func (p nodePath) join(separator string, word func(pathStep) string) string {
	var words []string
	for _, t := range p {
		if w := word(t); w != "" {
			words = append(words, w)
		}
	}
	return strings.Join(words, separator)
}

// pointer writes p for a JSON patch.
func (p nodePath) pointer() string {
	return p.join("", func(t pathStep) string {
		return "/" + strings.ReplaceAll(strings.ReplaceAll(t.key, "~", "~0"), "/", "~1")
	})
}

// fieldPath writes p for a replacement.
func (p nodePath) fieldPath(g *generator, isTarget bool) string {
	path := p.join(".", func(t pathStep) string {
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
	// A replacement can reach into the JSON or YAML that a string holds.
	if embedded := yamlnode.Embedded(p.node()); embedded != nil && g.Chance(80) {
		if inner := pathsIn(embedded.Content[0], anyNode); len(inner) > 0 {
			path += "." + dice.Pick(g.Dice, inner).fieldPath(g, isTarget)
		}
	}
	return path
}

// fieldSpec writes p for a transformer's configuration.
func (p nodePath) fieldSpec(g *generator) string {
	path := p.join("/", func(t pathStep) string {
		if t.inList {
			return ""
		}
		return strings.ReplaceAll(t.key, "/", `\/`)
	})
	return path + g.Of("", "", "", "", "[]", "/"+g.Key())
}

// variable writes p for a var.
func (p nodePath) variable() string {
	return strings.TrimPrefix(p.join("", func(t pathStep) string {
		if t.inList {
			return "[" + t.key + "]"
		}
		return "." + t.key
	}), ".")
}
