package ignore

import (
	"maps"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// fieldSet is a node of a managedFields entry's fieldsV1. Its keys are f:NAME for a field, k:JSON for
// the list element with those key fields, and "." for the node itself.
type fieldSet = map[string]any

// removeManaged drops, from both sides, the fields that differ and that a trusted manager owns.
func removeManaged(expressions []*expression, p versions) {
	entries, _ := manifest.Field(p.live, "metadata", "managedFields").([]any)
	for _, e := range expressions {
		if e.usage.Language == managers && p.desired != nil && p.live != nil && e.covers(manifest.Identify(p.live)) {
			e.removeOwned(entries, p.desired, p.live)
		}
	}
}

func (e *expression) removeOwned(entries []any, desired, live any) {
	if len(entries) == 0 {
		e.hint("the second side has no managedFields; use kubectl get --show-managed-fields")
	}
	var everyone []any
	for _, entry := range entries {
		everyone = append(everyone, manifest.Field(entry, "fieldsV1"))
	}
	for i, entry := range entries {
		if owned, ok := everyone[i].(fieldSet); ok && manifest.Text(entry, "manager") == e.usage.Expression {
			e.matched(removeConflicts(owned, everyone, desired, live))
		}
	}
}

// removeConflicts walks what one manager owns. everyone holds each manager's node at the same place.
func removeConflicts(owned fieldSet, everyone []any, desired, live any) (removed int) {
	for _, step := range slices.Sorted(maps.Keys(owned)) {
		d, inDesired := follow(desired, step)
		l, inLive := follow(live, step)
		if !inDesired || !inLive || manifest.Equal(d, l) {
			continue
		}
		var below []any
		for _, node := range everyone {
			below = append(below, manifest.Field(node, step))
		}
		if name, isField := strings.CutPrefix(step, "f:"); isField && isAtomic(l, below) {
			delete(desired.(map[string]any), name)
			delete(live.(map[string]any), name)
			removed += 2
		} else if children, ok := owned[step].(fieldSet); ok {
			removed += removeConflicts(children, below, d, l)
		}
	}
	return removed
}

// isAtomic reports whether a value is owned as a whole. The API server knows from the schema. Here it
// shows in a value that has content, of which no manager owns a part.
func isAtomic(value any, owners []any) bool {
	if fields, isMap := value.(map[string]any); isMap && len(fields) == 0 {
		return false
	}
	return !slices.ContainsFunc(owners, func(node any) bool {
		children, _ := node.(fieldSet)
		return len(children) > 0
	})
}

// follow takes one step of a fieldSet into a value.
func follow(v any, step string) (child any, found bool) {
	if name, isField := strings.CutPrefix(step, "f:"); isField {
		fields, _ := v.(map[string]any)
		child, found = fields[name]
		return child, found
	}
	encoded, isElement := strings.CutPrefix(step, "k:")
	parsed, err := manifest.Parse(step, []byte(encoded))
	if !isElement || err != nil || len(parsed) != 1 {
		return nil, false
	}
	keys, _ := parsed[0].(map[string]any)
	list, _ := v.([]any)
	i := slices.IndexFunc(list, func(element any) bool { return hasKeys(element, keys) })
	if i < 0 {
		return nil, false
	}
	return list[i], true
}

func hasKeys(element any, keys map[string]any) bool {
	for name, want := range keys {
		got := manifest.Field(element, name)
		if got == nil && name == "protocol" {
			got = "TCP" // the one key of a built-in list that has a default
		}
		if !manifest.Equal(got, want) {
			return false
		}
	}
	return len(keys) > 0
}
