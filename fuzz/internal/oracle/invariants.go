package oracle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// visit calls found for every value under v, in a fixed order.
func visit(v any, at manifest.Path, found func(at manifest.Path, v any)) {
	if len(at) > 0 {
		found(at, v)
	}
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			visit(v[key], append(slices.Clip(at), manifest.Step{Key: key}), found)
		}
	case []any:
		for i, item := range v {
			visit(item, append(slices.Clip(at), manifest.Step{InList: true, Index: i}), found)
		}
	}
}

// keysOf writes a path without its list indexes.
func keysOf(at manifest.Path) string {
	var keys []string
	for _, step := range at {
		if !step.InList {
			keys = append(keys, step.Key)
		}
	}
	return strings.Join(keys, ".")
}

func quoted(s string) string {
	text, _ := json.Marshal(s) // a string always encodes
	return string(text)
}

// jsonPath selects a place in one of the output's documents.
func jsonPath(doc int, at manifest.Path) string {
	query := fmt.Sprintf("$[%d]", doc)
	for _, step := range at {
		switch {
		case step.InList:
			query += fmt.Sprintf("[%d]", step.Index)
		case isWord(step.Key, "") && !strings.ContainsAny(step.Key, "-0123456789"):
			query += "." + step.Key
		default:
			query += "[" + quoted(step.Key) + "]"
		}
	}
	return query
}

func equals(path string, v any) cases.Assertion {
	return cases.Assertion{Path: path, Equals: *yamlnode.Parse(encode(v)).Content[0]}
}

// absent asserts that a document has nothing at a path. It also asserts the document's kind, so that it
// cannot hold merely because the document is missing.
func absent(doc int, kind any, at manifest.Path) []cases.Assertion {
	return []cases.Assertion{{Path: jsonPath(doc, at), Absent: true}, equals(jsonPath(doc, manifest.Path{{Key: "kind"}}), kind)}
}

// collector gathers violations whose cases make assertions, one for each symptom.
type collector struct {
	input cases.Input
	list  []Violation
}

func (c *collector) add(symptom, detail string, assertions ...cases.Assertion) {
	if !slices.ContainsFunc(c.list, func(v Violation) bool { return v.Symptom == symptom }) {
		c.list = append(c.list, Violation{
			Difference: change.Difference{Symptom: symptom, Detail: detail},
			Case:       &cases.Case{Basis: cases.Observed, Input: c.input, Expect: cases.Expect{Assert: assertions}},
		})
	}
}

func checkLeaks(s *Subject) []Violation {
	if text := s.Response.Output; !strings.Contains(text, "$") && !strings.Contains(text, "config.k") {
		return nil
	}
	found := collector{input: s.Input}
	for i, doc := range s.output() {
		visit(doc, nil, func(at manifest.Path, _ any) {
			key := at[len(at)-1].Key
			what := s.leak(key)
			// A key that the input writes anywhere but in a merge patch may be data.
			isData := s.occurrences(key) > s.occurrencesInPatches(key)
			// So is an annotation's key that a patch writes into another field.
			isData = isData || directive(key) == "" && s.occurrences(key) > 0 && !strings.HasSuffix(keysOf(at[:len(at)-1]), "annotations")
			if what != "" && !isData {
				detail := fmt.Sprintf("%s\n  + %s", manifest.Identify(doc), at)
				found.add(what+" reaches the output", detail, absent(i, manifest.Field(doc, "kind"), at)...)
			}
		})
	}
	// Only what moves a value can carry a key to where it is not removed. The rest of the input gives it the occasion.
	for i, v := range found.list {
		found.list[i].Traits = s.traitsBut(occasions...)
		// Kustomize knows no directive but $patch, so any other leaks for one reason.
		found.list[i].Specific = strings.HasPrefix(v.Symptom, "$") && !strings.HasPrefix(v.Symptom, "$patch")
	}
	return found.list
}

var occasions = []string{"overlay", "components", "rename", "namespace", "generator", "List", "openapi"}

// leak says what a key is if it does not belong in the output, or returns "".
func (t *Tree) leak(key string) string {
	if isInternal(key) && isWord(path.Base(key), "") && (!t.uses("buildMetadata") || strings.HasPrefix(key, "internal.")) {
		return cmp.Or(directive(key), "an internal annotation")
	}
	return directive(key)
}

// occurrences counts how often the input's text holds a key.
func (t *Tree) occurrences(key string) (n int) {
	for _, f := range t.Files {
		n += strings.Count(string(f.Data), key)
	}
	return n
}

// occurrencesInPatches counts how often the strategic merge patches hold a key.
func (t *Tree) occurrencesInPatches(key string) int {
	return strings.Count(string(yamlnode.Format(t.read().mergePatches...)), key)
}

// origin returns the one source that an output document can have come from. Renaming only adds to a
// name, so the source's name is part of the document's.
func (t *Tree) origin(doc any) (found source, ok bool) {
	id := manifest.Identify(doc)
	matches := 0
	for _, s := range t.sources() {
		if from := manifest.Identify(s.doc); from.Group == id.Group && from.Kind == id.Kind && strings.Contains(id.Name, from.Name) {
			found = s
			matches++
		}
	}
	return found, matches == 1
}

// sources returns the objects of the resource files, and the identities of those that generators make.
func (t *Tree) sources() []source {
	all := slices.Clone(t.read().objects)
	for dir, k := range t.read().layers {
		for field, kind := range map[string]string{"configMapGenerator": "ConfigMap", "secretGenerator": "Secret"} {
			for _, args := range yamlnode.Items(k, field) {
				metadata := map[string]any{"name": yamlnode.Text(args, "name"), "namespace": yamlnode.Text(args, "namespace")}
				all = append(all, source{dir: dir, doc: map[string]any{"apiVersion": "v1", "kind": kind, "metadata": metadata}})
			}
		}
	}
	return all
}

// localTraits are the traits that change only the fields that they name, and move no value.
var localTraits = []string{
	"overlay", "components", "List", "rename", "namespace", "generator", "generatorOptions",
	"labels", "annotations", "images", "replicas", "sortOptions", "buildMetadata",
}

// canonical gives equal numbers one spelling: Kubernetes does not tell 1.0 from 1.
func canonical(v any) any {
	return manifest.MapScalars(v, func(scalar any) any {
		if number, ok := scalar.(json.Number); ok {
			return json.Number(strings.TrimSuffix(string(number), ".0"))
		}
		return scalar
	})
}

func isScalar(v any) bool {
	switch v.(type) {
	case map[string]any, []any:
		return false
	}
	return true
}

func checkUntouched(s *Subject) []Violation {
	docs := s.output()
	if len(docs) == 0 || !s.usesOnly(append([]string{"patch", "strategic-merge"}, localTraits...)...) || s.occurrences(localConfig) > 0 {
		return nil
	}
	var names []any
	for _, doc := range docs {
		names = append(names, manifest.Field(doc, "metadata", "name"))
	}
	found := collector{input: s.Input}
	for i, doc := range docs {
		from, ok := s.origin(doc)
		if !ok {
			continue
		}
		written := map[string][]any{}
		visit(from.doc, nil, func(at manifest.Path, v any) {
			if isScalar(v) {
				written[keysOf(at)] = append(written[keysOf(at)], canonical(v))
			}
		})
		visit(doc, nil, func(at manifest.Path, v any) {
			keys := keysOf(at)
			key := keys[strings.LastIndex(keys, ".")+1:]
			if strings.HasSuffix(keys, "image.reference") { // an image volume, which the images field reaches
				key = "image"
			}
			old := written[keys]
			// Where several values share their keys, it is unknown which became which.
			if !isScalar(v) || len(old) != 1 || old[0] == canonical(v) {
				return
			}
			// A value that is a name may be a reference, which follows a rename.
			if slices.Contains(names, v) || strings.Contains(s.read().instructions, key) {
				return
			}
			changed := manifest.Change{Resource: manifest.Identify(doc), Path: at, Kind: manifest.Changed, From: old[0], To: v}
			symptom := change.SymptomAtAnyKey(changed) // nothing mentions the key, so it is not the cause
			found.add(symptom, manifest.Describe([]manifest.Change{changed}), equals(jsonPath(i, at), old[0]))
		})
	}
	return found.list
}
