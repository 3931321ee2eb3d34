package secrets

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Known is the Secret values of one build, so that they can be found wherever else they turn up.
type Known struct {
	// values is true for a certain value, and false for what only may be one. See walker.certainOnly.
	values map[string]bool
}

// Find collects the values in a build's files and outputs: those of Secrets, of secretGenerator's
// literals, env files and files, and of patches and replacements that may be meant for a Secret.
func Find(files tree.Tree, outputs ...string) *Known {
	k := &Known{values: map[string]bool{}}
	w := newWalker(files, nil)
	w.found = func(p place) { k.collect(p, files, w.certainOnly) }
	var streams []scope
	for name := range files {
		streams = append(streams, scope{source: worthParsing(w.file(name).text), dir: path.Dir(name)})
	}
	for _, output := range outputs {
		streams = append(streams, scope{source: worthParsing(output)})
	}
	for _, w.certainOnly = range []bool{true, false} {
		clear(w.visited)
		for _, at := range streams {
			w.stream(at)
		}
	}
	return k
}

// worthParsing returns a stream without the documents that hold no value and no anchor for one.
func worthParsing(text string) *source {
	docs := slices.DeleteFunc(split(text), func(doc string) bool { return !mayHold(doc) && (isCRD(doc) || !strings.Contains(doc, "&")) })
	return &source{text: strings.Join(docs, separator)}
}

// collect adds the values at a place. It is where to add another spelling of a value, which must
// not be certain.
func (k *Known) collect(p place, files tree.Tree, certain bool) {
	switch p.form {
	case plain, encoded:
		for _, leaf := range leaves(p.node) {
			k.add(leaf.Value, certain)
			if p.form == encoded {
				decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(leaf.Value), ""))
				k.add(string(decoded), certain && err == nil)
			}
		}
	case objectCopy:
		if yamlnode.Embedded(p.node) == nil { // or else the values in it are places of their own
			k.add(p.node.Value, false)
		}
	case literal:
		k.addLiteral(p.node.Value, certain)
	case envFile:
		for line := range strings.Lines(strings.ReplaceAll(string(files[p.source.file].Data), "\r", "")) {
			k.addLiteral(strings.TrimSuffix(line, "\n"), certain)
		}
	case wholeFile:
		k.add(string(files[p.source.file].Data), certain)
	case malformed:
		k.add(p.rest, false)
	}
}

func (k *Known) addLiteral(pair string, certain bool) {
	prefix, value := cutLiteral(pair)
	certain = certain && prefix != "" && !strings.HasPrefix(prefix, "#")
	k.add(value, certain)
	k.add(strings.Trim(value, `"'`), certain)
}

func (k *Known) add(value string, certain bool) {
	value = strings.TrimSpace(value)
	if value != "" {
		k.values[value] = k.values[value] || certain
	}
}
