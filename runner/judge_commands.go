package runner

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// commandsMisses compares the files afterwards with the expected ones.
func commandsMisses(c *cases.Case, output string) (misses []string) {
	changed := tree.FromArchive(output)
	all := maps.Clone(changed)
	maps.Copy(all, c.WantFiles)
	for _, name := range all.Paths() {
		before, existed := c.Files[name]
		want, wanted := c.WantFiles[name]
		got, written := changed[name]
		if !wanted {
			want = before
		}
		if !written {
			got = before
		}
		switch {
		case !existed && !written:
			misses = append(misses, name+" should be written")
		case !existed && !wanted:
			misses = append(misses, name+" should not be written")
		case !readsAlike(name, want.Data, got.Data):
			misses = append(misses, name+" differs (- expected, + actual):\n"+manifest.LineDiff(string(want.Data), string(got.Data)))
		}
	}
	return misses
}

// readsAlike lets two YAML files differ in indentation, blank lines and quoting, but not in values, order or comments.
func readsAlike(name string, want, got []byte) bool {
	// An archive ends every file with a newline.
	if bytes.Equal(bytes.TrimSuffix(want, []byte("\n")), bytes.TrimSuffix(got, []byte("\n"))) {
		return true
	}
	if !yamlnode.HasExtension(name) && !slices.Contains(kustomization.FileNames, path.Base(name)) {
		return false
	}
	wantValues, wantErr := manifest.Parse(name, want)
	gotValues, gotErr := manifest.Parse(name, got)
	return wantErr == nil && gotErr == nil && manifest.Equal(wantValues, gotValues) && slices.Equal(inReadingOrder(want), inReadingOrder(got))
}

// inReadingOrder lists the keys, scalars and comment lines of well-formed YAML.
func inReadingOrder(data []byte) (words []string) {
	comment := func(lines string) {
		for line := range strings.Lines(lines) {
			if trimmed := strings.TrimSpace(line); trimmed != "" {
				words = append(words, trimmed)
			}
		}
	}
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		comment(n.HeadComment)
		if n.Kind == yaml.ScalarNode {
			words = append(words, "="+n.Value)
		}
		comment(n.LineComment)
		for i, child := range n.Content {
			visit(child)
			switch {
			case n.Kind != yaml.MappingNode:
				comment(child.FootComment)
			case i%2 == 1: // the comment after an entry is kept with its key
				comment(child.FootComment)
				comment(n.Content[i-1].FootComment)
			}
		}
	}
	for doc, err := range yamlnode.Documents(text.Decode(data)) {
		if err != nil {
			break
		}
		visit(doc)
		comment(doc.FootComment)
	}
	return words
}
