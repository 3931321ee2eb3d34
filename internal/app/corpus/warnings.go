package corpus

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// Strays warns of what lies under a directory of cases, looks meant as a case, and is not loaded as one.
func Strays(dir string) (warnings []string) {
	entries, _ := os.ReadDir(dir) // loading has reported any fault, and any loop of links
	for _, entry := range entries {
		name, file := entry.Name(), filepath.Join(dir, entry.Name())
		info, err := os.Stat(file)
		switch {
		case strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~"): // as editors leave them
		case err != nil:
			warnings = append(warnings, fmt.Sprintf("%v, so no case is read from it", text.FileError(file, err)))
		case info.IsDir():
			warnings = append(warnings, Strays(file)...)
		case !strings.EqualFold(filepath.Ext(name), cases.Extension) && info.Mode().IsRegular() && looksLikeCase(file):
			warnings = append(warnings, file+" looks like a case, and is left out since its name does not end in "+cases.Extension)
		}
	}
	return warnings
}

var (
	titleKey   = regexp.MustCompile(`(?m)^title:`)
	fileMarker = regexp.MustCompile(`(?m)^-- .+ --\r?$`)
)

func looksLikeCase(file string) bool {
	const longestHeader = 64 << 10
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, longestHeader))
	start = text.Decode(start)
	return titleKey.Match(start) && fileMarker.Match(start)
}

// Warnings says what the source names in vain. needsGoldens is set by a command that answers from goldens alone.
func (s Source) Warnings(c *Corpus, needsGoldens bool) (warnings []string) {
	if s.CasesDir != "" {
		warnings = Strays(s.CasesDir)
	}
	switch {
	case len(c.Store) > 0:
	case s.GoldenDir != "":
		warnings = append(warnings, fmt.Sprintf("--golden %s holds no goldens", s.GoldenDir))
	case needsGoldens:
		warnings = append(warnings, "--cases without --golden has no recorded results to look at")
	}
	return warnings
}

// Warnings adds to the Source's each alternative of the focus that matches no case.
func (s Selection) Warnings(c *Corpus, needsGoldens bool) []string {
	warnings := s.Source.Warnings(c, needsGoldens)
	// A flag such as (?i) reaches over later alternatives, and \Q hides what they are.
	if strings.Count(s.Focus, "(?") > strings.Count(s.Focus, "(?:") || strings.Contains(s.Focus, `\Q`) {
		return warnings
	}
	ids := c.IDs()
	for _, idle := range idleAlternatives("", s.Focus, "", func(pattern string) bool {
		compiled, err := regexp.Compile(pattern)
		return err != nil || slices.ContainsFunc(ids, compiled.MatchString)
	}) {
		warnings = append(warnings, fmt.Sprintf("--focus: %q matches no case's ID", idle))
	}
	return warnings
}

// idleAlternatives tries each alternative of body, at any depth, alone between what comes before and after it.
// The standard parser is of no use here, since it merges the alternatives that share a prefix.
func idleAlternatives(before, body, after string, matches func(pattern string) bool) (idle []string) {
	for _, branch := range splitBranches(body) {
		if !matches(before + "(?:" + branch.text + ")" + after) {
			idle = append(idle, branch.text)
			continue
		}
		for _, g := range branch.groups {
			idle = append(idle, idleAlternatives(before+branch.text[:g.start], branch.text[g.start:g.end], branch.text[g.end:]+after, matches)...)
		}
	}
	return idle
}

// branch is an alternative of a regular expression, with the insides of its outermost groups.
type branch struct {
	text   string
	groups []span
}

type span struct{ start, end int }

// regexpToken is an escape, a character class, or a character that opens, closes or divides a group.
var regexpToken = regexp.MustCompile(`\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\((?:\?:)?|[)|]`)

func splitBranches(pattern string) (branches []branch) {
	var current branch
	var start, opened, depth int
	for _, at := range regexpToken.FindAllStringIndex(pattern, -1) {
		switch pattern[at[0]] {
		case '(':
			if depth == 0 {
				opened = at[1]
			}
			depth++
		case ')':
			depth--
			if depth == 0 {
				current.groups = append(current.groups, span{opened - start, at[0] - start})
			}
		case '|':
			if depth == 0 {
				current.text = pattern[start:at[0]]
				branches = append(branches, current)
				current, start = branch{}, at[1]
			}
		}
	}
	current.text = pattern[start:]
	return append(branches, current)
}
