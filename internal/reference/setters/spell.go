package setters

import (
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

const blockStyles = yaml.LiteralStyle | yaml.FoldedStyle

// isPrintable reports whether text needs no escape.
func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

// spell writes a value on one line: in the given style if that can hold it, else in double quotes.
// Go's escapes are all YAML's too.
func spell(value string, style yaml.Style, flow bool) string {
	style &^= yaml.TaggedStyle
	switch {
	case !isPrintable(value):
	case style == yaml.SingleQuotedStyle:
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	case style == 0 && canBePlain(value, flow):
		return value
	}
	return strconv.Quote(value)
}

// misleading matches the values that pass the trial in canBePlain, and yet mean something else in some place.
var misleading = regexp.MustCompile(`^(|-|<<)$|^(---|\.\.\.)|:$`)

// canBePlain asks the parser whether it reads the value back from bare text.
func canBePlain(value string, flow bool) bool {
	if misleading.MatchString(value) {
		return false
	}
	trial := "- " + value
	if flow {
		trial = "[" + value + " ]"
	}
	docs, err := yamlnode.Nodes([]byte(trial))
	return err == nil && len(docs[0].Content) == 1 && docs[0].Content[0].Value == value
}

// spellScalar writes a parsed scalar so that it keeps its type.
func spellScalar(node *yaml.Node, flow bool) string {
	switch {
	case node.Style == 0 && node.Value == "":
		return "null"
	case node.Tag == "!!merge":
		return node.Value
	}
	return spell(node.Value, node.Style, flow)
}

// inFlow writes a node on one line.
func inFlow(node *yaml.Node) string {
	var parts []string
	switch node.Kind {
	case yaml.SequenceNode:
		for _, item := range node.Content {
			parts = append(parts, inFlow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case yaml.MappingNode:
		for i := 0; i < len(node.Content); i += 2 {
			parts = append(parts, inFlow(node.Content[i])+": "+inFlow(node.Content[i+1]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case yaml.AliasNode:
		return "*" + node.Value
	}
	return spellScalar(node, true)
}

// inBlock writes a node as lines.
func inBlock(node *yaml.Node) []string {
	var lines []string
	switch {
	case node.Kind == yaml.ScalarNode:
		return []string{spellScalar(node, false)}
	case len(node.Content) == 0:
		return []string{inFlow(node)}
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			lines = append(lines, indented("- ", "  ", inBlock(item))...)
		}
		return lines
	}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := spellScalar(node.Content[i], false)+":", node.Content[i+1]
		if len(value.Content) == 0 {
			lines = append(lines, key+" "+inBlock(value)[0])
		} else {
			lines = append(append(lines, key), indented("  ", "  ", inBlock(value))...)
		}
	}
	return lines
}

// indented prefixes the first line and the other lines that are not empty, in place.
func indented(first, others string, lines []string) []string {
	for i, line := range lines {
		if i == 0 {
			lines[i] = first + line
		} else if line != "" {
			lines[i] = others + line
		}
	}
	return lines
}

// asLiteral returns the header and the lines of a literal block, if the value makes a simple one.
func asLiteral(value string) (header string, lines []string, ok bool) {
	header = "|-"
	if trimmed, ended := strings.CutSuffix(value, "\n"); ended {
		header, value = "|", trimmed
	}
	ok = value != "" && value == strings.TrimSpace(value) && isPrintable(strings.ReplaceAll(value, "\n", ""))
	return header, strings.Split(value, "\n"), ok
}
