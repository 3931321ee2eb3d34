package compare

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// A change to cpu in a Pod and one to a key of a ConfigMap have one cause if their inputs say the same of
// those keys: say, that valuesInline holds a null for it. This file finds what an input says.

// clue is one thing that an input says of a changed key.
type clue struct {
	// field is the kustomization's, as in "helmCharts.valuesInline", or "" for any other file or a patch.
	field string
	holds holding
}

type holding int

const (
	aNull holding = iota
	anEmptyValue
	theOldValue
	theNewValue
)

// telling is false for what is true of nearly any change: that its value stands in some file.
func (c clue) telling() bool { return c.field != "" || c.holds == aNull || c.holds == anEmptyValue }

// entry is a key's value in an input.
type entry struct {
	field string
	value any
}

// evidence is the entries of an input by key, and the keys that hold each value.
type evidence struct {
	entries map[string][]entry
	keys    map[string]map[string]bool
}

// maxEvidence passes over bundles of CRDs, which cost much to parse and explain little.
const maxEvidence = 256 << 10

func evidenceOf(input cases.Input) evidence {
	e := evidence{entries: map[string][]entry{}, keys: map[string]map[string]bool{}}
	for name, file := range input.Files {
		if len(file.Data) > maxEvidence {
			continue
		}
		docs, _ := manifest.Parse(name, file.Data) // a template, say, gives no evidence
		for _, doc := range docs {
			e.add(doc, nil, slices.Contains(kustomization.FileNames, path.Base(name)))
		}
	}
	return e
}

func (e evidence) add(v any, keys []string, inKustomization bool) {
	if patch, isText := v.(string); isText && inKustomization && len(keys) > 0 && strings.HasPrefix(keys[0], "patches") {
		docs, _ := manifest.Parse("patch", []byte(patch))
		e.add(docs, nil, false)
		return
	}
	inner := children(v)
	for _, c := range inner {
		if c.key == "" {
			e.add(c.value, keys, inKustomization)
		} else {
			e.add(c.value, append(keys, c.key), inKustomization)
		}
	}
	if len(inner) > 0 || len(keys) == 0 {
		return
	}
	last := len(keys) - 1
	found, written := entry{value: v}, manifest.Text(v)
	if inKustomization {
		found.field = strings.Join(keys[:min(2, max(1, last))], ".")
	}
	e.entries[keys[last]] = append(e.entries[keys[last]], found)
	if e.keys[written] == nil {
		e.keys[written] = map[string]bool{}
	}
	e.keys[written][keys[last]] = true
}

// child is a mapping's entry or, with no key, a list's element.
type child struct {
	key   string
	value any
}

func children(v any) []child {
	var found []child
	fields, _ := v.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		found = append(found, child{key, fields[key]})
	}
	list, _ := v.([]any)
	for _, item := range list {
		found = append(found, child{value: item})
	}
	return found
}

// trail is a kind of change, and the clues to one of its keys.
type trail struct {
	symptom string
	clues   map[clue]bool
}

// maxTrails is enough to tell the cause of a change that many resources show.
const maxTrails = 300

// trails follows each scalar that some causes change, add or remove.
func (e evidence) trails(causes []change.Cause) []trail {
	var found []trail
	for _, cause := range causes {
		for _, line := range cause.Lines {
			if c := line.Change; c != nil && len(c.Path) > 0 && c.Kind != manifest.Reordered {
				found = e.follow(found, change.SymptomAtAnyKey(*c), lastKey(c.Path), c.From, c.To)
			}
		}
	}
	return found
}

// follow appends the trails of the scalars in a changed value.
func (e evidence) follow(found []trail, symptom, key string, from, to any) []trail {
	if len(found) >= maxTrails {
		return found
	}
	if before, after := embedded(from), embedded(to); before != nil && after != nil {
		for _, c := range manifest.DiffValues(manifest.ID{}, before, after) {
			found = e.follow(found, change.SymptomAtAnyKey(c), lastKey(c.Path), c.From, c.To)
		}
		return found
	}
	gone, come := children(from), children(to)
	for _, c := range gone {
		found = e.follow(found, symptom, cmp.Or(c.key, key), c.value, nil)
	}
	for _, c := range come {
		found = e.follow(found, symptom, cmp.Or(c.key, key), nil, c.value)
	}
	if len(gone)+len(come) > 0 {
		return found
	}
	for _, source := range slices.Concat([]string{key}, e.keysHolding(from), e.keysHolding(to)) {
		found = append(found, trail{symptom: symptom, clues: e.clues(source, from, to)})
	}
	if was, is, inPart := changedPart(manifest.Text(from), manifest.Text(to)); inPart {
		found = e.follow(found, symptom, "", was, is)
	}
	return found
}

// piece is a part of an address or a sentence, or what stands between two.
var piece = regexp.MustCompile(`[\w-]+|[^\w-]`)

// changedPart leaves out the pieces that two strings start and end with, if there are any: of
// db.default.svc and db.team.svc there remain default and team.
func changedPart(from, to string) (was, is string, inPart bool) {
	x, y := piece.FindAllString(from, -1), piece.FindAllString(to, -1)
	all := len(x)
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return strings.Join(x, ""), strings.Join(y, ""), len(x) < all
}

// embedded returns the mapping that a string spells in JSON or YAML, or nil.
func embedded(v any) map[string]any {
	docs, _ := manifest.Parse("a value", []byte(manifest.Text(v)))
	if len(docs) != 1 {
		return nil
	}
	fields, _ := docs[0].(map[string]any)
	return fields
}

// maxSources keeps out a value such as "true", which stands under too many keys to say where it came from.
const maxSources = 3

// keysHolding returns the keys from which a template or a transformer may have copied a value.
func (e evidence) keysHolding(v any) []string {
	if written := manifest.Text(v); written != "" && len(e.keys[written]) <= maxSources {
		return slices.Sorted(maps.Keys(e.keys[written]))
	}
	return nil
}

func lastKey(path manifest.Path) string {
	for _, step := range slices.Backward(path) {
		if !step.InList {
			return step.Key
		}
	}
	return ""
}

func (e evidence) clues(key string, from, to any) map[clue]bool {
	clues := map[clue]bool{}
	for _, found := range e.entries[key] {
		written := manifest.Text(found.value)
		switch {
		case found.value == nil:
			clues[clue{found.field, aNull}] = true
		case written == "":
			clues[clue{found.field, anEmptyValue}] = true
		case written == manifest.Text(from):
			clues[clue{found.field, theOldValue}] = true
		case written == manifest.Text(to):
			clues[clue{found.field, theNewValue}] = true
		}
	}
	return clues
}

func (t trail) telling() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(t.clues)), clue.telling)
}

// explains reports whether a user's trail has every clue of a case's. One clue is too little unless
// the kind of change is the same too.
func (t trail) explains(user trail) bool {
	for c := range t.clues {
		if !user.clues[c] {
			return false
		}
	}
	return t.symptom == user.symptom || len(t.clues) > 1
}
