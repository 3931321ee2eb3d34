// Package change says what differs between two renderings, or between two builds.
//
// Between pairs the resources, renamed ones too, and finds the fields that differ. Commands differ only
// in how they view that: field by field (Fields), grouped by cause across a repository (Causes), or in
// words that survive the reduction of an input (Symptoms).
package change

import (
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Set is the changes from one rendering to another.
type Set struct {
	renames []*rename
	// fields are all other changes. Those of a renamed resource go by its old identity.
	fields []manifest.Change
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

// BetweenEdited is Between after edits that ignore or mask fields. Resources are paired as they were
// before the edits, so that no ignore rule can hide a lost hash suffix.
func BetweenEdited(from, to []any, edits ...Edit) (Set, error) {
	renames := pair(from, to)
	for _, edit := range edits {
		var err error
		if from, to, err = edit(from, to); err != nil {
			return Set{}, err
		}
	}
	return compare(from, to, renames), nil
}

func compare(from, to []any, renames []*rename) Set {
	to = slices.Clone(to)
	for _, r := range renames {
		before, after := from[r.fromIndex], to[r.toIndex]
		r.changes = manifest.DiffValues(manifest.Identify(before), namesOf(before), namesOf(after))
		to[r.toIndex] = namedLike(after, before)
	}
	return Set{renames: renames, fields: manifest.Diff(from, to)}
}

// Fields lists every change. It is empty only if both renderings hold the same documents.
func (s Set) Fields() []manifest.Change { return s.withRenames(s.fields) }

// withRenames puts the renamed resources first, each with its new name and then its other changes.
func (s Set) withRenames(fields []manifest.Change) []manifest.Change {
	byResource := groupByResource(fields)
	var changes []manifest.Change
	for _, r := range s.renames {
		changes = append(append(changes, r.changes...), byResource[r.from]...)
		delete(byResource, r.from)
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

// Parse returns the documents of two renderings.
func Parse(from, to string) (fromDocs, toDocs []any, err error) {
	if fromDocs, err = manifest.Parse("the first rendering", []byte(from)); err != nil {
		return nil, nil, err
	}
	toDocs, err = manifest.Parse("the second rendering", []byte(to))
	return fromDocs, toDocs, err
}

// ParseDiffering is Parse without the documents that both renderings hold letter for letter. One
// changed field then costs little, however large the rendering.
func ParseDiffering(from, to string) (fromDocs, toDocs []any, err error) {
	return Parse(without(from, to), without(to, from))
}

const separator = "\n---\n"

func documents(stream string) []string {
	return strings.Split(strings.TrimSuffix(stream, "\n")+separator, separator)
}

// without returns the documents of a stream that another lacks.
func without(stream, other string) string {
	shared := map[string]int{}
	for _, doc := range documents(other) {
		shared[doc]++
	}
	own := slices.DeleteFunc(documents(stream), func(doc string) bool {
		shared[doc]--
		return shared[doc] >= 0
	})
	// Each document gets back the line break that the separator took: a block scalar may end with it.
	return strings.Join(own, separator) + "\n"
}
