package secrets

import (
	"maps"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// placeholder is valid base64 too, so it can stand under data.
const placeholder = "redacted"

// Redact returns a copy of a build's files with a placeholder for each value of a Secret: in objects,
// in patches and replacements for them, and in generators and the files that they read.
func Redact(files tree.Tree) tree.Tree {
	// Edits wait until the walk is over, since they could hide a kind or a path from it.
	var places []place
	eachPlace(files, func(p place) { places = append(places, p) })
	redacted := maps.Clone(files)
	write := func(s *source, text string) {
		if f := redacted[s.file]; s.text != "" && text != s.text {
			f.Data = []byte(text)
			redacted[s.file] = f
		}
	}
	edited := map[*source]bool{}
	for _, p := range places {
		if p.doubtful || p.form == envFile || p.form == wholeFile {
			continue
		}
		changed := hide(p)
		if changed || p.source.parse(p.source.text) == nil && redactLines(p.source.text) != p.source.text {
			for s := p.source; s != nil; s = s.outer {
				edited[s] = true
			}
		}
	}
	for s := range edited {
		if s.outer == nil {
			write(s, format(s, edited))
		}
	}
	// A file may be read in several ways. The edit that keeps the least comes last.
	for _, p := range places {
		if p.form == envFile {
			write(p.source, redactEnv(p.source.text))
		}
	}
	for _, p := range places {
		if p.form == wholeFile {
			write(p.source, placeholder+"\n")
		}
	}
	return redacted
}

// hide replaces the values under a place's node, keeping their types, and reports whether any changed.
func hide(p place) (changed bool) {
	if p.form == mention {
		return false
	}
	for _, leaf := range leaves(p.node) {
		before := leaf.Value
		switch leaf.ShortTag() {
		case "!!bool":
		case "!!int":
			leaf.Value = "0"
		default:
			prefix := ""
			if p.form == literal {
				prefix, _ = cutLiteral(leaf.Value)
			}
			leaf.Tag, leaf.Value = "!!str", prefix+placeholder
		}
		changed = changed || leaf.Value != before
	}
	return changed
}

// format returns the text of an edited source, with the edited strings in it.
func format(s *source, edited map[*source]bool) string {
	stream := s.parse(s.text)
	if stream == nil {
		return redactLines(s.text)
	}
	for inner := range edited {
		// A string that was itself a value has been replaced whole.
		if inner.outer == s && inner.holder.Value == inner.text {
			inner.holder.Value = format(inner, edited)
		}
	}
	yamlnode.Walk(stream, func(n *yaml.Node) { n.HeadComment, n.LineComment, n.FootComment = "", "", "" }) // often an old value
	return string(yamlnode.Format(stream.Content...))
}

var assignment = regexp.MustCompile(`(?m)^[ \t]*[\w.-]{1,40}=[^=\n]`)

// redactEnv keeps only the names of an env file. Any other line could be part of a value.
func redactEnv(data string) string {
	var kept strings.Builder
	for _, start := range assignment.FindAllString(data, -1) {
		name, _, _ := strings.Cut(start, "=")
		kept.WriteString(name + "=" + placeholder + "\n")
	}
	return kept.String()
}

var (
	payloadStart = regexp.MustCompile(`(?i)\b(data|stringData|literals|value|sourceValue|last-applied-configuration)["']?:`)
	keyOrDash    = regexp.MustCompile(`^\s*(- )?([\w.-]+: |[\w.-]{1,40}=\b)?`)
)

// redactLines is for YAML that does not parse. It blanks whatever is written under a key that may
// hold a Secret's values.
func redactLines(data string) string {
	lines, blockIndent := strings.Split(data, "\n"), -1
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		start := payloadStart.FindStringIndex(line)
		switch {
		case strings.TrimSpace(content) == "":
		case blockIndent >= 0 && (indent > blockIndent || strings.HasPrefix(content, "- ") && indent == blockIndent || line[0] == '\t'):
			lines[i] = keyOrDash.FindString(line) + placeholder
		case start == nil:
			blockIndent = -1
		case strings.TrimSpace(line[start[1]:]) != "":
			blockIndent = indent
			lines[i] = line[:start[1]] + " " + placeholder
		default:
			blockIndent = indent
		}
	}
	return strings.Join(lines, "\n")
}
