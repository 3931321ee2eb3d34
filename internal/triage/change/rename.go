package change

import (
	"maps"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// rename is a resource that has another name or namespace on the second side.
type rename struct {
	fromIndex, toIndex int
	from, to           manifest.ID
	// shownFrom and shownTo are masked where the documents are.
	shownFrom, shownTo manifest.ID
	// changes are those of the name and the namespace. An ignore rule may have left none.
	changes []manifest.Change
}

// shown reports whether the rename is reported. No ignore rule hides a lost hash.
func (r *rename) shown() bool { return len(r.changes) > 0 || r.cause().LostHash }

// unpaired is a resource whose identity the other side lacks.
type unpaired struct {
	manifest.ID
	index int
	doc   any
}

func (u unpaired) stem() string {
	stem, _ := manifest.SplitHash(u.Name)
	return stem
}

// pairing is one way to recognise a renamed resource among those of its kind.
type pairing struct {
	// key is equal on both sides for one resource. others holds the stems of the other side's names.
	key func(u unpaired, others map[string]bool) string
	// confirm, if set, looks at the content, because the key alone could pair strangers.
	confirm func(a, b any) bool
}

// pairings are tried in order, the surest first.
var pairings = []pairing{
	// Only the hash differs.
	{key: func(u unpaired, _ map[string]bool) string { return u.Namespace + "/" + u.stem() }},
	// The namespace differs.
	{key: func(u unpaired, _ map[string]bool) string { return u.stem() }},
	// The content is the same.
	{key: func(u unpaired, _ map[string]bool) string { return manifest.Inline(namedLike(u.doc, nil)) }},
	// A prefix or a suffix came or went, beside other edits.
	{key: withoutAffixes, confirm: compatible},
	// Each side has only one of the kind left.
	{key: func(unpaired, map[string]bool) string { return "" }, confirm: similar},
}

// pair finds the renames, in the order of the first side. It pairs only what is unambiguous; the rest
// is removed and added.
func pair(from, to []any) []*rename {
	gone, come := unpairedIn(from, to), unpairedIn(to, from)
	var renames []*rename
	for _, p := range pairings {
		if len(gone) == 0 || len(come) == 0 {
			break
		}
		after := p.group(come, gone)
		for key, before := range p.group(gone, come) {
			if len(before) != 1 || len(after[key]) != 1 {
				continue
			}
			old, renamed := before[0], after[key][0]
			if p.confirm == nil || p.confirm(old.doc, renamed.doc) {
				renames = append(renames, &rename{fromIndex: old.index, toIndex: renamed.index, from: old.ID, to: renamed.ID})
				delete(gone, old.index)
				delete(come, renamed.index)
			}
		}
	}
	slices.SortFunc(renames, func(a, b *rename) int { return a.fromIndex - b.fromIndex })
	return renames
}

func unpairedIn(docs, others []any) map[int]unpaired {
	present := map[manifest.ID]bool{}
	for _, doc := range others {
		present[manifest.Identify(doc)] = true
	}
	left := map[int]unpaired{}
	for i, doc := range docs {
		if id := manifest.Identify(doc); id.Name != "" && !present[id] {
			left[i] = unpaired{ID: id, index: i, doc: doc}
		}
	}
	return left
}

// group sorts one side's resources by their kind and key.
func (p pairing) group(side, otherSide map[int]unpaired) map[manifest.ID][]unpaired {
	others := map[string]bool{}
	for _, u := range otherSide {
		others[u.stem()] = true
	}
	groups := map[manifest.ID][]unpaired{}
	for _, u := range side {
		key := manifest.ID{Group: u.Group, Kind: u.Kind, Name: p.key(u, others)}
		groups[key] = append(groups[key], u)
	}
	return groups
}

// maxNameParts keeps a name that Kubernetes would refuse from costing quadratic time.
const maxNameParts = 16

// withoutAffixes returns the longest part of a name that is a whole name on the other side, as "web" is
// of "prod-web-v2". With none, it returns the name.
func withoutAffixes(u unpaired, others map[string]bool) string {
	parts := strings.SplitN(u.stem(), "-", maxNameParts)
	for length := len(parts); length > 0; length-- {
		for start := 0; start+length <= len(parts); start++ {
			if core := strings.Join(parts[start:start+length], "-"); others[core] {
				return core
			}
		}
	}
	return u.stem()
}

// compatible reports whether two resources share at least half of the smaller one's values. One that
// holds nothing but its identity is compatible with any.
func compatible(a, b any) bool {
	shared, smaller := overlap(a, b)
	return 2*shared >= smaller
}

// similar is compatible, with some value to show for it.
func similar(a, b any) bool {
	shared, smaller := overlap(a, b)
	return shared > 0 && 2*shared >= smaller
}

// overlap counts the values that two resources share, and those of the smaller one, identity aside.
func overlap(a, b any) (shared, smaller int) {
	x, y := map[string]bool{}, map[string]bool{}
	addValues(x, "", namedLike(a, nil))
	addValues(y, "", namedLike(b, nil))
	for value := range x {
		if y[value] {
			shared++
		}
	}
	return shared, min(len(x), len(y))
}

// addValues adds each scalar under v, with the keys that lead to it.
func addValues(values map[string]bool, keys string, v any) {
	switch v := v.(type) {
	case map[string]any:
		for key, field := range v {
			addValues(values, keys+"."+key, field)
		}
	case []any:
		for _, item := range v {
			addValues(values, keys, item)
		}
	default:
		if keys != ".apiVersion" && keys != ".kind" {
			values[keys+"="+manifest.Inline(v)] = true
		}
	}
}

// namedLike returns a resource with the name and the namespace of model, which may be nil.
func namedLike(doc, model any) any {
	fields, _ := doc.(map[string]any)
	metadata, isMapping := fields["metadata"].(map[string]any)
	if !isMapping {
		return doc
	}
	fields, metadata = maps.Clone(fields), maps.Clone(metadata)
	fields["metadata"] = metadata
	names, _ := manifest.Field(model, "metadata").(map[string]any)
	for _, key := range []string{"name", "namespace"} {
		delete(metadata, key)
		if value, isSet := names[key]; isSet {
			metadata[key] = value
		}
	}
	return fields
}

// namesOf returns a document that holds only the name and the namespace of a resource.
func namesOf(doc any) any { return namedLike(map[string]any{"metadata": map[string]any{}}, doc) }
