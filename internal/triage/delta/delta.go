// Package delta sorts the differences between two renderings by what kind of change each is, so that
// the same kind in many resources and directories reads as one.
package delta

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
)

// Cause is one kind of change, and where a rendering shows it.
type Cause struct {
	// Key is equal for the same kind of change in any rendering.
	Key   string
	Title string
	// LostHash marks a generated name, or a reference to one, without its hash suffix.
	LostHash bool
	// Unnamed marks a change that is known only by its place. Several may have one reason.
	Unnamed bool
	Lines   []Line
}

// Line is one change to a resource, in words.
type Line struct {
	Resource manifest.ID
	Text     string
}

// Describe words the changes of some causes under a heading for each resource.
func Describe(causes ...Cause) string {
	var order []manifest.ID
	texts := map[manifest.ID]string{}
	for _, cause := range causes {
		for _, line := range cause.Lines {
			if texts[line.Resource] == "" {
				order = append(order, line.Resource)
			}
			texts[line.Resource] += "\n  " + line.Text
		}
	}
	sections := make([]string, len(order))
	for i, id := range order {
		sections[i] = id.String() + texts[id]
	}
	return secrets.Blank(strings.Join(sections, "\n"))
}

// Parse returns the documents of two renderings, but for those that both hold letter for letter.
// One changed field then costs little, however large the rendering.
func Parse(from, to string) (fromDocs, toDocs []any, err error) {
	const separator = "\n---\n"
	rest := func(name, own, other string) ([]any, error) {
		shared := map[string]int{}
		for doc := range strings.SplitSeq(other+separator[1:], separator) {
			shared[doc]++
		}
		docs := slices.DeleteFunc(strings.Split(own+separator[1:], separator), func(doc string) bool {
			shared[doc]--
			return shared[doc] >= 0
		})
		// Each document gets back the line break that the separator took: a block scalar may end with it.
		return manifest.Parse(name, []byte(strings.Join(docs, separator)+"\n"))
	}
	if fromDocs, err = rest("the first rendering", terminated(from), terminated(to)); err == nil {
		toDocs, err = rest("the second rendering", terminated(to), terminated(from))
	}
	return fromDocs, toDocs, err
}

func terminated(stream string) string { return strings.TrimSuffix(stream, "\n") + "\n" }

// Between returns what changed, after the rules have removed what is to be ignored and mask, if it
// is not nil, has hidden what is not to be shown. No rule hides a lost hash suffix.
func Between(from, to []any, rules *ignore.Set, mask func([]any) []any) ([]Cause, error) {
	renames := pair(from, to)
	slices.SortFunc(renames, func(a, b *rename) int { return cmp.Compare(a.i, b.i) })
	from, to, err := rules.Apply(from, to)
	if err != nil {
		return nil, err
	}
	both := slices.Concat(from, to)
	if mask != nil {
		both = mask(both)
	}
	from, to = both[:len(from)], both[len(from):]
	shown := slices.DeleteFunc(slices.Clone(renames), func(r *rename) bool {
		return manifest.Identify(from[r.i]) == manifest.Identify(to[r.j]) && !r.cause().LostHash
	})
	for _, r := range renames {
		to[r.j] = named(to[r.j], manifest.Identify(from[r.i]))
	}
	changes := slices.DeleteFunc(manifest.Diff(from, to), func(c manifest.Change) bool { return follows(c, renames) })

	var causes []Cause
	add := func(cause Cause, line Line) {
		i := slices.IndexFunc(causes, func(c Cause) bool { return c.Key == cause.Key })
		if i < 0 {
			i, causes = len(causes), append(causes, cause)
		}
		causes[i].Lines = append(causes[i].Lines, line)
	}
	for _, r := range shown {
		cause := r.cause()
		// A hash follows its content, so it belongs with whatever changed that.
		if i := slices.IndexFunc(changes, func(c manifest.Change) bool { return c.Resource == r.from }); i >= 0 && cause.Key == changedHash.Key {
			cause = classify(changes[i])
		}
		add(cause, Line{r.from, r.String()})
	}
	for _, change := range changes {
		add(classify(change), Line{change.Resource, change.String()})
	}
	return causes, nil
}

func classify(c manifest.Change) Cause {
	known := func(title string) Cause { return Cause{Key: title, Title: title} }
	from, _ := c.From.(string)
	stem, hash := manifest.SplitHash(from)
	switch {
	case len(c.Path) == 0:
		title := "A resource of kind " + cmp.Or(c.Resource.Kind, "unknown") + " is " + string(c.Kind)
		return Cause{Key: title, Title: title, Unnamed: true}
	case c.Kind == manifest.Added && onlyNulls(c.To):
		return known("A null that was dropped now stays in the output")
	case c.Kind == manifest.Removed && onlyNulls(c.From):
		return known("A null that stayed in the output is now dropped")
	case c.Kind == manifest.Changed && typeOf(c.From) != typeOf(c.To):
		return known("A value changes from " + typeOf(c.From) + " to " + typeOf(c.To))
	case hash != "" && c.To == any(stem):
		return Cause{Key: "lost hash in reference", Title: "A reference to a generated name loses its hash suffix", LostHash: true}
	}
	title := place(c.Path) + " is " + string(c.Kind)
	return Cause{Key: title, Title: title, Unnamed: true}
}

// place spells a path without what tells one resource's elements and entries from another's.
func place(path manifest.Path) string {
	path = slices.Clone(path)
	for i, step := range path {
		if step.InList {
			path[i] = manifest.Step{InList: true}
		} else if i > 0 && slices.Contains([]string{"data", "binaryData", "stringData", "labels", "matchLabels"}, path[i-1].Key) {
			path[i].Key = "*"
		}
	}
	return strings.NewReplacer("[0]", "[]", `["*"]`, ".*").Replace(path.String())
}

// onlyNulls also holds for a mapping that is there only to hold nulls.
func onlyNulls(v any) bool {
	fields, _ := v.(map[string]any)
	return v == nil || len(fields) > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(fields)), func(field any) bool { return !onlyNulls(field) })
}

func typeOf(v any) string {
	switch v.(type) {
	case string:
		return "a string"
	case json.Number:
		return "a number"
	case bool:
		return "a boolean"
	case []any:
		return "a list"
	case map[string]any:
		return "a mapping"
	}
	return "null"
}
