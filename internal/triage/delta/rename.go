package delta

import (
	"fmt"
	"maps"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// rename is a resource that has another name or namespace on the second side.
type rename struct {
	// i and j are its places in the two streams.
	i, j     int
	from, to manifest.ID
	// references counts the fields that changed only to follow it.
	references int
}

// pair finds the renames. It pairs only what is unambiguous; the rest is removed and added.
func pair(from, to []any) []*rename {
	gone, come := unmatched(from, to), unmatched(to, from)
	stem := func(id manifest.ID) string { s, _ := manifest.SplitHash(id.Name); return s }
	var renames []*rename
	for _, likeness := range []func(manifest.ID, any) string{
		func(id manifest.ID, _ any) string { return id.Namespace + "/" + stem(id) },
		func(id manifest.ID, _ any) string { return stem(id) },
		func(_ manifest.ID, doc any) string { return manifest.Inline(named(doc, manifest.ID{})) },
	} {
		index := func(docs []any, left map[int]manifest.ID) map[string][]int {
			alike := map[string][]int{}
			for i, id := range left {
				key := id.Group + " " + id.Kind + " " + likeness(id, docs[i])
				alike[key] = append(alike[key], i)
			}
			return alike
		}
		after := index(to, come)
		for key, before := range index(from, gone) {
			if len(before) == 1 && len(after[key]) == 1 {
				i, j := before[0], after[key][0]
				renames = append(renames, &rename{i: i, j: j, from: gone[i], to: come[j]})
				delete(gone, i)
				delete(come, j)
			}
		}
	}
	return renames
}

// unmatched returns the resources of docs that others lacks, by their place.
func unmatched(docs, others []any) map[int]manifest.ID {
	present := map[manifest.ID]bool{}
	for _, doc := range others {
		present[manifest.Identify(doc)] = true
	}
	left := map[int]manifest.ID{}
	for i, doc := range docs {
		if id := manifest.Identify(doc); id.Name != "" && !present[id] {
			left[i] = id
		}
	}
	return left
}

// named returns a resource with the name and namespace of id.
func named(doc any, id manifest.ID) any {
	fields, _ := doc.(map[string]any)
	old, isMapping := fields["metadata"].(map[string]any)
	if !isMapping {
		return doc
	}
	fields, metadata := maps.Clone(fields), maps.Clone(old)
	fields["metadata"] = metadata
	for key, value := range map[string]string{"name": id.Name, "namespace": id.Namespace} {
		if metadata[key] = value; value == "" {
			delete(metadata, key)
		}
	}
	return fields
}

// follows reports whether a change is only references following renames, and counts it if so.
func follows(change manifest.Change, renames []*rename) bool {
	from, fromIsText := change.From.(string)
	to, toIsText := change.To.(string)
	if !fromIsText || !toIsText {
		return false
	}
	var followed []*rename
	for _, r := range renames {
		// Only a hashed name is distinctive enough to be recognised within a longer text.
		_, hash := manifest.SplitHash(r.from.Name)
		if r.from.Name != r.to.Name && (from == r.from.Name && to == r.to.Name || hash != "" && strings.Contains(from, r.from.Name) && strings.Contains(to, r.to.Name)) {
			from, followed = strings.ReplaceAll(from, r.from.Name, r.to.Name), append(followed, r)
		}
	}
	if from != to {
		return false
	}
	for _, r := range followed {
		r.references++
	}
	return len(followed) > 0
}

var (
	lostHash    = Cause{Key: "lost hash", Title: "A generated name loses its hash suffix", LostHash: true}
	changedHash = Cause{Key: "changed hash", Title: "A hash suffix changes although the content does not"}
)

func (r *rename) cause() Cause {
	fromStem, fromHash := manifest.SplitHash(r.from.Name)
	toStem, toHash := manifest.SplitHash(r.to.Name)
	switch {
	case fromHash != "" && toHash == "":
		return lostHash
	case fromHash == "" && toHash != "":
		return Cause{Key: "gained hash", Title: "A name gains a hash suffix"}
	case r.from.Namespace != r.to.Namespace:
		return Cause{Key: "moved", Title: "A resource's namespace changes"}
	case fromStem != toStem:
		return Cause{Key: "renamed", Title: "A resource is renamed"}
	}
	return changedHash
}

func (r *rename) String() string {
	var parts []string
	if r.from.Name != r.to.Name {
		parts = append(parts, fmt.Sprintf("metadata.name: %q → %q", r.from.Name, r.to.Name))
	}
	if r.from.Namespace != r.to.Namespace {
		parts = append(parts, fmt.Sprintf("metadata.namespace: %q → %q", r.from.Namespace, r.to.Namespace))
	}
	line := "~ " + strings.Join(parts, ", ")
	if r.references > 0 {
		line += ", followed by " + text.Count(r.references, "reference")
	}
	if r.cause().LostHash {
		line += " (HASH SUFFIX LOST)"
	}
	return line
}
