package manifest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// Kind says how a value changed.
type Kind string

// The kinds of change.
const (
	Added      Kind = "added"
	Removed    Kind = "removed"
	Changed    Kind = "changed"
	Reordered  Kind = "reordered"
	Duplicated Kind = "duplicated" // a further copy of a resource
)

// Change is one difference. With an empty Path it concerns the whole resource.
type Change struct {
	Resource ID
	Path     Path
	Kind     Kind
	From, To any
}

// Step is a mapping's Key or, if InList, the element at Index. In a keyed list that element's Key
// field holds Value.
type Step struct {
	Key    string
	InList bool
	Index  int
	Value  string
}

// Path leads from a resource to a value.
type Path []Step

// String spells the path as in `spec.containers[name=app].args[0]`.
func (p Path) String() string {
	var b strings.Builder
	for _, step := range p {
		key := word(step.Key, "")
		switch {
		case step.InList && step.Key != "":
			fmt.Fprintf(&b, "[%s=%s]", key, word(step.Value, "./:"))
		case step.InList:
			fmt.Fprintf(&b, "[%d]", step.Index)
		case key != step.Key:
			fmt.Fprintf(&b, "[%s]", key)
		case b.Len() == 0:
			b.WriteString(key)
		default:
			b.WriteString("." + key)
		}
	}
	return b.String()
}

const (
	// maxValueLength keeps a whole added list or mapping from burying the other changes.
	maxValueLength = 300
	// maxLineDiff bounds the text handed to the line differ, whose worst case is quadratic.
	maxLineDiff = 1 << 20
)

// String words the change without its resource. It starts with +, - or ~.
func (c Change) String() string {
	short := func(v any) string { return text.Head(escapeInvisible(Inline(v)), maxValueLength) }
	at := c.Path.String()
	if at != "" {
		at += ": "
	}
	switch {
	case c.Kind == Duplicated:
		return "+ appears once more"
	case c.Kind == Added && at == "" && c.Resource != ID{}:
		return "+ added" + content("+", c.To)
	case c.Kind == Removed && at == "" && c.Resource != ID{}:
		return "- removed" + content("-", c.From)
	case c.Kind == Added:
		return "+ " + at + short(c.To)
	case c.Kind == Removed:
		return "- " + at + short(c.From)
	case c.Kind == Reordered && at == "" && c.Resource.Name != "":
		return "~ its copies come in another order, and the last one counts"
	case c.Kind == Reordered:
		return "~ " + at + "order " + short(c.From) + " → " + short(c.To)
	}
	from, fromIsText := c.From.(string)
	to, toIsText := c.To.(string)
	if !fromIsText || !toIsText {
		return "~ " + at + short(c.From) + " → " + short(c.To)
	}
	if strings.Count(from, "\n") > 1 && strings.Count(to, "\n") > 1 && len(from)+len(to) < maxLineDiff {
		return "~ " + at + "text changed\n    " + strings.ReplaceAll(LineDiff(from, to), "\n", "\n    ")
	}
	from, to = dropLongCommonStart(from, to)
	return "~ " + at + short(from) + " → " + short(to)
}

// content spells a whole resource as YAML, each line indented and after a sign. A page shortens it.
func content(sign string, doc any) string {
	data, err := Encode([]any{doc})
	if err != nil {
		data = []byte(Inline(doc))
	}
	var b strings.Builder
	for line := range strings.Lines(string(data)) {
		b.WriteString(strings.TrimRight("\n    "+sign+" "+escapeInvisible(strings.TrimSuffix(line, "\n")), " "))
	}
	return b.String()
}

// dropLongCommonStart makes sure that two long strings still differ once they are shortened.
func dropLongCommonStart(from, to string) (string, string) {
	const context = 40
	a, b := []rune(from), []rune(to)
	common := 0
	for common < min(len(a), len(b)) && a[common] == b[common] {
		common++
	}
	if common <= context || utf8.RuneCountInString(Inline(string(a[:common]))) < maxValueLength/2+len(`""`) {
		return from, to
	}
	return "…" + string(a[common-context:]), "…" + string(b[common-context:])
}

// Describe words changes under a heading for each resource. It returns "" for none.
func Describe(changes []Change) string {
	var lines []string
	for i, change := range changes {
		if i == 0 || change.Resource != changes[i-1].Resource {
			heading := change.Resource.String()
			if change.Kind == Reordered && change.Resource == (ID{}) && len(change.Path) == 0 {
				heading = "documents"
			}
			lines = append(lines, heading)
		}
		lines = append(lines, "  "+change.String())
	}
	return strings.Join(lines, "\n")
}
