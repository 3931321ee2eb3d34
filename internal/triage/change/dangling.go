package change

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Dangling is a reference that named a resource of the first rendering, and names none of the second.
type Dangling struct {
	// Resource holds the reference, at Path.
	Resource manifest.ID `json:"resource"`
	Path     string      `json:"path"`
	// Name is what the reference says now, and Target the resource that it named before.
	Name   string      `json:"name"`
	Target manifest.ID `json:"target"`
	// Optional says that a pod starts without the target.
	Optional    bool   `json:"optional,omitempty"`
	Consequence string `json:"consequence"`

	// fromIndex and toIndex are those of the document that holds the reference.
	fromIndex, toIndex int
	was, now           reference
}

// String words the reference without its resource.
func (d Dangling) String() string {
	value := fmt.Sprintf("%q", d.Name)
	if d.Name != d.Target.Name {
		value = fmt.Sprintf("%q → %q", d.Target.Name, d.Name)
	}
	missing := manifest.ID{Kind: d.Target.Kind, Namespace: d.now.target.Namespace, Name: d.Name}
	return fmt.Sprintf("! %s: %s (DANGLING: the output has no %s)", d.Path, value, missing)
}

func consequence(ref reference) string {
	inPod := slices.ContainsFunc(ref.path, func(step manifest.Step) bool {
		return !step.InList && slices.Contains([]string{"containers", "initContainers", "volumes"}, step.Key)
	})
	keys := keysOf(ref.path)
	switch {
	case ref.optional:
		return "pods will start without its content"
	case inPod:
		return "new pods will not start"
	case strings.HasSuffix(keys, "/imagePullSecrets/name"):
		return "images that need it will not be pulled"
	case strings.HasSuffix(keys, "/serviceAccountName"), strings.HasSuffix(keys, "/priorityClassName"):
		return "new pods will be refused"
	case keys == "/roleRef/name", keys == "/subjects/name", keys == "/rules/resourceNames":
		return "the permission will not be granted"
	case strings.HasSuffix(keys, "/scaleTargetRef/name"):
		return "nothing will be scaled"
	case ref.target.Kind == service.Kind:
		return "requests will not reach the Service"
	}
	return "what needs it will not work"
}

// keysOf spells a path without its list elements, and placeOf with their indexes.
func keysOf(path manifest.Path) string {
	return placeOf(slices.DeleteFunc(slices.Clone(path), func(step manifest.Step) bool { return step.InList }))
}

func placeOf(path manifest.Path) string {
	var b strings.Builder
	for _, step := range path {
		if step.InList {
			fmt.Fprintf(&b, "[%d]", step.Index)
		} else {
			b.WriteString("/" + step.Key)
		}
	}
	return b.String()
}

// inField tells a reference from the others of its document, wherever it stands in a list.
func (r reference) inField() string { return r.target.Kind + keysOf(r.path) + "=" + r.target.Name }

// withoutHash is inField for the name without its hash suffix.
func (r reference) withoutHash() string {
	r.target.Name, _ = manifest.SplitHash(r.target.Name)
	return r.inField() + "-"
}

func (r reference) atPlace() string { return r.target.Kind + placeOf(r.path) }

func (r reference) exactly() string { return r.atPlace() + "=" + r.target.Name + "@" }

func directoryOf(docs []any) directory {
	d := directory{}
	for _, doc := range docs {
		d.add(manifest.Identify(doc))
	}
	return d
}

// findDangling looks through two renderings that also hold the shared documents, at the indexes after their own.
func findDangling(from, to, shared []any, renames []*rename) []Dangling {
	partners := map[int]int{}
	for i, j := range manifest.Pair(from, to) {
		if j >= 0 {
			partners[j] = i
		}
	}
	for _, r := range renames {
		partners[r.toIndex] = r.fromIndex
	}
	for i := range shared {
		partners[len(to)+i] = len(from) + i
	}
	from, to = slices.Concat(from, shared), slices.Concat(to, shared)
	before, after := directoryOf(from), directoryOf(to)
	var found []Dangling
	for _, j := range slices.Sorted(maps.Keys(partners)) {
		for _, d := range danglingIn(from[partners[j]], to[j], before, after) {
			d.fromIndex, d.toIndex = partners[j], j
			found = append(found, d)
		}
	}
	return found
}

// danglingIn compares the references in two versions of one resource.
func danglingIn(old, doc any, before, after directory) []Dangling {
	references := referencesIn(doc)
	kept, resolved := map[string]bool{}, map[string]bool{}
	for _, ref := range references {
		kept[ref.inField()], kept[ref.withoutHash()] = true, true
		if _, found := after.find(ref.target); found {
			resolved[ref.atPlace()] = true
		}
	}
	references = slices.DeleteFunc(references, func(ref reference) bool { return resolved[ref.atPlace()] })
	if len(references) == 0 {
		return nil
	}
	// A reference is the one that had its name or, if that one is gone, its name but for the hash, or its place.
	earlier := map[string]reference{}
	for _, ref := range referencesIn(old) {
		earlier[ref.inField()] = ref
		earlier[ref.exactly()] = ref
		if kept[ref.inField()] || manifest.Identify(doc).Name == "" {
			continue
		}
		earlier[ref.withoutHash()] = ref
		if !kept[ref.withoutHash()] {
			earlier[ref.atPlace()] = ref
		}
	}
	var found []Dangling
	for _, ref := range references {
		keys := []string{ref.exactly(), ref.inField(), ref.withoutHash(), ref.atPlace()}
		i := slices.IndexFunc(keys, func(key string) bool { return earlier[key].path != nil })
		if i < 0 {
			continue
		}
		was := earlier[keys[i]]
		if target, named := before.find(was.target); named {
			found = append(found, Dangling{Target: target, Optional: ref.optional, Consequence: consequence(ref), was: was, now: ref})
		}
	}
	return found
}

// edition is the documents of one rendering, before and after the edits that ignore or mask fields.
type edition struct {
	docs, edited []any
	// survivors indexes the references of an edited document by what they were before.
	survivors map[int]map[string]reference
}

// asEdited words the references as the edited documents have them, so that a masked name stays masked.
// One whose own field is ignored is dropped.
func asEdited(found []Dangling, from, to *edition) []Dangling {
	var shown []Dangling
	for _, d := range found {
		now, survives := to.find(d.toIndex, d.now)
		if !survives {
			continue
		}
		was, _ := from.find(d.fromIndex, d.was)
		d.Resource = shownID(manifest.Identify(from.docs[d.fromIndex]), from.edited[d.fromIndex])
		d.Path, d.Name, d.Target.Name = now.path.String(), now.target.Name, cmp.Or(was.target.Name, now.target.Name)
		shown = append(shown, d)
	}
	return shown
}

// find returns what the edits made of a reference in the document at an index.
func (e *edition) find(index int, ref reference) (reference, bool) {
	if e.survivors == nil {
		e.survivors = map[int]map[string]reference{}
	}
	if e.survivors[index] == nil {
		e.survivors[index] = survivors(e.docs[index], e.edited[index])
	}
	if edited, found := e.survivors[index][ref.exactly()]; found {
		return edited, true
	}
	edited, found := e.survivors[index][ref.inField()] // an element before it in its list is ignored
	return edited, found
}

func survivors(doc, edited any) map[string]reference {
	original, names := map[string]string{}, map[string]bool{}
	for _, ref := range referencesIn(doc) {
		original[ref.atPlace()], names[ref.target.Name] = ref.target.Name, true
	}
	left := map[string]reference{}
	for _, ref := range referencesIn(edited) {
		unmasked := ref
		if !names[ref.target.Name] {
			unmasked.target.Name = original[ref.atPlace()]
		}
		left[unmasked.inField()], left[unmasked.exactly()] = ref, ref
	}
	return left
}
