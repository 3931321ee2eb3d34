package yamlnode

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// syntaxError is the YAML library's error, with what it takes to find its line.
type syntaxError struct {
	error
	data []byte
	// soundLine is where the last well-formed document starts, or 1.
	soundLine int
}

// maxSearched bounds the text in which an error's line is searched for, at a parse for each halving.
const maxSearched = 2 << 20

// line returns the first line with which the text fails as the whole does, or 0. The library's own
// number is often that of the enclosing mapping, is one too low for half its errors, or is missing.
func (e *syntaxError) line() int {
	rest := e.data
	for range e.soundLine - 1 {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	lines := slices.Collect(bytes.Lines(rest[:min(len(rest), maxSearched)]))
	failure := func(count int) string {
		// The library takes the first line for no line, so the text starts on the second.
		if _, err := Nodes(append([]byte("\n"), bytes.Join(lines[:count], nil)...)); err != nil {
			return err.Error()
		}
		return ""
	}
	whole := failure(len(lines))
	if withoutLine(whole) != withoutLine(e.Error()) {
		return 0
	}
	return e.soundLine + sort.Search(len(lines), func(i int) bool { return failure(i+1) == whole })
}

var (
	codeFence = regexp.MustCompile("^(?:```|~~~)|^ +```[a-z]*\\s*$")
	tabIndent = regexp.MustCompile(`^[ -]*\t`)
	// falseSpace finds what a web page or a word processor has put where YAML needs a space.
	falseSpace = regexp.MustCompile(`(?:^[ \t-]*|: *)([^\PZ ]|\p{Cf})`)
)

// hintReach is how many lines above an error its cause may stand: the parser fails only at the next key.
const hintReach = 3

// hint names what is likely to have caused an error at a line, if that is hard to see, or returns "".
func hint(data []byte, line int, cause string) string {
	lines := strings.SplitN(string(data), "\n", line+1)
	blamesTab := strings.Contains(cause, "cannot start any token") || strings.Contains(cause, "tab character")
	for at := min(line, len(lines)); at > max(0, line-1-hintReach); at-- {
		content, where := lines[at-1], "the line"
		if at != line {
			where = fmt.Sprintf("line %d", at)
		}
		space := falseSpace.FindStringSubmatch(content)
		switch {
		case at == line && blamesTab && tabIndent.MatchString(content):
			return "; the line is indented with a tab, where YAML needs spaces"
		case codeFence.MatchString(content):
			return "; " + where + " is a Markdown code fence, which is no part of the YAML"
		case space != nil && space[1] == "\u00a0":
			return "; " + where + " has a no-break space (U+00A0), where YAML needs an ordinary one"
		case space != nil:
			return fmt.Sprintf("; %s has an invisible character (%U)", where, []rune(space[1])[0])
		}
	}
	return ""
}
