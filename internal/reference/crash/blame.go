package crash

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// evidence says why a part that the death needs may be the one to correct. More is stronger.
type evidence int

const (
	names    evidence = iota // it only leads to another file
	object                   // it is a document of which only the kind and the name are left
	applies                  // it applies another file, which has suspects of its own
	needed                   // without it the build fails in another way
	cures                    // without it the build succeeds
	badValue                 // with a plain word in its place the build succeeds
	badShape                 // it is null, unprintable or no YAML, or its key is no string
)

type suspect struct {
	*part
	evidence evidence
}

// plainWord is a value that means nothing to kustomize.
const plainWord = "x"

// blame orders the places of a pruned input, the likeliest first.
func (s *search) blame() []Place {
	var suspects []suspect
	uses := map[string]int{}
	var leaves []*part
	for _, file := range s.reached() {
		for p := range file.all() {
			if !p.removed && (len(p.kept()) == 0 || pullsChart(p)) && (p.node != nil || len(p.children) == 0) {
				leaves = append(leaves, p)
				uses[scalarOf(p)]++
			}
		}
	}
	for _, leaf := range leaves {
		suspects = append(suspects, s.withRemoved(s.judge(leaf, uses[scalarOf(leaf)] > 1)))
	}
	slices.Reverse(suspects) // of equals, the one that was read last
	slices.SortStableFunc(suspects, func(a, b suspect) int {
		return cmp.Or(int(b.evidence-a.evidence), b.closeness()-a.closeness(), b.depth()-a.depth())
	})
	return s.distinct(suspects)
}

// closeness puts a resource before the kustomization's field that happened to touch it.
func (p *part) closeness() int {
	if slices.Contains(kustomization.FileNames, filepath.Base(p.File)) {
		return 0
	}
	return 1
}

// withRemoved prefers a field that the search removed from a suspect, if it is malformed: kustomize
// may die on a null, or on a mapping in place of a string, just as it does when the field is absent.
func (s *search) withRemoved(found suspect) suspect {
	if found.evidence != cures && found.evidence != applies {
		return found
	}
	for _, child := range found.children {
		isWord := child.node.ShortTag() == "!!str" && child.node.Value != ""
		if child.removed && child.key != nil && !isWord && s.buildsWithWord(child) {
			return suspect{part: child, evidence: badShape}
		}
	}
	if at := slices.IndexFunc(found.children, func(p *part) bool { return p.removed && p.key != nil && isOdd(p) }); at >= 0 {
		found.part = found.children[at]
	}
	return found
}

func scalarOf(p *part) string {
	if p.node == nil {
		return ""
	}
	return p.node.Value
}

func (p *part) depth() int {
	if p.parent == nil {
		return 0
	}
	return 1 + p.parent.depth()
}

// judge weighs one leaf. shared says that another has the same value, so that it is likely a link between the two.
func (s *search) judge(leaf *part, shared bool) suspect {
	switch {
	case isOdd(leaf):
		return suspect{part: leaf, evidence: badShape}
	case isFixed(leaf) && (leaf.Field != "metadata.name" || shared || !s.buildsWithWord(leaf)):
		for !leaf.isDocument() {
			leaf = leaf.parent
		}
		return suspect{part: leaf, evidence: object}
	case isFixed(leaf):
		return suspect{part: leaf, evidence: badValue}
	case s.namedBy(leaf) != "":
		return suspect{part: leaf, evidence: names}
	case leaf.node.ShortTag() == "!!str" && !shared && s.buildsWithWord(leaf):
		return suspect{part: leaf, evidence: badValue}
	}
	// A field of a list's element may be at fault only because the element lacks another.
	start := leaf
	if leaf.key != nil && leaf.parent.key == nil && !leaf.parent.isDocument() {
		start = leaf.parent
	}
	for p := start; p.Field != ""; p = p.parent {
		if !s.buildsWithout(p) {
			continue
		}
		for inner := range p.all() {
			if file := s.files[s.namedBy(inner)]; file != nil && len(file.kept()) > 0 {
				return suspect{part: p, evidence: applies}
			}
		}
		return suspect{part: p, evidence: cures}
	}
	return suspect{part: start, evidence: needed}
}

func isOdd(p *part) bool {
	if p.node == nil || p.key != nil && p.key.Kind != yaml.ScalarNode {
		return true
	}
	return p.node.ShortTag() == "!!null" || strings.ContainsFunc(p.node.Value, func(r rune) bool {
		return unicode.IsControl(r) && !unicode.IsSpace(r)
	})
}

func (s *search) buildsWithWord(p *part) bool {
	removed := p.removed
	p.removed, p.word = false, plainWord
	defer func() { p.removed, p.word = removed, "" }()
	return !pullsChart(p.parent) && s.try().Built
}

func (s *search) buildsWithout(p *part) bool {
	p.removed = true
	defer func() { p.removed = false }()
	return !isFixed(p) && !pullsChart(p.parent) && s.try().Built
}

// namedBy returns the file that a string leads the build to, or "".
func (s *search) namedBy(p *part) string {
	value := scalarOf(p)
	if _, path, keyed := strings.Cut(value, "="); keyed {
		value = path
	}
	target := value
	if !filepath.IsAbs(value) {
		target = filepath.Join(filepath.Dir(p.File), value)
	}
	if real, err := filepath.EvalSymlinks(target); err == nil {
		target = real
	}
	at := slices.IndexFunc(s.death.Read, func(name string) bool { return name == target || filepath.Dir(name) == target })
	if value == "" || at < 0 {
		return ""
	}
	return s.death.Read[at]
}

// distinct keeps the first suspect of each top-level field. It drops those that only name something,
// unless that is a file which is blamed as a whole.
func (s *search) distinct(suspects []suspect) []Place {
	var places []Place
	seen := map[*part]bool{}
	for _, next := range suspects {
		top := next.part
		for top.depth() > 2 {
			top = top.parent
		}
		namesBlamed := len(places) > 0 && places[0].Line == 0 && s.namedBy(next.part) == places[0].File
		switch {
		case namesBlamed:
			places = slices.Insert(places, 1, next.Place)
		case !seen[top] && (next.evidence > object || len(places) == 0):
			places = append(places, next.Place)
		}
		seen[top] = true
	}
	return places
}
