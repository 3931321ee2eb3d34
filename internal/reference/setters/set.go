package setters

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

func (e *editor) field(node *yaml.Node, at place, c comment) Field {
	return Field{
		File: e.file.path, Line: e.linesBefore + e.lineOf(c.after) + 1, Path: e.fullPath(at), Setters: c.setters,
		Secret: e.plan.secrets.Hold(e.file.name, e.blocks, node),
	}
}

func (e *editor) fullPath(at place) string {
	path := at.path.String()
	if e.outerPath != "" && !strings.HasPrefix(path, "[") {
		path = "." + path
	}
	return e.outerPath + path
}

func (f Field) String() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Path) }

func (e *editor) replace(start, end int, text string) {
	e.edits = append(e.edits, edit{span{start, end}, text})
}

func (e *editor) setScalar(node *yaml.Node, at place, written span, c comment) error {
	field := e.field(node, at, c)
	value, err := e.plan.expand(c.pattern, node.Value)
	if err == nil && node.Style&yaml.TaggedStyle != 0 {
		if (&yaml.Node{Kind: yaml.ScalarNode, Tag: node.Tag, Value: value}).Decode(new(any)) != nil {
			err = fmt.Errorf("the new value does not fit the field's tag, %s", node.Tag)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	field.From, field.To = spell(node.Value, node.Style, at.flow), spell(value, node.Style, at.flow)
	field.Changed = value != node.Value
	e.plan.Fields = append(e.plan.Fields, field)
	if !field.Changed {
		return nil
	}
	e.wanted[node] = yamlnode.Plain(value)
	if node.Style&blockStyles != 0 {
		e.replaceBlock(node, written, value)
		return nil
	}
	if strings.HasPrefix(e.text[written.end:], "#") {
		field.To += " " // only a quote ends a value without one
	}
	e.replace(written.start, written.end, field.To)
	if node.Style == 0 && field.To == value && isString(node.Value) && !isString(value) {
		e.plan.warnf("%s was a string and no longer reads as one; put it in quotes if it should", field)
	}
	return nil
}

// isString reports whether Kubernetes reads bare text as a string.
func isString(bare string) bool {
	value, _ := manifest.FromNode(yamlnode.Plain(bare))
	_, ok := value.(string)
	return ok
}

// replaceBlock edits on both sides of the comment, which lies between a block's header and its lines.
func (e *editor) replaceBlock(node *yaml.Node, header span, value string) {
	indent, last := e.block(node, header)
	headerLine, newline := e.lineOf(header.start), e.newline(header.start)
	e.markHandled(headerLine, last)
	newHeader, lines, ok := asLiteral(value)
	body := ""
	// Without a line break after it, a block cannot hold a value that ends in one.
	if breakFollows := last < len(e.starts)-1; ok && last > headerLine && (breakFollows || newHeader == "|-") {
		margin := strings.Repeat(" ", indent)
		body = newline + strings.Join(indented(margin, margin, lines), newline)
	} else {
		newHeader = spell(value, yaml.DoubleQuotedStyle, false)
	}
	e.replace(header.start, header.end, newHeader)
	e.replace(e.ends[headerLine], e.ends[last], body)
}

func (e *editor) setList(node *yaml.Node, at place, written span, c comment) error {
	field := e.field(node, at, c)
	list, err := e.plan.expandList(c.pattern)
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	field.From, field.To = inFlow(node), inFlow(list)
	old, oldErr := manifest.FromNode(node)
	fresh, err := manifest.FromNode(list)
	if err != nil {
		return fmt.Errorf("%s: in the new list, %w", field, err)
	}
	field.Changed = oldErr != nil || !manifest.Equal(old, fresh)
	e.plan.Fields = append(e.plan.Fields, field)
	e.markHandled(e.lineOf(written.start), e.lineOf(written.end))
	if !field.Changed {
		return nil
	}
	e.wanted[node] = list
	first := e.lineOf(written.start)
	switch {
	case node.Style&yaml.FlowStyle != 0:
		e.replace(written.start, written.end, field.To)
	case len(list.Content) == 0:
		e.replace(c.after, c.after, " []")
		e.replace(e.ends[first-1], written.end, "")
	default:
		margin := strings.Repeat(" ", written.start-e.starts[first])
		e.replace(written.start, written.end, strings.Join(indented("", margin, inBlock(list)), e.newline(c.after)))
	}
	return nil
}

// setInline edits the YAML in a literal block as a stream of its own, and maps the edits back.
func (e *editor) setInline(node *yaml.Node, at place, header span) error {
	indent, last := e.block(node, header)
	first := e.lineOf(header.start) + 1
	var unindented strings.Builder
	for i := first; i <= last; i++ {
		end := e.ends[i]
		if i < last || strings.HasSuffix(node.Value, "\n") && i+1 < len(e.starts) {
			end = e.starts[i+1]
		}
		unindented.WriteString(e.text[min(e.starts[i]+indent, e.ends[i]):end])
	}
	inner := editor{
		source: newSource(unindented.String()), plan: e.plan, file: e.file,
		linesBefore: e.linesBefore + first, outerPath: e.fullPath(at), blocks: append(slices.Clip(e.blocks), node),
	}
	e.markHandled(first, last)
	if err := inner.run(); err != nil || len(inner.edits) == 0 {
		return err
	}
	outer := func(offset int) int {
		line := inner.lineOf(offset)
		return e.ends[first+line] - (inner.ends[line] - offset)
	}
	margin := strings.Repeat(" ", indent)
	for _, edit := range inner.edits {
		e.replace(outer(edit.start), outer(edit.end), lineWithText.ReplaceAllString(edit.text, "\n"+margin+"$1"))
	}
	// The block's header, which stays, decides how many line breaks end it.
	breaks := node.Value[len(strings.TrimRight(node.Value, "\n")):]
	content := strings.TrimRight(normalBreaks.Replace(inner.result()), "\n")
	e.wanted[node] = yamlnode.Plain(content + breaks)
	return nil
}

var (
	lineWithText = regexp.MustCompile(`\n([^\r\n])`)
	// normalBreaks does what the parser does to the line breaks in a block.
	normalBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n")
)
