package change

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Cause is one kind of change, and where a rendering shows it. The same kind in many resources and
// directories reads as one.
type Cause struct {
	// Key is equal for the same kind of change in any rendering.
	Key   string
	Title string
	// LostHash marks a generated name, or a reference to one, without its hash suffix.
	LostHash bool
	// Dangling marks references that no longer name a resource of the output.
	Dangling bool
	// Unnamed marks a change that is known only by its place. Several may have one reason.
	Unnamed bool
	Lines   []Line
}

// Line is one change to a resource, in words.
type Line struct {
	Resource manifest.ID
	Text     string
	// Change is set if the line is about a field or a whole resource, and Dangling if that is what it says.
	Change   *manifest.Change
	Dangling *Dangling
}

// DescribeCauses words the changes of some causes under a heading for each resource.
func DescribeCauses(causes ...Cause) string {
	var order []manifest.ID
	texts := map[manifest.ID][]string{}
	for _, cause := range causes {
		for _, line := range cause.Lines {
			if texts[line.Resource] == nil {
				order = append(order, line.Resource)
			}
			texts[line.Resource] = append(texts[line.Resource], line.Text)
		}
	}
	sections := make([]string, len(order))
	for i, id := range order {
		sections[i] = id.String() + "\n  " + strings.Join(texts[id], "\n  ")
	}
	return strings.Join(sections, "\n")
}

// DanglingIn lists the dangling references among some causes.
func DanglingIn(causes ...Cause) []Dangling {
	var found []Dangling
	for _, cause := range causes {
		for _, line := range cause.Lines {
			if line.Dangling != nil {
				found = append(found, *line.Dangling)
			}
		}
	}
	return found
}

// Causes sorts the changes by kind, dangling references first. A reference that only follows a rename is
// counted with the rename.
func (s Set) Causes() []Cause {
	var causes []Cause
	places := map[string]int{}
	add := func(cause Cause, line Line) {
		if _, listed := places[cause.Key]; !listed {
			places[cause.Key] = len(causes)
			causes = append(causes, cause)
		}
		listed := &causes[places[cause.Key]]
		listed.Lines = append(listed.Lines, line)
	}
	type value struct {
		resource        manifest.ID
		place, from, to string
	}
	told := map[value]bool{}
	for _, d := range s.dangling {
		add(d.cause(), Line{Resource: d.Resource, Text: d.String(), Dangling: &d})
		told[value{d.Resource, placeOf(d.was.path), d.Target.Name, d.Name}] = true
	}
	fields, references := s.withoutReferences()
	byResource := groupByResource(fields)
	for _, r := range s.renames {
		cause := r.cause()
		// A hash follows its content, so it belongs with whatever changed that.
		if content := byResource[r.shownFrom]; len(content) > 0 && cause.Key == changedHash.Key {
			cause = classify(content[0])
		}
		if r.shown() {
			add(cause, Line{Resource: r.shownFrom, Text: r.describe(references[r])})
		}
	}
	for _, field := range fields {
		if len(told) == 0 || !told[value{field.Resource, placeOf(field.Path), manifest.Text(field.From), manifest.Text(field.To)}] {
			add(classify(field), Line{Resource: field.Resource, Text: field.String(), Change: &field})
		}
	}
	return causes
}

// cause tells a reference that changed from one that was left behind, since they have different reasons.
func (d Dangling) cause() Cause {
	stem, hash := manifest.SplitHash(d.was.target.Name)
	cause := Cause{Dangling: true, Title: "A reference dangles: the resource that it names is gone, renamed or moved"}
	switch {
	case hash != "" && d.now.target.Name == stem:
		cause.Title, cause.LostHash = "A reference dangles: it loses the hash suffix of a generated name", true
	case d.now.target != d.was.target:
		cause.Title = "A reference dangles: it changes to a resource that is not in the output"
	}
	cause.Key = cause.Title
	return cause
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

func (r *rename) describe(references int) string {
	var parts []string
	if r.from.Name != r.to.Name {
		parts = append(parts, fmt.Sprintf("metadata.name: %q → %q", r.shownFrom.Name, r.shownTo.Name))
	}
	if r.from.Namespace != r.to.Namespace {
		parts = append(parts, fmt.Sprintf("metadata.namespace: %q → %q", r.shownFrom.Namespace, r.shownTo.Namespace))
	}
	line := "~ " + strings.Join(parts, ", ")
	if references > 0 {
		line += ", followed by " + text.Count(references, "reference")
	}
	if r.cause().LostHash {
		line += " (HASH SUFFIX LOST)"
	}
	return line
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
	case c.From == nil && c.To == "null":
		return known(`A null becomes the string "null"`)
	case c.From == "null" && c.To == nil:
		return known(`The string "null" becomes a null, or is dropped`)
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
	for _, field := range fields {
		if !onlyNulls(field) {
			return false
		}
	}
	return v == nil || len(fields) > 0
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
