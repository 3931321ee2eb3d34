package crash

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// part is a file, a document, or an entry of a mapping or list, which a trial can leave out. It keeps
// the place where the user wrote it.
type part struct {
	Place
	parent *part
	// key is set for an entry of a mapping. node is nil for a file.
	key, node *yaml.Node
	// children are the documents of a file or of a string such as an inline patch, or a collection's entries.
	children []*part
	// data is a file's content.
	data []byte

	removed bool
	// word, if set, is a plain string that stands in for the value.
	word string
}

// contentOf returns what a build read, or nil if that is gone or cannot be read twice.
func contentOf(name string, shown map[string][]byte) []byte {
	if data, ok := shown[name]; ok {
		return data
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := text.ReadFile(name) // without its content, the file can still be named
	return data
}

// parseFile gives a file that is not YAML no children.
func parseFile(name string, data []byte) *part {
	file := &part{Place: Place{File: name}, data: data}
	file.addDocuments(yamlnode.ParseStructured(data), func(n *yaml.Node) int { return n.Line })
	return file
}

func (p *part) addDocuments(stream *yaml.Node, lineOf func(*yaml.Node) int) {
	for _, doc := range yamlnode.Items(stream) {
		p.add(nil, doc, p.Field, lineOf)
	}
}

func (p *part) add(key, node *yaml.Node, field string, lineOf func(*yaml.Node) int) {
	child := &part{Place: Place{File: p.File, Line: lineOf(cmp.Or(key, node)), Field: field}, parent: p, key: key, node: node}
	p.children = append(p.children, child)
	switch {
	case yamlnode.IsMap(node):
		for pair := range slices.Chunk(node.Content, 2) {
			child.add(pair[0], pair[1], fieldOf(field, pair[0]), lineOf)
		}
	case yamlnode.IsList(node):
		for i, item := range node.Content {
			child.add(nil, item, fmt.Sprintf("%s[%d]", field, i), lineOf)
		}
	case child.holdsDocuments():
		child.addDocuments(yamlnode.Embedded(node), func(inner *yaml.Node) int {
			if node.Style == yaml.LiteralStyle {
				return lineOf(&yaml.Node{Line: node.Line + inner.Line})
			}
			return lineOf(node)
		})
	}
}

// inlineFields are those whose string, or whose list's strings, kustomize parses as YAML.
var inlineFields = []string{"patch", "patches", "jsonOp", "patchesStrategicMerge", "generators", "transformers", "validators"}

func (p *part) holdsDocuments() bool {
	key := cmp.Or(p.key, p.parent.key)
	return key != nil && slices.ContainsFunc(inlineFields, func(name string) bool { return strings.EqualFold(name, key.Value) })
}

var plainKey = regexp.MustCompile(`^[\w$<-]+$`)

func fieldOf(parent string, key *yaml.Node) string {
	switch {
	case key.Kind != yaml.ScalarNode: // such a key has no name, and its content may be a value
		return parent
	case !plainKey.MatchString(key.Value):
		return fmt.Sprintf("%s[%q]", parent, text.Head(key.Value, 80))
	case parent == "":
		return key.Value
	}
	return parent + "." + key.Value
}

// all yields p and the parts under it that are not removed, parents first.
func (p *part) all() iter.Seq[*part] {
	return func(yield func(*part) bool) { p.walk(yield) }
}

func (p *part) walk(yield func(*part) bool) bool {
	return yield(p) && !slices.ContainsFunc(p.kept(), func(child *part) bool { return !child.walk(yield) })
}

func (p *part) kept() []*part {
	return slices.DeleteFunc(slices.Clone(p.children), func(child *part) bool { return child.removed })
}

// isWithin reports whether p is the part that holds a node, or lies under it.
func (p *part) isWithin(n *yaml.Node) bool {
	return p != nil && (p.node == n || p.parent.isWithin(n))
}

// isDocument reports whether p is the root of a document, in a file or in a string.
func (p *part) isDocument() bool { return p.parent != nil && !yamlnode.IsCollection(p.parent.node) }

// content writes a file, or a string of documents, without what was removed.
func (p *part) content() []byte {
	if p.removed {
		return []byte{}
	}
	if len(p.children) == 0 {
		return p.data
	}
	var docs []*yaml.Node
	for _, doc := range p.kept() {
		docs = append(docs, doc.value())
	}
	return yamlnode.Format(docs...)
}

func (p *part) value() *yaml.Node {
	n := withoutComments(p.node)
	switch {
	case p.word != "":
		return yamlnode.String(p.word)
	case !yamlnode.IsCollection(n) && len(p.children) > 0:
		return yamlnode.String(string(p.content()))
	}
	n.Content = nil
	for _, child := range p.kept() {
		if child.key != nil {
			n.Content = append(n.Content, withoutComments(child.key))
		}
		n.Content = append(n.Content, child.value())
	}
	return n
}

func withoutComments(n *yaml.Node) *yaml.Node {
	bare := *n
	bare.HeadComment, bare.LineComment, bare.FootComment = "", "", ""
	return &bare
}
