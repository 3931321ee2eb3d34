// Package ignore removes from manifests the fields that a comparison is to overlook. Its rules are
// Argo CD's ignoreDifferences, plus JSONPath. docs/diff.md describes them.
package ignore

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/theory/jsonpath"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Rule names fields to ignore in some resources.
//
// Group and Kind are globs. As in Argo CD, an empty Group is the core group, and so is a nil Group
// beside a Kind. With no Kind the rule covers every kind of its Group or, if that is nil, every document.
type Rule struct {
	Group     *string `yaml:"group,omitempty" json:"group,omitempty"`
	Kind      string  `yaml:"kind,omitempty" json:"kind,omitempty"`
	Name      string  `yaml:"name,omitempty" json:"name,omitempty"`
	Namespace string  `yaml:"namespace,omitempty" json:"namespace,omitempty"`

	JSONPaths             []string `yaml:"jsonPaths,omitempty" json:"jsonPaths,omitempty"`
	JSONPointers          []string `yaml:"jsonPointers,omitempty" json:"jsonPointers,omitempty"`
	JQPathExpressions     []string `yaml:"jqPathExpressions,omitempty" json:"jqPathExpressions,omitempty"`
	ManagedFieldsManagers []string `yaml:"managedFieldsManagers,omitempty" json:"managedFieldsManagers,omitempty"`

	Reason string `yaml:"reason,omitempty" json:"reason,omitempty"`
}

// The languages of an expression, named by their key in a Rule.
const (
	jsonPaths    = "jsonPaths"
	jsonPointers = "jsonPointers"
	jqPaths      = "jqPathExpressions"
	managers     = "managedFieldsManagers"
)

// Usage says what one expression has done in every Apply so far.
type Usage struct {
	Origin string `json:"origin"`
	// Language is the Rule's key that holds the expression, such as "jsonPointers".
	Language   string `json:"language"`
	Expression string `json:"expression"`
	// Scope words the resources that the expression covers. It is empty if that is all of them.
	Scope  string `json:"scope,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Implied marks a default of Argo CD's that nobody wrote, so that it is no fault if it is unused.
	Implied bool `json:"implied,omitempty"`
	// Matches counts the values removed, from both sides together.
	Matches int `json:"matches"`
	// Skips counts the documents on which the expression failed, and so removed nothing.
	Skips int `json:"skips,omitempty"`
	// Note gives the cause of the first skip, or a likely cause of there being no match.
	Note string `json:"note,omitempty"`
}

// Warning words what a user should know about the expression, or returns "".
func (u Usage) Warning() string {
	start := fmt.Sprintf("%s: %s ", u.Origin, u.Expression)
	switch {
	case u.Skips > 1:
		return fmt.Sprintf("%swas skipped %d times, first for %s", start, u.Skips, u.Note)
	case u.Skips == 1:
		return start + "was skipped for " + u.Note
	case u.Matches > 0 || u.Implied:
		return ""
	case u.Note != "":
		return start + "matched nothing: " + u.Note
	}
	return start + "matched nothing"
}

// remover deletes values from a document, which it may change in place, and counts them. After an
// error the document is as it was.
type remover func(doc any) (rest any, removed int, err error)

// expression is one entry of one of a Rule's lists.
type expression struct {
	scope  scope
	remove remover        // for a pointer or jq
	path   *jsonpath.Path // for a JSONPath

	mu    sync.Mutex
	usage Usage
}

// Set is a list of rules. It is safe for concurrent use, and its zero value ignores nothing.
type Set struct {
	mu          sync.Mutex
	expressions []*expression
}

// Add appends rules, or none if one is invalid. Errors and Usage name origin as their source.
func (s *Set) Add(origin string, rules ...Rule) error {
	var sources []source
	for _, rule := range rules {
		sources = append(sources, source{Rule: rule, origin: func(string, int) string { return origin }})
	}
	return s.add(sources)
}

// source is a rule and where it was written.
type source struct {
	Rule
	// origin gives the place of an entry of one of the rule's lists or, for no language, of the rule.
	origin func(language string, index int) string
	// argo is set for a rule from one of Argo CD's own objects, where no kind means no resource.
	argo    bool
	implied bool
	// inert says why Argo CD never applies the rule.
	inert string
}

func (s *Set) add(sources []source) error {
	var added []*expression
	for _, src := range sources {
		compiled, err := src.compile()
		if err != nil {
			return err
		}
		added = append(added, compiled...)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.expressions = append(s.expressions, added...)
	return nil
}

func (src source) compile() ([]*expression, error) {
	scope := newScope(src)
	var compiled []*expression
	for _, list := range []struct {
		language string
		texts    []string
	}{
		{language: managers, texts: src.ManagedFieldsManagers},
		{language: jsonPointers, texts: src.JSONPointers},
		{language: jqPaths, texts: src.JQPathExpressions},
		{language: jsonPaths, texts: src.JSONPaths},
	} {
		for i, text := range list.texts {
			e := &expression{scope: scope, usage: Usage{
				Origin: src.origin(list.language, i), Language: list.language, Expression: text,
				Scope: scope.String(), Reason: src.Reason, Implied: src.implied, Note: scope.inert,
			}}
			var err error
			switch list.language {
			case jsonPointers:
				e.remove, err = compilePointer(text)
			case jqPaths:
				e.remove, err = compileJQ(text)
			case jsonPaths:
				e.path, err = compileJSONPath(text)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", e.usage.Origin, err)
			}
			compiled = append(compiled, e)
		}
	}
	if len(compiled) == 0 && !src.argo {
		return nil, fmt.Errorf("%s: the rule ignores nothing: give it %s, %s, %s or %s",
			src.origin("", 0), jsonPaths, jsonPointers, jqPaths, managers)
	}
	return compiled, nil
}

func (s *Set) list() []*expression {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.expressions)
}

// Empty reports whether the set has no rules.
func (s *Set) Empty() bool { return len(s.list()) == 0 }

// Usage lists every expression, in the order they were added.
func (s *Set) Usage() []Usage {
	usage := []Usage{}
	for _, e := range s.list() {
		e.mu.Lock()
		u := e.usage
		e.mu.Unlock()
		if u.Matches > 0 && u.Skips == 0 {
			u.Note = ""
		}
		usage = append(usage, u)
	}
	return usage
}

// Apply returns both streams of parsed documents without the ignored fields. It does not change its
// arguments. Field managers are read from live. A rule that removes a document's kind is an error.
func (s *Set) Apply(desired, live []any) (d, l []any, err error) {
	expressions := s.list()
	if len(expressions) == 0 {
		return desired, live, nil
	}
	d, l = manifest.Clone(desired).([]any), manifest.Clone(live).([]any)
	for _, p := range pair(d, l) {
		removeManaged(expressions, p)
	}
	for _, docs := range [][]any{d, l} {
		for i := range docs {
			if docs[i], err = normalize(expressions, docs[i]); err != nil {
				return nil, nil, err
			}
		}
	}
	for _, p := range pair(d, l) {
		settle(p.desired, p.live)
		settle(p.live, p.desired)
	}
	return d, l, nil
}

// versions are one resource on both sides. Either may be nil.
type versions struct{ desired, live any }

// pair matches documents as the comparison does.
func pair(desired, live []any) []versions {
	var pairs []versions
	taken := make([]bool, len(live))
	for i, j := range manifest.Pair(desired, live) {
		p := versions{desired: desired[i]}
		if j >= 0 {
			p.live, taken[j] = live[j], true
		}
		pairs = append(pairs, p)
	}
	for j, doc := range live {
		if !taken[j] {
			pairs = append(pairs, versions{live: doc})
		}
	}
	return pairs
}

// normalize runs pointers and jq one after the other, as Argo CD does, and then every JSONPath at once.
func normalize(expressions []*expression, doc any) (any, error) {
	id := manifest.Identify(doc)
	var paths []*expression
	for _, e := range expressions {
		switch {
		case e.usage.Language == managers || !e.covers(id):
			continue
		case e.path != nil:
			paths = append(paths, e)
			continue
		}
		rest, removed, err := e.remove(doc)
		switch {
		case err != nil:
			e.skipped(id, err)
		case rest == nil || id.Kind != "" && manifest.Text(rest, "kind") == "":
			return nil, e.removesKind(id)
		default:
			doc = rest
			e.matched(removed)
		}
	}
	return removeSelected(paths, id, doc)
}

func (e *expression) removesKind(id manifest.ID) error {
	return fmt.Errorf("%s: %s removes the kind of %s; a rule can ignore fields, not resources", e.usage.Origin, e.usage.Expression, id)
}

// covers reports whether the expression applies to a resource, and notes a near miss.
func (e *expression) covers(id manifest.ID) bool {
	covered, hint := e.scope.covers(id)
	if hint != "" {
		e.hint(hint)
	}
	return covered
}

// hint notes why the expression may turn out to match nothing.
func (e *expression) hint(note string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.usage.Note = cmp.Or(e.usage.Note, note)
}

func (e *expression) matched(n int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.usage.Matches += n
}

func (e *expression) skipped(id manifest.ID, cause error) {
	if id.Kind == "Secret" && !errors.Is(cause, errEndless) {
		cause = errors.New("it failed, with an error that may quote the Secret")
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.usage.Skips++
	if e.usage.Skips == 1 {
		e.usage.Note = fmt.Sprintf("%s: %v", id, cause)
	}
}
