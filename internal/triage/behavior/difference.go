package behavior

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Difference is one way in which a build departs from another.
type Difference struct {
	// Symptom words it without any name or value, as in "a string becomes a number".
	Symptom string
	// Detail words it for the input at hand.
	Detail string
}

var (
	site     = regexp.MustCompile(` \(in (\S+?)(\.func\d.*)?\)$`)
	addition = regexp.MustCompile(`(?s): .*`)
)

// Failure words how a build failed, so that it is equal for all inputs that fail in one way.
func Failure(r engines.Response) string {
	message, place := r.Error, ""
	if at := site.FindStringSubmatchIndex(message); at != nil {
		message, place = message[:at[0]], " in "+message[at[2]:at[3]]
	}
	switch {
	case RanAway(r):
		return "does not end" + place
	case r.Status != engines.Crashed:
		return "fails: " + Shape(message)
	case place != "": // one site has many messages
		return "panics" + place
	}
	return "exits: " + addition.ReplaceAllString(Shape(strings.TrimPrefix(message, "fatal: ")), "")
}

// Differences lists how the build got departs from the build want, each symptom once. Two failures do
// not differ, and neither does the order of documents.
func Differences(want, got engines.Response) []Difference {
	switch {
	case want.Status != engines.OK && got.Status != engines.OK, want.Status == got.Status && want.Output == got.Output:
		return nil
	case got.Status != engines.OK:
		return []Difference{{Failure(got), "the build fails: " + got.Error}}
	case want.Status != engines.OK:
		return []Difference{{"no longer " + Failure(want), "the build succeeds, where it failed with: " + want.Error}}
	}
	from, fromErr := manifest.Parse("output", []byte(want.Output))
	to, toErr := manifest.Parse("output", []byte(got.Output))
	if fromErr != nil || toErr != nil {
		return []Difference{{"output that is not YAML changes", manifest.LineDiff(want.Output, got.Output)}}
	}
	return Classify(Changes(from, to))
}

// Classify gives each symptom among changes once, in the order of the symptoms.
func Classify(changes []manifest.Change) []Difference {
	bySymptom := map[string][]manifest.Change{}
	for _, change := range changes {
		bySymptom[Symptom(change)] = append(bySymptom[Symptom(change)], change)
	}
	var differences []Difference
	for symptom, alike := range bySymptom {
		differences = append(differences, Difference{symptom, manifest.Describe(alike)})
	}
	slices.SortFunc(differences, func(a, b Difference) int { return strings.Compare(a.Symptom, b.Symptom) })
	return differences
}

var (
	hashSuffix = regexp.MustCompile(`-[245-9bcdfghkmt]{10}$`)
	date       = regexp.MustCompile(`^\d{4}-\d\d?-\d\d?\b|^\d{4}-\d\d-\d\dT`)
)

// Changes is manifest.Diff with renamed objects paired, and without the changes that only follow from
// a new name: the references to it, and the hash of content that has changed.
func Changes(from, to []any) []manifest.Change {
	changes := manifest.Diff(from, to)
	var causes []manifest.Change
	renamed := map[string]string{}
	for _, gone := range slices.Clone(changes) {
		i := slices.IndexFunc(changes, func(c manifest.Change) bool {
			return len(c.Path) == 0 && c.Kind == manifest.Added && c.Resource.Kind == gone.Resource.Kind
		})
		if len(gone.Path) > 0 || gone.Kind != manifest.Removed || i < 0 {
			continue
		}
		came := changes[i]
		changes = slices.DeleteFunc(changes, func(c manifest.Change) bool {
			return len(c.Path) == 0 && (c.Resource == gone.Resource || c.Resource == came.Resource)
		})
		renamed[gone.Resource.Name] = came.Resource.Name
		inner := manifest.DiffValues(gone.Resource, gone.From, came.To)
		if len(inner) > 1 && hashSuffix.MatchString(gone.Resource.Name) && hashSuffix.MatchString(came.Resource.Name) {
			inner = slices.DeleteFunc(inner, isName)
		}
		causes = append(causes, inner...)
	}
	return slices.DeleteFunc(append(causes, changes...), func(c manifest.Change) bool {
		old, _ := c.From.(string)
		now, wasRenamed := renamed[old]
		return wasRenamed && c.To == now && !isName(c)
	})
}

func isName(c manifest.Change) bool { return c.Path.String() == "metadata.name" }

// Symptom words a change without its names and values.
func Symptom(c manifest.Change) string {
	from, to := typeOf(c.From), typeOf(c.To)
	switch {
	case len(c.Path) == 0:
		return "an object is " + string(c.Kind)
	case isName(c) && from == to:
		if hashSuffix.MatchString(manifest.Text(c.From)) != hashSuffix.MatchString(manifest.Text(c.To)) {
			return "a name's hash comes or goes"
		}
		return "an object is renamed"
	case c.Kind == manifest.Reordered:
		return "a list is reordered"
	case from == to && c.Kind == manifest.Changed && slices.Equal(strings.Fields(manifest.Text(c.From)), strings.Fields(manifest.Text(c.To))):
		return "white space in a string changes"
	case from == to && date.MatchString(manifest.Text(c.From)) && date.MatchString(manifest.Text(c.To)):
		return "a date is respelled"
	case c.Kind == manifest.Changed && from == to:
		return from + " changes" + zone(c.Path)
	case c.Kind == manifest.Changed:
		return from + " becomes " + to + zone(c.Path)
	}
	what := from
	if c.Kind == manifest.Added {
		what = to
	}
	switch {
	case c.Path[len(c.Path)-1].InList && what != "null":
		what = "a list element"
	case what != "null" && what != "an empty value":
		what = "a field"
	}
	return what + " is " + string(c.Kind) + zone(c.Path)
}

// zone names the parts of an object that kustomize has code of its own for.
func zone(path manifest.Path) string {
	switch last := path[len(path)-1].Key; {
	case strings.HasPrefix(path.String(), "metadata.annotations"):
		return " in annotations"
	case strings.HasPrefix(path.String(), "metadata.labels"):
		return " in labels"
	case last == "namespace" || last == "image":
		return " at " + last
	}
	return ""
}

func typeOf(v any) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case string:
		return "a string"
	case bool:
		return "a boolean"
	case json.Number:
		return "a number"
	case []any:
		if len(v) > 0 {
			return "a list"
		}
	case map[string]any:
		if len(v) > 0 {
			return "a mapping"
		}
	}
	return "an empty value"
}
