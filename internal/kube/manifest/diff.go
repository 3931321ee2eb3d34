package manifest

import (
	"maps"
	"slices"
)

// Diff lists what changed from one stream of documents to another. Resources are paired (see Pair),
// so their order does not count; see OrderChange. Nothing else but key order and formatting is
// overlooked: Diff is empty only if both hold the same documents.
func Diff(from, to []any) []Change {
	partner, taken := Pair(from, to), make([]bool, len(to))
	reordered := reorderedCopies(from, to, partner)
	var changes []Change
	paired := map[ID]bool{}
	for i, doc := range from {
		id := Identify(doc)
		if partner[i] < 0 {
			changes = append(changes, Change{Resource: id, Kind: Removed, From: doc})
			continue
		}
		paired[id], taken[partner[i]] = true, true
		changes = append(changes, DiffValues(id, doc, to[partner[i]])...)
		if j, found := reordered[i]; found {
			changes = append(changes, Change{Resource: id, Kind: Reordered, From: doc, To: to[j]})
		}
	}
	for j, doc := range to {
		if !taken[j] {
			change := Change{Resource: Identify(doc), Kind: Added, To: doc}
			if id := change.Resource; paired[id] && id != (ID{}) && id.GenerateName == "" {
				change.Kind = Duplicated
			}
			changes = append(changes, change)
		}
	}
	return changes
}

// reorderedCopies finds the named resources that are given twice, with another copy last: a cluster
// keeps the last. It maps the index of the last copy in from to that of the last in to.
func reorderedCopies(from, to []any, partner []int) map[int]int {
	lastCopies := func(docs []any) map[versioned]int {
		last := map[versioned]int{}
		for i, doc := range docs {
			last[identifyVersion(doc)] = i
		}
		return last
	}
	lastInTo, reordered := lastCopies(to), map[int]int{}
	for key, i := range lastCopies(from) {
		if j, found := lastInTo[key]; found && key.Name != "" && partner[i] >= 0 && partner[i] != j && !Equal(from[i], to[j]) {
			reordered[i] = j
		}
	}
	return reordered
}

// OrderChange returns one change if the documents come in another order, else none.
func OrderChange(from, to []any) []Change {
	names := func(docs []any) []any {
		list := make([]any, len(docs))
		for i, doc := range docs {
			list[i] = Identify(doc).String()
		}
		return list
	}
	if a, b := names(from), names(to); !Equal(a, b) {
		return []Change{{Kind: Reordered, From: a, To: b}}
	}
	if !slices.IsSorted(Pair(from, to)) { // documents that share an identity have changed places
		return []Change{{Kind: Reordered, From: from, To: to}}
	}
	return nil
}

// DiffValues lists the changes between two versions of the resource id.
func DiffValues(id ID, from, to any) []Change {
	d := differ{resource: id}
	d.value(nil, from, to)
	return d.changes
}

type differ struct {
	resource ID
	changes  []Change
}

func (d *differ) report(path Path, kind Kind, from, to any) {
	d.changes = append(d.changes, Change{Resource: d.resource, Path: slices.Clone(path), Kind: kind, From: from, To: to})
}

func (d *differ) value(path Path, from, to any) {
	if Equal(from, to) {
		return
	}
	fromFields, fromIsMap := from.(map[string]any)
	toFields, toIsMap := to.(map[string]any)
	fromList, fromIsList := from.([]any)
	toList, toIsList := to.([]any)
	switch {
	case fromIsMap && toIsMap:
		d.mapping(path, fromFields, toFields)
	case fromIsList && toIsList:
		if key := listKey(fromList, toList); key != "" {
			d.keyedList(path, key, fromList, toList)
		} else {
			d.plainList(path, fromList, toList)
		}
	default:
		d.report(path, Changed, from, to)
	}
}

func (d *differ) mapping(path Path, from, to map[string]any) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(from)), maps.Keys(to))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		before, inFrom := from[key]
		after, inTo := to[key]
		at := append(path, Step{Key: key}) //nolint:gocritic // report clones the path
		switch {
		case !inTo:
			d.report(at, Removed, before, nil)
		case !inFrom:
			d.report(at, Added, nil, after)
		default:
			d.value(at, before, after)
		}
	}
}

// listKeys are the fields that tell list elements apart in Kubernetes objects, likeliest first.
var listKeys = []string{
	"name", "mountPath", "devicePath", "containerPort", "port", "key", "type", "ip", "host", "path", "topologyKey", "id",
}

// listKey returns a field that every element has, with no value twice in either list, or "".
func listKey(from, to []any) string {
	for _, key := range listKeys {
		if positions(from, key) != nil && positions(to, key) != nil {
			return key
		}
	}
	return ""
}

func positions(list []any, key string) map[string]int {
	index := map[string]int{}
	for i, item := range list {
		name := Text(item, key)
		if _, repeated := index[name]; repeated || name == "" {
			return nil
		}
		index[name] = i
	}
	return index
}

func (d *differ) keyedList(path Path, key string, from, to []any) {
	fromIndex, toIndex := positions(from, key), positions(to, key)
	var fromOrder, toOrder []any
	for i, item := range from {
		name := Text(item, key)
		at := append(path, Step{InList: true, Index: i, Key: key, Value: name}) //nolint:gocritic // report clones the path
		if j, kept := toIndex[name]; kept {
			fromOrder = append(fromOrder, name)
			d.value(at, item, to[j])
		} else {
			d.report(at, Removed, item, nil)
		}
	}
	for j, item := range to {
		name := Text(item, key)
		if _, kept := fromIndex[name]; kept {
			toOrder = append(toOrder, name)
		} else {
			d.report(append(path, Step{InList: true, Index: j, Key: key, Value: name}), Added, nil, item)
		}
	}
	if !Equal(fromOrder, toOrder) {
		d.report(path, Reordered, fromOrder, toOrder)
	}
}

func (d *differ) plainList(path Path, from, to []any) {
	if sameElements(from, to) {
		d.report(path, Reordered, from, to)
		return
	}
	// Without its common end, one inserted element does not read as a change to all that follow.
	for len(from) > 0 && len(to) > 0 && Equal(from[len(from)-1], to[len(to)-1]) {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	for i := range max(len(from), len(to)) {
		at := append(path, Step{InList: true, Index: i}) //nolint:gocritic // report clones the path
		switch {
		case i >= len(to):
			d.report(at, Removed, from[i], nil)
		case i >= len(from):
			d.report(at, Added, nil, to[i])
		default:
			d.value(at, from[i], to[i])
		}
	}
}

func sameElements(a, b []any) bool {
	if len(a) != len(b) {
		return false
	}
	balance := map[string]int{}
	for i := range a {
		balance[Inline(a[i])]++
		balance[Inline(b[i])]--
	}
	for _, n := range balance {
		if n != 0 {
			return false
		}
	}
	return true
}
