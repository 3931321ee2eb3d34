package manifest

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

// LineDiff returns the hunks of a unified diff. What cannot be seen in a changed line is spelled out:
// a trailing space as ·, a tab as → where it may be the difference, and the rest as in \r or \u00a0.
func LineDiff(from, to string) string {
	hunks := strings.TrimSuffix(strings.TrimPrefix(udiff.Unified("a", "b", from, to), "--- a\n+++ b\n"), "\n")
	lines := strings.Split(hunks, "\n")
	isChanged := func(line string) bool { return strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") }
	changed := map[string]bool{}
	for _, line := range lines {
		if isChanged(line) {
			changed[withoutBlanks(line)] = true
		}
	}
	for i, line := range lines {
		if isChanged(line) {
			words := withoutBlanks(line[1:])
			lines[i] = line[:1] + reveal(line[1:], changed["-"+words] && changed["+"+words])
		}
	}
	return strings.Join(lines, "\n")
}

func withoutBlanks(line string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '\t' || isInvisible(r) {
			return -1
		}
		return r
	}, line)
}

var blankMarks = strings.NewReplacer(" ", "·", "\t", "→")

func reveal(line string, innerTabs bool) string {
	body := strings.TrimRight(line, " \t\r")
	end := blankMarks.Replace(line[len(body):])
	if innerTabs {
		body = strings.ReplaceAll(body, "\t", "→")
	}
	return escapeInvisible(body + end)
}

// isInvisible reports whether a character other than a space or a tab shows as one, or as nothing.
func isInvisible(r rune) bool {
	if r <= unicode.MaxASCII {
		return r != '\t' && unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func escapeInvisible(s string) string {
	var b strings.Builder
	for {
		i := strings.IndexFunc(s, isInvisible)
		if i < 0 {
			return b.String() + s
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		b.WriteString(s[:i] + strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		s = s[i+size:]
	}
}
