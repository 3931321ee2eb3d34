package change

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Renderings are two outputs, parsed as far as their comparison needs.
type Renderings struct {
	// from and to lack the documents that both hold letter for letter.
	from, to []any
	// shared are those of the rest that may hold, or be named by, a reference which now dangles.
	shared []any
}

// Read parses two outputs.
func Read(from, to string) (Renderings, error) {
	var r Renderings
	var err error
	if r.from, r.to, err = ParseDiffering(from, to); err != nil {
		return r, err
	}
	if names := r.namesInDoubt(); len(names) > 0 {
		_, shared := split(to, from)
		r.shared, err = manifest.Parse("both renderings", []byte(join(mentioning(shared, names))))
	}
	return r, err
}

// Between is the package's Between after edits that ignore or mask fields, and it finds the references
// that dangle. Both that and the pairing come before the edits, so that no rule for a name can hide a
// lost hash suffix, or what the name's change breaks.
func (r Renderings) Between(edits ...Edit) (Set, error) {
	from, to := slices.Clone(r.from), slices.Clone(r.to)
	renames := pair(from, to)
	dangling := findDangling(from, to, r.shared, renames)
	// An unchanged document joins the comparison if it holds such a reference.
	joined := map[int]int{}
	for i, d := range dangling {
		shared := d.toIndex - len(r.to)
		if shared < 0 {
			continue
		}
		if _, done := joined[shared]; !done {
			joined[shared] = len(to) - len(r.to)
			from, to = append(from, r.shared[shared]), append(to, r.shared[shared])
		}
		dangling[i].fromIndex, dangling[i].toIndex = len(r.from)+joined[shared], len(r.to)+joined[shared]
	}
	before, after := &edition{docs: from}, &edition{docs: to}
	for _, edit := range edits {
		var err error
		if from, to, err = edit(from, to); err != nil {
			return Set{}, err
		}
	}
	s := compare(from, to, renames)
	before.edited, after.edited = from, to
	s.dangling = asEdited(dangling, before, after)
	return s, nil
}

// namesInDoubt are those of the resources that are gone, and those in references that came or went.
func (r Renderings) namesInDoubt() []string {
	names := map[string]bool{}
	for _, gone := range unpairedIn(r.from, r.to) {
		names[gone.Name] = true
	}
	type use struct {
		holder, target manifest.ID
		keys           string
	}
	balance := map[use]int{}
	count := func(docs []any, weight int) {
		for _, doc := range docs {
			for _, ref := range referencesIn(doc) {
				balance[use{manifest.Identify(doc), ref.target, keysOf(ref.path)}] += weight
			}
		}
	}
	count(r.from, 1)
	count(r.to, -1)
	for u, n := range balance {
		if n != 0 {
			names[u.target.Name] = true
		}
	}
	return slices.Collect(maps.Keys(names))
}

// maxSearchedNames is where parsing every document costs less than searching each for every name.
const maxSearchedNames = 200

// plainName is one that YAML spells in a single way.
var plainName = regexp.MustCompile(`^[\w.:-]*$`)

// mentioning returns at least the documents that hold one of the names.
func mentioning(docs, names []string) []string {
	if len(names) > maxSearchedNames || !plainName.MatchString(strings.Join(names, "")) {
		return docs
	}
	return slices.DeleteFunc(docs, func(doc string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(doc, name) })
	})
}

// Parse returns the documents of two renderings.
func Parse(from, to string) (fromDocs, toDocs []any, err error) {
	if fromDocs, err = manifest.Parse("the first rendering", []byte(from)); err != nil {
		return nil, nil, err
	}
	toDocs, err = manifest.Parse("the second rendering", []byte(to))
	return fromDocs, toDocs, err
}

// ParseDiffering is Parse without the documents that both renderings hold letter for letter. One
// changed field then costs little, however large the rendering.
func ParseDiffering(from, to string) (fromDocs, toDocs []any, err error) {
	onlyFrom, _ := split(from, to)
	onlyTo, _ := split(to, from)
	return Parse(join(onlyFrom), join(onlyTo))
}

const separator = "\n---\n"

func documents(stream string) []string {
	return strings.Split(strings.TrimSuffix(stream, "\n")+separator, separator)
}

// split returns the documents of a stream that another lacks, and those that it has too.
func split(stream, other string) (own, shared []string) {
	left := map[string]int{}
	for _, doc := range documents(other) {
		left[doc]++
	}
	for _, doc := range documents(stream) {
		left[doc]--
		if left[doc] >= 0 {
			shared = append(shared, doc)
		} else {
			own = append(own, doc)
		}
	}
	return own, shared
}

// join gives each document back the line break that the separator took: a block scalar may end with it.
func join(docs []string) string { return strings.Join(docs, separator) + "\n" }
