package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"al.essio.dev/pkg/shellescape"
	"github.com/agnivade/levenshtein"
)

// Printable spells out the characters of s that a terminal or a CI log would act on. Newlines and
// tabs stay. Put the result behind a gutter (see Quote): GitHub obeys a line that starts with "::".
func Printable(s string) string {
	var b strings.Builder
	for _, r := range strings.ToValidUTF8(s, "\uFFFD") {
		if r != '\n' && r != '\t' && isControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	// GitHub's older command syntax is obeyed anywhere in a line.
	return strings.ReplaceAll(b.String(), "##[", `##\[`)
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) ||
		r == '\u2028' || r == '\u2029' || r == '\uFFFE' || r == '\uFFFF'
}

// Line is Printable on one line, safe at the start of a line too.
func Line(s string) string {
	line := Printable(strings.Join(strings.Fields(s), " "))
	if strings.HasPrefix(line, "::") {
		return `\` + line
	}
	return line
}

// Quote prints s as a block, each line behind indent and a gutter, with a final newline.
func Quote(indent, s string) string {
	var b strings.Builder
	for line := range strings.SplitSeq(strings.TrimRight(Printable(s), "\n"), "\n") {
		b.WriteString(strings.TrimRight(indent+"│ "+line, " ") + "\n")
	}
	return b.String()
}

// Head shortens s to at most n characters, keeping its start.
func Head(s string, n int) string {
	if runes := []rune(s); len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return s
}

// Tail shortens s to at most n characters, keeping its end, where kustomize puts the cause.
func Tail(s string, n int) string {
	if runes := []rune(s); len(runes) > n {
		return "…" + string(runes[len(runes)-n+1:])
	}
	return s
}

// Count words a number of things: "1 case", "2 cases".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// ShellWord quotes s for a POSIX shell, if it needs it.
func ShellWord(s string) string { return shellescape.Quote(s) }

// Closest returns the candidate that word is most likely a misspelling of, or "".
func Closest(word string, candidates []string) string {
	best, bestDistance := "", len(word)/3+2
	for _, candidate := range candidates {
		if d := Distance(strings.ToLower(word), strings.ToLower(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// Suggest words Closest as the end of an error message, or returns "".
func Suggest(word string, candidates []string) string {
	if best := Closest(word, candidates); best != "" {
		return fmt.Sprintf("; did you mean %q?", best)
	}
	return ""
}

// Distance is the fewest characters to insert, delete or replace to turn a into b.
func Distance(a, b string) int { return levenshtein.ComputeDistance(a, b) }
