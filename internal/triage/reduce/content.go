package reduce

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

func (r *reducer) shrinkFile(name string) {
	// A missing file would be a fault of the reducer's own making, unless no reference can be seen.
	if r.best.Operation != cases.Build && r.try(func(in *cases.Input) { delete(in.Files, name) }) {
		return
	}
	if f := r.best.Files[name]; f.Symlink == "" && !f.Directory {
		shrinkText(f.Data, !isKustomization(name), func(data []byte) bool {
			return bytes.Equal(data, r.best.Files[name].Data) || r.try(func(in *cases.Input) { setData(in.Files, name, data) })
		})
	}
}

// shrinkText shrinks YAML by its structure. Other text, and YAML whose layout matters, goes by lines.
func shrinkText(data []byte, holdsObjects bool, adopt func([]byte) bool) {
	if plain := text.LF(text.Decode(data)); adopt(plain) {
		data = plain
	}
	stream := yamlnode.ParseStructured(data)
	if stream == nil || !adopt(yamlnode.Format(stream.Content...)) {
		sift(slices.Collect(bytes.Lines(data)), func(rest [][]byte) bool { return adopt(bytes.Join(rest, nil)) })
		return
	}
	s := shrinker{adopt: func() bool { return adopt(yamlnode.Format(stream.Content...)) }, identity: map[*yaml.Node]bool{}}
	if bare := withoutComments(stream); adopt(yamlnode.Format(bare.Content...)) {
		stream = bare
	}
	for _, doc := range stream.Content {
		if holdsObjects && yamlnode.Get(doc, "kind") != nil {
			for _, keys := range [][]string{{"apiVersion"}, {"kind"}, {"metadata"}, {"metadata", "name"}} {
				s.identity[yamlnode.Get(doc, keys...)] = true
			}
		}
	}
	s.shrink(stream)
}

func withoutComments(n *yaml.Node) *yaml.Node {
	bare := yamlnode.Clone(n)
	yamlnode.Walk(bare, func(n *yaml.Node) { n.HeadComment, n.LineComment, n.FootComment = "", "", "" })
	return bare
}

// shrinker edits the nodes of one stream in place, and undoes each edit that is not adopted.
type shrinker struct {
	adopt func() bool
	// identity holds the fields that make a document an object. They stay, so that the result is
	// still something that a person could have written.
	identity map[*yaml.Node]bool
}

func (s shrinker) replace(n *yaml.Node, with yaml.Node) bool {
	old := *n
	*n = with
	if s.adopt() {
		return true
	}
	*n = old
	return false
}

// longScalar is the length from which a value is worth replacing with a short one.
const longScalar = 32

func (s shrinker) shrink(n *yaml.Node) {
	switch {
	case yamlnode.IsCollection(n):
		if items := yamlnode.Items(n, "items"); yamlnode.Text(n, "kind") == "List" && len(items) == 1 && s.replace(n, *items[0]) {
			return // the next round knows the item for an object
		}
		s.dropEntries(n)
		for _, entry := range entries(n) {
			s.shrink(entry[len(entry)-1])
		}
	case n.Kind == yaml.AliasNode && !bytes.ContainsAny(yamlnode.Format(yamlnode.List(n.Alias.Content...)), "&*"):
		expanded := *yamlnode.Clone(n.Alias)
		expanded.Anchor = ""
		s.replace(n, expanded)
	case n.Kind == yaml.ScalarNode && !s.identity[n]:
		s.shrinkScalar(n)
	}
	if unnamed := *n; n.Anchor != "" {
		unnamed.Anchor = ""
		s.replace(n, unnamed)
	}
}

func (s shrinker) shrinkScalar(n *yaml.Node) {
	if len(n.Value) >= longScalar && s.replace(n, *yamlnode.String("x")) {
		return
	}
	if strings.Contains(n.Value, "\n") || yamlnode.Embedded(n) != nil {
		shrinkText([]byte(n.Value), true, func(data []byte) bool { return s.replace(n, *yamlnode.String(string(data))) })
	}
}

// entries splits a collection into its elements, or its pairs of key and value.
func entries(n *yaml.Node) [][]*yaml.Node {
	if yamlnode.IsMap(n) {
		return slices.Collect(slices.Chunk(n.Content, 2))
	}
	return slices.Collect(slices.Chunk(n.Content, 1))
}

func (s shrinker) dropEntries(n *yaml.Node) {
	all := entries(n)
	var optional []int
	for i, entry := range all {
		if !s.identity[yamlnode.Resolve(entry[len(entry)-1])] {
			optional = append(optional, i)
		}
	}
	sift(optional, func(rest []int) bool {
		smaller := *n
		smaller.Content = nil
		for i, entry := range all {
			if _, stays := slices.BinarySearch(rest, i); stays || s.identity[yamlnode.Resolve(entry[len(entry)-1])] {
				smaller.Content = append(smaller.Content, entry...)
			}
		}
		return s.replace(n, smaller)
	})
}
