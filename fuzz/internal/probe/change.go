package probe

import (
	"go/scanner"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Line is a line of code that one probe has, and another has not.
type Line struct {
	File   string
	Number int
	// Sites run the line. There are none outside a function, and in the YAML parser.
	Sites []int
	// Strings are the string literals on it. A literal of several lines gives only this one.
	Strings []string
}

// ChangedFrom lists the lines of code that p has and other lacks, in order. Comments, layout and imports do not count.
func (p *Probe) ChangedFrom(other *Probe) (changed []Line) {
	sitesOf := map[string][]int{}
	for number, site := range p.Sites {
		sitesOf[site.File] = append(sitesOf[site.File], number)
	}
	for _, file := range slices.Sorted(maps.Keys(p.sources)) {
		if p.sources[file] == other.sources[file] {
			continue
		}
		for _, line := range addedLines(linesOfCode(other.sources[file]), linesOfCode(p.sources[file])) {
			sites := p.innermost(sitesOf[file], line.number)
			changed = append(changed, Line{File: file, Number: line.number, Sites: sites, Strings: line.strings})
		}
	}
	return changed
}

// innermost returns the sites that tell whether a line ran: those that start last, of the ones that hold it.
func (p *Probe) innermost(sites []int, line int) (best []int) {
	for _, number := range sites {
		site := p.Sites[number]
		switch {
		case line < site.Line || line > site.LastLine:
		case best == nil || site.Line > p.Sites[best[0]].Line:
			best = []int{number}
		case site.Line == p.Sites[best[0]].Line:
			best = append(best, number)
		}
	}
	return best
}

// codeLine is the tokens of one line.
type codeLine struct {
	number  int
	text    string
	strings []string
}

// punctuation is a line that only closes a block, which does nothing by itself.
var punctuation = regexp.MustCompile(`^([{}(),;] |else )*$`)

func linesOfCode(source string) (lines []codeLine) {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, 0)
	lineAt := func(number int) *codeLine {
		if len(lines) == 0 || lines[len(lines)-1].number != number {
			lines = append(lines, codeLine{number: number})
		}
		return &lines[len(lines)-1]
	}
	pastImports := false
	for at, kind, spelling := s.Scan(); kind != token.EOF; at, kind, spelling = s.Scan() {
		pastImports = pastImports || kind == token.FUNC || kind == token.TYPE || kind == token.VAR || kind == token.CONST
		number := file.PositionFor(at, false).Line
		switch {
		case !pastImports || kind == token.SEMICOLON:
		case kind == token.STRING:
			value, _ := strconv.Unquote(spelling) // it compiled
			parts := []string{value}
			if strings.HasPrefix(spelling, "`") {
				parts = strings.Split(value, "\n")
			}
			for i, part := range parts {
				line := lineAt(number + i)
				line.text += strconv.Quote(part) + " "
				line.strings = append(line.strings, part)
			}
		case spelling != "":
			lineAt(number).text += spelling + " "
		default:
			lineAt(number).text += kind.String() + " "
		}
	}
	return slices.DeleteFunc(lines, func(l codeLine) bool { return punctuation.MatchString(l.text) })
}

// addedLines returns the lines of to that a diff from the lines of from adds.
func addedLines(from, to []codeLine) (added []codeLine) {
	textOf := func(lines []codeLine) string {
		var text strings.Builder
		for _, line := range lines {
			text.WriteString(line.text + "\n")
		}
		return text.String()
	}
	old := textOf(from)
	next, offset := 0, 0
	for _, edit := range udiff.Lines(old, textOf(to)) {
		next += strings.Count(old[offset:edit.Start], "\n")
		offset = edit.End
		count := strings.Count(edit.New, "\n")
		added = append(added, to[next:next+count]...)
		next += count
	}
	return added
}
