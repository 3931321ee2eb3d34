package secrets

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// walker finds the places of Secrets' values in a build's files. places.go has its rules.
type walker struct {
	files tree.Tree
	found func(place)
	// certainOnly leaves out what takes a guess or a detour to find: a merge, a target that is a
	// pattern, a JSON patch. Snapshots hold a fingerprint for each copy of a certain value, so stored
	// snapshots fail if this finds more or less than it does. A new rule must not apply when it is set.
	certainOnly bool
	// guessing is set within a patch or a replacement that may as well be meant for another kind.
	guessing bool

	sources map[origin]*source
	visited map[scope]bool
}

func newWalker(files tree.Tree, found func(place)) *walker {
	return &walker{files: files, found: found, sources: map[origin]*source{}, visited: map[scope]bool{}}
}

// guess sets guessing, if it applies, until the result is called.
func (w *walker) guess(applies bool) (restore func()) {
	before := w.guessing
	w.guessing = before || applies
	return func() { w.guessing = before }
}

// eachPlace reports the places in all of a build's files, some of them more than once.
func eachPlace(files tree.Tree, found func(place)) {
	w := newWalker(files, found)
	for _, name := range files.Paths() {
		w.stream(scope{source: w.file(name), dir: path.Dir(name)})
	}
}

// origin is a file or, if holder is set, a string in it.
type origin struct {
	file   string
	holder *yaml.Node
}

// source is a text that may hold values. It is parsed once, so that all edits meet in the same nodes.
type source struct {
	origin
	// outer is the source that holder lies in.
	outer  *source
	text   string
	parsed map[string]*yaml.Node
}

// parse is yamlnode.Parse for the source's text, or for one document of it.
func (s *source) parse(text string) *yaml.Node {
	if s.parsed == nil {
		s.parsed = map[string]*yaml.Node{}
	}
	if _, done := s.parsed[text]; !done {
		s.parsed[text] = yamlnode.Parse([]byte(text))
	}
	return s.parsed[text]
}

func (w *walker) file(name string) *source {
	key := origin{file: name}
	if w.sources[key] == nil {
		data := text.Decode(w.files[name].Data)
		w.sources[key] = &source{origin: key, text: string(data)}
	}
	return w.sources[key]
}

func (w *walker) embedded(outer *source, holder *yaml.Node) *source {
	key := origin{file: outer.file, holder: holder}
	if w.sources[key] == nil {
		w.sources[key] = &source{origin: key, outer: outer, text: holder.Value}
	}
	return w.sources[key]
}

// named returns the files that a path in dir may mean. The paths of a plugin config start at whichever
// kustomization uses it, so one that leads nowhere from dir stands for every file of that name.
func (w *walker) named(dir, name string) []*source {
	resolve := func(name string) (string, error) {
		real, err := tree.Resolve(w.files.Source(), path.Join(tree.Mount, name), nil)
		return strings.TrimPrefix(real, tree.Mount+"/"), err
	}
	if real, err := resolve(path.Join(dir, name)); err == nil {
		return []*source{w.file(real)}
	}
	ending := path.Join("/", name)
	if !w.certainOnly {
		ending = "/" + path.Base(name)
	}
	var files []*source
	for candidate := range w.files {
		if strings.HasSuffix("/"+candidate, ending) {
			real, _ := resolve(candidate)
			files = append(files, w.file(real))
		}
	}
	return files
}

const separator = "\n---"

// split cuts a stream into documents without parsing it.
func split(text string) []string { return strings.Split(text, separator) }

func anyMayHold(text string) bool { return slices.ContainsFunc(split(text), mayHold) }

// mayHold spares the parser most documents, and above all the CRDs, which are large and mention Secrets everywhere.
func mayHold(doc string) bool {
	if plainlyHolds(doc) {
		return true
	}
	if isCRD(doc) {
		return false
	}
	lower := strings.ToLower(doc)
	has := func(word string) bool { return strings.Contains(lower, word) }
	return has("secret") || has("sourcevalue") || has("target") && has("patch") || escapedLetter.MatchString(lower)
}

func isCRD(doc string) bool { return strings.Contains(doc, "\nkind: CustomResourceDefinition") }

// plainlyHolds reports whether a document has the usual spelling of a Secret, a generator or a patch
// for one. Only such a document has certain values, so this must not change; see walker.certainOnly.
func plainlyHolds(doc string) bool {
	for before := range strings.SplitAfterSeq(doc, "Secret") {
		before, found := strings.CutSuffix(before, "Secret")
		if found && strings.HasSuffix(strings.TrimRight(before, "\"'\\: \t"), "kind") {
			return true
		}
	}
	has := func(word string) bool { return strings.Contains(doc, word) }
	return has("ecretGenerator") || has("ecretgenerator") || has("sourceValue") || has("/stringData") ||
		has("/data") && operation.MatchString(doc)
}

// declaresSecret goes by the text alone, so it also sees templates, comments and broken YAML.
func declaresSecret(text string) bool {
	lower := strings.ToLower(text)
	return secretKind.MatchString(lower) || generatorKey.MatchString(lower)
}

// Each pattern starts with fixed text, which keeps it fast on megabytes.
var (
	operation     = regexp.MustCompile(`op\W+(add|replace|test)\b`)
	escapedLetter = regexp.MustCompile(`\\(x|u0+)[4-7]`)
	secretKind    = regexp.MustCompile(`kind["']?\s*:\s*["']?secret(generator|list)?\b`)
	generatorKey  = regexp.MustCompile(`secretgenerator["']?\s*:`)
)
