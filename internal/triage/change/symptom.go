package change

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// Difference is one way in which a build departs from another.
type Difference struct {
	// Symptom words it without any name or value, as in "a string becomes a number".
	Symptom string
	// Detail words it for the input at hand.
	Detail string
	// Failure is set if the difference is that a build fails.
	Failure failure.Failure
}

// Symptoms gives each symptom once. It leaves out what only follows from another change: a reference
// to a new name, and the hash of content that has changed.
func (s Set) Symptoms() []Difference {
	fields, _ := s.withoutReferences()
	byResource := groupByResource(fields)
	s.renames = slices.DeleteFunc(slices.Clone(s.renames), func(r *rename) bool {
		return r.cause().Key == changedHash.Key && len(byResource[r.shownFrom]) > 0
	})
	return Classify(s.withRenames(fields))
}

// Classify gives each symptom among changes once, in the order of the symptoms.
func Classify(changes []manifest.Change) []Difference {
	bySymptom := map[string][]manifest.Change{}
	for _, c := range changes {
		words := Symptom(c)
		bySymptom[words] = append(bySymptom[words], c)
	}
	var differences []Difference
	for _, symptom := range slices.Sorted(maps.Keys(bySymptom)) {
		differences = append(differences, Difference{Symptom: symptom, Detail: manifest.Describe(bySymptom[symptom])})
	}
	return differences
}

// Symptom words a change without its names and values. It names the place only if kustomize has code
// of its own for that part of an object.
func Symptom(c manifest.Change) string {
	return symptom(c, cmp.Or(section(c.Path), specialKey(c.Path)))
}

// SymptomAtAnyKey is Symptom for a change that has nothing to do with the name of its key.
func SymptomAtAnyKey(c manifest.Change) string { return symptom(c, section(c.Path)) }

func section(path manifest.Path) string {
	if len(path) > 1 && path[0].Key == "metadata" && (path[1].Key == "annotations" || path[1].Key == "labels") {
		return " in " + path[1].Key
	}
	return ""
}

func specialKey(path manifest.Path) string {
	if last := len(path) - 1; last >= 0 && (path[last].Key == "namespace" || path[last].Key == "image") {
		return " at " + path[last].Key
	}
	return ""
}

var date = regexp.MustCompile(`^\d{4}-\d\d?-\d\d?\b|^\d{4}-\d\d-\d\dT`)

func symptom(c manifest.Change, where string) string {
	from, to := contentOf(c.From), contentOf(c.To)
	oldText, newText := manifest.Text(c.From), manifest.Text(c.To)
	isName := c.Path.String() == "metadata.name"
	switch {
	case len(c.Path) == 0:
		return "an object is " + string(c.Kind)
	case c.Kind == manifest.Reordered:
		return "a list is reordered"
	case c.Kind == manifest.Added:
		return entry(c.Path, to) + " is added" + where
	case c.Kind == manifest.Removed:
		return entry(c.Path, from) + " is removed" + where
	case from != to:
		return from + " becomes " + to + where
	case isName && isHashed(oldText) != isHashed(newText):
		return "a name's hash comes or goes"
	case isName:
		return "an object is renamed"
	case slices.Equal(strings.Fields(oldText), strings.Fields(newText)):
		return "white space in a string changes"
	case date.MatchString(oldText) && date.MatchString(newText):
		return "a date is respelled"
	}
	return from + " changes" + where
}

func isHashed(name string) bool {
	_, hash := manifest.SplitHash(name)
	return hash != ""
}

const emptyValue = "an empty value"

// contentOf is typeOf, but takes an empty list and an empty mapping for one thing.
func contentOf(v any) string {
	if manifest.Equal(v, []any{}) || manifest.Equal(v, map[string]any{}) {
		return emptyValue
	}
	return typeOf(v)
}

// entry words what was added or removed. Its type matters only if it holds nothing.
func entry(path manifest.Path, content string) string {
	switch {
	case content == typeOf(nil):
		return content
	case path[len(path)-1].InList:
		return "a list element"
	case content == emptyValue:
		return content
	}
	return "a field"
}
