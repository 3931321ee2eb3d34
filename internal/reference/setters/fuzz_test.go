package setters_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// places hold one value, OLD, in each kind of place.
var places = []string{
	"a: OLD %\nb: 1\n", "- OLD %\n- 1\n", "a: 'OLD' %\n", "a: [1,\n  OLD, %\n  2]\n", "a: {\n  b: OLD %\n  }\n",
	"a: |- %\n  OLD\nb: 1\n", "patch: |-\n  - value: OLD %\n  - 1\nb: 1\n", "patch: |\n  a: > %\n    OLD\n",
}

// scalars lists a stream's scalars in order, with those of an inline patch in its place.
func scalars(t *testing.T, text string) []string {
	docs, err := yamlnode.Nodes([]byte(text))
	if err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	var found []string
	var walk func(nodes []*yaml.Node)
	walk = func(nodes []*yaml.Node) {
		for _, node := range nodes {
			if len(found) == 1 && found[0] == "patch" {
				found = append(found, scalars(t, node.Value)...)
			} else if node.Kind == yaml.ScalarNode {
				found = append(found, node.Value)
			}
			walk(node.Content)
		}
	}
	walk(docs)
	return found
}

// FuzzSet checks that any value stays one value in every kind of place, and that any file is either
// refused and untouched, or still YAML.
func FuzzSet(f *testing.F) {
	values := []string{
		"new", "", "a: b", "# c", "[a, b]", "- a\n- {b: [c]}", "*a", "!t", "'", "\"\\", "a\n---\nb\n", " a ", "-", "? ", "|", "~", "\u2028\x00\t",
	}
	for _, value := range values {
		f.Add("a: %\n- p\nb: [q] %\n", value)
		f.Add("---\npatches:\n- patch: |-\n    - value: &n 'p' %\r\n      b: >2 %\n         q\n", value)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content, value string) {
		if !utf8.ValidString(value) {
			return
		}
		place := withComments(places[len(content)%len(places)])
		after, said, err := apply(dir, place, value)
		if err != nil {
			t.Fatalf("%q in %q: %s", value, place, said)
		}
		want, got := scalars(t, place), scalars(t, after)
		for i := range want {
			if strings.TrimSpace(want[i]) == "OLD" {
				want[i] = value
			}
		}
		if !slices.Equal(want, got) {
			t.Fatalf("%q in %q gives %q", value, place, after)
		}

		content = withComments(content)
		after, _, err = apply(dir, content, value)
		switch {
		case after == content:
		case err != nil:
			t.Fatalf("%v, yet %q became %q", err, content, after)
		case utf8.ValidString(content):
			if _, err := yamlnode.Nodes([]byte(after)); err != nil {
				t.Fatalf("%q became %q: %v", content, after, err)
			}
		}
	})
}
