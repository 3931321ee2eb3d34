// Package change says what differs between two renderings, or between two builds.
//
// Between pairs the resources, renamed ones too, and finds the fields that differ. Commands differ only
// in how they view that: field by field (Fields), grouped by cause across a repository (Causes), or in
// words that survive the reduction of an input (Symptoms).
package change

import (
	"cmp"
	"slices"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Set is the changes from one rendering to another.
type Set struct {
	renames []*rename
	// fields are all other changes. Those of a renamed resource go by its old identity.
	fields []manifest.Change
	// from is the first rendering, which tells whether a changed field is a reference.
	from     []any
	dangling []Dangling
}

// Edit changes two renderings before they are compared. It keeps each document in its place.
type Edit func(from, to []any) (editedFrom, editedTo []any, err error)

// Masking is the Edit that passes the documents of both sides through mask together, so that it treats
// them alike.
func Masking(mask func(docs []any) []any) Edit {
	return func(from, to []any) ([]any, []any, error) {
		both := mask(slices.Concat(from, to))
		return both[:len(from)], both[len(from):], nil
	}
}

// Between returns the changes from one stream of documents to another. Their order does not count.
func Between(from, to []any) Set { return compare(from, to, pair(from, to)) }

func compare(from, to []any, renames []*rename) Set {
	to = slices.Clone(to)
	for _, r := range renames {
		before, after := from[r.fromIndex], to[r.toIndex]
		r.shownFrom, r.shownTo = shownID(r.from, before), shownID(r.to, after)
		r.changes = manifest.DiffValues(manifest.Identify(before), namesOf(before), namesOf(after))
		to[r.toIndex] = namedLike(after, before)
	}
	return Set{renames: renames, fields: manifest.Diff(from, to), from: from}
}

// shownID is a resource's identity with the masks of its edited document, and with what a rule ignores.
func shownID(id manifest.ID, edited any) manifest.ID {
	masked := manifest.Identify(edited)
	id.Name, id.Namespace = cmp.Or(masked.Name, id.Name), cmp.Or(masked.Namespace, id.Namespace)
	return id
}

// Dangling lists the references that the changes leave dangling. Only Renderings.Between looks for them.
func (s Set) Dangling() []Dangling { return s.dangling }

// Fields lists every change. It is empty only if both renderings hold the same documents.
func (s Set) Fields() []manifest.Change { return s.withRenames(s.fields) }

// withRenames puts the renamed resources first, each with its new name and then its other changes.
func (s Set) withRenames(fields []manifest.Change) []manifest.Change {
	byResource := groupByResource(fields)
	var changes []manifest.Change
	for _, r := range s.renames {
		changes = append(append(changes, r.changes...), byResource[r.shownFrom]...)
		delete(byResource, r.shownFrom)
	}
	for _, field := range fields {
		if byResource[field.Resource] != nil {
			changes = append(changes, field)
		}
	}
	return changes
}

func groupByResource(changes []manifest.Change) map[manifest.ID][]manifest.Change {
	groups := map[manifest.ID][]manifest.Change{}
	for _, c := range changes {
		groups[c.Resource] = append(groups[c.Resource], c)
	}
	return groups
}

// Describe words every change from one stream of documents to another, or returns "". With ordered,
// the same documents in another order are a change too.
func Describe(from, to []any, ordered bool) string {
	if manifest.Equal(from, to) {
		return ""
	}
	changes := Between(from, to).Fields()
	if ordered && len(changes) == 0 {
		changes = manifest.OrderChange(from, to)
	}
	return manifest.Describe(changes)
}
