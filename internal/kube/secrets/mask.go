package secrets

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// key lives and dies with the process, so that nobody can test a guess against a mask.
var key = []byte(rand.Text())

// Mask returns parsed documents with a mask in place of each value of a Secret, and of each string
// that holds one, such as an inline patch. It does not change its argument.
//
// Within one process equal values get equal masks, so masked documents differ exactly where the real
// ones do. Masks from different processes have nothing in common.
func Mask(docs []any) []any { return cover{mask: randomMask}.values(docs) }

// MaskOf is the mask that Mask gives a value.
func MaskOf(value string) string { return randomMask("", value) }

func randomMask(_ string, value any) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(manifest.Inline(value)))
	return fmt.Sprintf("(masked %x)", mac.Sum(nil)[:8])
}

// cover masks the places where values are written.
type cover struct {
	// mask returns what stands in for a value. See place.salt.
	mask func(salt string, value any) string
	// saltedOnly leaves alone the places that snapshots do not fingerprint.
	saltedOnly bool
}

// values returns a copy of docs with the places of values masked.
func (m cover) values(docs []any) []any {
	masked := manifest.Clone(docs).([]any)
	for i, doc := range masked {
		if !worthWalking(doc) {
			continue
		}
		root := toNode(doc)
		masked[i] = m.replace(doc, root, m.choose(root))
	}
	return masked
}

// worthWalking spares the walker the CRDs in which no string is or holds the kind Secret.
func worthWalking(doc any) (names bool) {
	if manifest.Text(doc, "kind") != "CustomResourceDefinition" {
		return true
	}
	rewrite([]any{doc}, func(s string) string {
		names = names || s == "Secret" || strings.Contains(s, `"Secret"`) || plainlyHolds(s)
		return s
	})
	return names
}

// choose returns the nodes of a document that are to be masked.
func (m cover) choose(root *yaml.Node) map[*yaml.Node]place {
	chosen := map[*yaml.Node]place{}
	doc := &source{}
	newWalker(nil, func(p place) {
		switch {
		case p.salt != nil && p.source == doc:
			chosen[p.node] = p
		case m.saltedOnly || p.doubtful || p.form == mention:
		case p.source == doc:
			chosen[p.node] = p
		default:
			for s := p.source; s != nil; s = s.outer {
				if s.outer == doc {
					chosen[s.holder] = place{}
				}
			}
		}
	}).walk(scope{source: doc}, root)
	return chosen
}

// replace masks the chosen parts of v, whose node is n, in place.
func (m cover) replace(v any, n *yaml.Node, chosen map[*yaml.Node]place) any {
	p, isChosen := chosen[n]
	switch {
	case v == nil || len(chosen) == 0:
		return v
	case p.salt != nil:
		return m.mask(*p.salt, v)
	case p.form == literal:
		prefix, value := cutLiteral(n.Value)
		return prefix + m.mask("", value)
	case isChosen:
		return m.mask("", v)
	}
	switch v := v.(type) {
	case []any:
		for i, item := range v {
			v[i] = m.replace(item, n.Content[i], chosen)
		}
	case map[string]any:
		for entry := range slices.Chunk(n.Content, 2) {
			v[entry[0].Value] = m.replace(v[entry[0].Value], entry[1], chosen)
		}
	}
	return v
}

// toNode gives a parsed value the shape that the walker reads.
func toNode(v any) *yaml.Node {
	n := yamlnode.Plain(manifest.Text(v))
	switch v := v.(type) {
	case string:
		n.Tag = "!!str"
	case []any:
		n.Kind = yaml.SequenceNode
		for _, item := range v {
			n.Content = append(n.Content, toNode(item))
		}
	case map[string]any:
		n.Kind = yaml.MappingNode
		for key, field := range v {
			n.Content = append(n.Content, toNode(key), toNode(field))
		}
	}
	return n
}
