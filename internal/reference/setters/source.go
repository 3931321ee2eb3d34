package setters

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// source finds where nodes start and end in YAML text. The parser gives only their line and column.
type source struct {
	text string
	// starts and ends hold each line's offsets, without its line break.
	starts, ends []int
}

// span is a range of bytes.
type span struct{ start, end int }

// lineBreak is what the parser counts as one.
var lineBreak = regexp.MustCompile("\r\n|[\r\n\u0085\u2028\u2029]")

func newSource(text string) source {
	s := source{text: text, starts: []int{0}}
	for _, at := range lineBreak.FindAllStringIndex(text, -1) {
		s.ends = append(s.ends, at[0])
		s.starts = append(s.starts, at[1])
	}
	s.ends = append(s.ends, len(text))
	return s
}

// lineOf returns the index of the line that holds an offset.
func (s source) lineOf(offset int) int {
	next, _ := slices.BinarySearch(s.starts, offset+1)
	return next - 1
}

func (s source) line(i int) string { return s.text[s.starts[i]:s.ends[i]] }

func (s source) lineEnd(offset int) int { return max(offset, s.ends[s.lineOf(offset)]) }

// newline returns the line break that follows an offset's line, for new lines to use.
func (s source) newline(offset int) string {
	if strings.HasPrefix(s.text[s.lineEnd(offset):], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// offset returns where a node starts, with its anchor and tag.
func (s source) offset(node *yaml.Node) int {
	if node.Line > len(s.starts) {
		return len(s.text)
	}
	offset := s.starts[node.Line-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[offset:])
		offset += size
	}
	return offset
}

var properties = regexp.MustCompile(`^(?:[&!]\S*(?:\s+(?:#.*)?)*)*`)

// start returns where a node's own text starts.
func (s source) start(node *yaml.Node) int {
	offset := s.offset(node)
	return offset + len(properties.FindString(s.text[offset:]))
}

var (
	doubleQuoted = regexp.MustCompile(`^"(?s:[^"\\]|\\.)*"`)
	singleQuoted = regexp.MustCompile(`^'(?:[^']|'')*'`)
	blockHeader  = regexp.MustCompile(`^[|>][-+0-9]*`)
)

// scalar returns a scalar's text or, for a block, its header's.
func (s source) scalar(node *yaml.Node) span {
	start := s.start(node)
	rest := s.text[start:]
	switch {
	case node.Style&yaml.DoubleQuotedStyle != 0:
		return span{start, start + len(doubleQuoted.FindString(rest))}
	case node.Style&yaml.SingleQuotedStyle != 0:
		return span{start, start + len(singleQuoted.FindString(rest))}
	case node.Style&blockStyles != 0:
		return span{start, start + len(blockHeader.FindString(rest))}
	}
	// A plain scalar may be folded over lines, which changes only its white space.
	end := start
	for word := range strings.FieldsSeq(node.Value) {
		if i := strings.Index(s.text[end:], word); i >= 0 {
			end += i + len(word)
		}
	}
	return span{start, end}
}

// block returns the indentation of a block scalar and the index of its last line. One that holds
// only white space ends on its header's line.
func (s source) block(node *yaml.Node, header span) (indent, last int) {
	last = s.lineOf(header.start)
	content := strings.TrimLeft(node.Value, " \n")
	if content == "" {
		return 0, last
	}
	leading := node.Value[:len(node.Value)-len(content)]
	indent = -1
	for i := last + 1; i < len(s.starts); i++ {
		line := s.line(i)
		blank := indentOf(line) == len(line)
		if indent < 0 && !blank {
			indent = max(0, indentOf(line)-(len(leading)-strings.LastIndex(leading, "\n")-1))
		}
		switch {
		case indent < 0 || blank && len(line) <= indent:
		case indentOf(line) < indent:
			return indent, last
		default:
			last = i
		}
	}
	return max(indent, 0), last
}

// flowList returns the text of a list in brackets.
func (s source) flowList(list *yaml.Node) span {
	// Only a quoted scalar or a comment can hold a bracket that does not count.
	quotedEnds := map[int]int{}
	yamlnode.Walk(list, func(node *yaml.Node) {
		if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
			at := s.scalar(node)
			quotedEnds[at.start] = at.end
		}
	})
	start, depth := s.start(list), 0
	for i := start; i < len(s.text); i++ {
		c := s.text[i]
		switch {
		case quotedEnds[i] > i:
			i = quotedEnds[i] - 1
		case c == '#' && i > start && strings.IndexByte(" \t\r\n[,", s.text[i-1]) >= 0:
			i = s.lineEnd(i)
		case c == '[':
			depth++
		case c == ']':
			depth--
			if depth == 0 {
				return span{start, i + 1}
			}
		}
	}
	return span{start, start}
}

var listItem = regexp.MustCompile(`^ *-(?:[ \t]|$)`)

// blockList returns the text of a mapping's list, from its first dash to the end of its last line.
func (s source) blockList(list *yaml.Node) span {
	start := s.start(list)
	last := s.lineOf(start)
	column := start - s.starts[last]
	for i := last + 1; i < len(s.starts); i++ {
		line := s.line(i)
		content := strings.TrimSpace(line)
		switch {
		case content == "":
		case indentOf(line) > column, indentOf(line) == column && listItem.MatchString(line):
			last = i
		case content[0] != '#':
			return span{start, s.ends[last]}
		}
	}
	return span{start, s.ends[last]}
}
