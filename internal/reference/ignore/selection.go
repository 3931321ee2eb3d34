package ignore

import (
	"github.com/theory/jsonpath/spec"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// selection is the paths that JSONPaths select in a document, as a tree. A nil branch is selected whole.
type selection map[spec.NormalSelector]selection

func (s selection) add(path spec.NormalizedPath) {
	branch, known := s[path[0]]
	switch {
	case len(path) == 1:
		s[path[0]] = nil
	case !known:
		s[path[0]] = selection{}
		s[path[0]].add(path[1:])
	case branch != nil:
		branch.add(path[1:])
	}
}

// removeSelected evaluates every path before it removes anything, so that their order does not matter.
// The document may come back with emptied values in it, for settle.
func removeSelected(paths []*expression, id manifest.ID, doc any) (any, error) {
	selected := selection{}
	for _, e := range paths {
		nodes := e.path.SelectLocated(doc).Deduplicate()
		for path := range nodes.Paths() {
			if len(path) == 0 || id.Kind != "" && path[0] == spec.Name("kind") {
				return nil, e.removesKind(id)
			}
			selected.add(path)
		}
		e.matched(len(nodes))
	}
	rest, _ := selected.removeFrom(doc)
	return rest, nil
}

// emptied stands for a mapping's value that held nothing but what was ignored.
type emptied struct{ value any }

func (s selection) removeFrom(v any) (rest any, isEmpty bool) {
	switch v := v.(type) {
	case map[string]any:
		for step, branch := range s {
			key := string(step.(spec.Name))
			if branch == nil {
				delete(v, key)
				continue
			}
			v[key], isEmpty = branch.removeFrom(v[key])
			if isEmpty {
				v[key] = emptied{v[key]}
			}
		}
		return v, len(v) == 0
	case []any:
		kept := v[:0]
		for i, item := range v {
			branch, touched := s[spec.Index(i)]
			if touched && branch == nil {
				continue
			}
			item, _ = branch.removeFrom(item)
			kept = append(kept, item)
		}
		return kept, len(kept) == 0
	}
	return v, false
}

// settle drops each emptied value that the other side lacks, and unwraps the rest: a resource whose
// only label is ignored equals one with no labels. It reports whether v itself is now emptied.
func settle(v, other any) (isEmptied bool) {
	switch v := v.(type) {
	case map[string]any:
		others, _ := other.(map[string]any)
		for key, field := range v {
			wrapped, hollow := field.(emptied)
			if hollow {
				v[key] = wrapped.value
			} else {
				hollow = settle(field, others[key])
			}
			if _, shared := others[key]; hollow && !shared {
				delete(v, key)
				isEmptied = len(v) == 0
			}
		}
	case []any:
		others, _ := other.([]any)
		for i, item := range v {
			var counterpart any
			if i < len(others) {
				counterpart = others[i]
			}
			settle(item, counterpart)
		}
	}
	return isEmptied
}
