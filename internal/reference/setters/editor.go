package setters

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// marker is in every setter comment, and in most failed attempts at one.
const marker = "kpt-set"

var (
	// The comment that follows a value or, for a list of dashes, its key.
	commentAfterValue = regexp.MustCompile(`^[ \t]*,?[ \t]*# kpt-set: (.*)`)
	commentAfterKey   = regexp.MustCompile(`^([ \t]*:(?:[ \t]+[&!]\S*)*)[ \t]+# kpt-set: (.*)`)
	anyComment        = regexp.MustCompile(`#[ \t]*kpt-set\b.*`)

	// inlineYAML matches the paths at which kustomize, Flux and Argo CD take YAML inside a string.
	inlineYAML = regexp.MustCompile(`(^|\.)(patches(Json6902)?\[\d+\]\.patch|patchesStrategicMerge\[\d+\])$|` +
		`^(patch|patches|jsonOp|(paths|generators|transformers|validators)\[\d+\])$`)
)

// edit replaces a span.
type edit struct {
	span
	text string
}

// editor works on one stream of documents: a file, or an inline patch.
type editor struct {
	source
	plan *Plan
	file file
	// linesBefore, outerPath and blocks, the strings around it, place an inline patch in its file.
	linesBefore int
	outerPath   string
	blocks      []*yaml.Node

	edits []edit
	// wanted holds what each edited node must read as afterwards.
	wanted map[*yaml.Node]*yaml.Node
	// handled marks the lines whose comment needs no warning.
	handled map[int]bool
}

// place is where a node lies in its document.
type place struct {
	path manifest.Path
	// key is set for a mapping's value.
	key *yaml.Node
	// flow is set inside brackets or braces.
	flow bool
}

func (p place) at(step manifest.Step) place {
	p.path, p.key = append(slices.Clip(p.path), step), nil
	return p
}

func (e *editor) run() error {
	docs, err := yamlnode.Nodes([]byte(e.text))
	if err != nil {
		// Blank lines in front give the error the line that it has in the file.
		_, placed := yamlnode.Nodes([]byte(strings.Repeat("\n", e.linesBefore) + e.text))
		return yamlnode.Error(e.file.path, cmp.Or(placed, err))
	}
	e.wanted, e.handled = map[*yaml.Node]*yaml.Node{}, map[int]bool{}
	for _, doc := range docs {
		if err := e.children(doc, place{}); err != nil {
			return err
		}
	}
	e.warnOfStrays()
	return e.verify(docs)
}

func (e *editor) children(node *yaml.Node, at place) error {
	if len(at.path) > manifest.MaxDepth {
		return fmt.Errorf("%s:%d: nested deeper than the limit of %d levels", e.file.path, e.linesBefore+node.Line, manifest.MaxDepth)
	}
	at.flow = at.flow || node.Style&yaml.FlowStyle != 0
	for i, child := range node.Content {
		inner := at.at(manifest.Step{InList: true, Index: i})
		if node.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			key := node.Content[i-1]
			inner = at.at(manifest.Step{Key: key.Value})
			inner.key = key
		}
		if err := e.visit(child, inner); err != nil {
			return err
		}
	}
	return nil
}

func (e *editor) visit(node *yaml.Node, at place) error {
	switch {
	case node.Kind == yaml.ScalarNode && (node.Value != "" || node.Style&^yaml.TaggedStyle != 0):
		written := e.scalar(node)
		if c, ok := e.comment(commentAfterValue, written.end); ok {
			return e.setScalar(node, at, written, c)
		}
		if node.Style&yaml.LiteralStyle != 0 && strings.Contains(node.Value, marker) && inlineYAML.MatchString(at.path.String()) {
			return e.setInline(node, at, written)
		}
	case node.Kind == yaml.SequenceNode && node.Style&yaml.FlowStyle != 0:
		written := e.flowList(node)
		if c, ok := e.comment(commentAfterValue, written.end); ok {
			return e.setList(node, at, written, c)
		}
	case node.Kind == yaml.SequenceNode && at.key != nil && at.key.Kind == yaml.ScalarNode:
		if c, ok := e.comment(commentAfterKey, e.scalar(at.key).end); ok {
			return e.setList(node, at, e.blockList(node), c)
		}
	}
	return e.children(node, at)
}

// comment is a setter comment that names a setter which was given.
type comment struct {
	pattern string
	setters []string
	// after is where the text before the comment ends.
	after int
}

func (e *editor) comment(form *regexp.Regexp, offset int) (comment, bool) {
	match := form.FindStringSubmatch(e.text[offset:e.lineEnd(offset)])
	if match == nil {
		return comment{}, false
	}
	c := comment{pattern: strings.TrimSpace(match[len(match)-1]), after: offset}
	if form == commentAfterKey {
		c.after += len(match[1])
	}
	c.setters = e.plan.given(c.pattern)
	e.handled[e.lineOf(offset)] = true
	return c, len(c.setters) > 0
}

// markHandled marks a range of lines, the last included.
func (e *editor) markHandled(first, last int) {
	for i := first; i <= last; i++ {
		e.handled[i] = true
	}
}

// warnOfStrays finds the comments that kpt passes over in silence.
func (e *editor) warnOfStrays() {
	for i := range e.starts {
		line := e.line(i)
		if e.handled[i] || !strings.Contains(line, marker) {
			continue
		}
		stray := anyComment.FindString(line)
		before := strings.TrimSpace(strings.TrimSuffix(line, stray))
		if commentedOut := strings.HasPrefix(before, "#"); !commentedOut && len(e.plan.given(stray)) > 0 {
			const rule = `it must start "# kpt-set: " and follow a value or a list's key, in the file or in a patch under |`
			e.plan.warnf("%s:%d: this comment sets nothing: %s", e.file.path, e.linesBefore+i+1, rule)
		}
	}
}

func (e *editor) result() string {
	var b strings.Builder
	copied := 0
	for _, edit := range e.edits {
		b.WriteString(e.text[copied:max(copied, edit.start)] + edit.text)
		copied = max(copied, edit.end)
	}
	return b.String() + e.text[copied:]
}

// verify refuses a result in which anything reads differently from what was meant.
func (e *editor) verify(before []*yaml.Node) error {
	if len(e.edits) == 0 {
		return nil
	}
	after, err := yamlnode.Nodes([]byte(e.result()))
	if err == nil && slices.EqualFunc(before, after, e.readsAs) {
		return nil
	}
	cause := "other fields would change"
	if err != nil {
		cause = yamlnode.Cause(err)
	}
	line := e.linesBefore + e.lineOf(e.edits[0].start) + 1
	return fmt.Errorf("%s:%d: the new values from here on cannot be written in place: %s", e.file.path, line, cause)
}

func (e *editor) readsAs(old, got *yaml.Node) bool {
	if want, edited := e.wanted[old]; edited {
		return sameContent(want, got)
	}
	return old.Kind == got.Kind && old.Tag == got.Tag && old.Value == got.Value && old.Anchor == got.Anchor &&
		slices.EqualFunc(old.Content, got.Content, e.readsAs)
}

func sameContent(want, got *yaml.Node) bool {
	if want.Kind == yaml.ScalarNode && want.Tag == "!!null" {
		return got.Tag == "!!null"
	}
	return want.Kind == got.Kind && want.Value == got.Value && slices.EqualFunc(want.Content, got.Content, sameContent)
}
