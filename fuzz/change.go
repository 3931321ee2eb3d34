package fuzz

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
)

// Change says how much a run reached of the lines in which its two engines differ. Those are lines of Go code that
// kustomize's command is compiled from. A line that only the engine before has counts if its function has no new one.
type Change struct {
	// Lines counts those that a probe can measure, and Reached those of them that some input ran.
	Lines   int `json:"lines"`
	Reached int `json:"reached"`
	// Unreached are the others. Unmeasured are lines outside a function, or in kustomize's copy of the YAML parser.
	Unreached  []Lines `json:"unreached"`
	Unmeasured []Lines `json:"unmeasured"`
}

// Lines are changed lines that follow each other, in one engine's sources.
type Lines struct {
	Engine   string `json:"engine"`
	File     string `json:"file"`
	From     int    `json:"from"`
	To       int    `json:"to"`
	Function string `json:"function,omitempty"`
}

func (l Lines) String() string {
	numbers := strconv.Itoa(l.From)
	if l.To > l.From {
		numbers += "-" + strconv.Itoa(l.To)
	}
	return strings.Join(strings.Fields(fmt.Sprintf("%s:%s %s (%s)", l.File, numbers, l.Function, l.Engine)), " ")
}

func (s *steering) report() *Change {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	change := &Change{Unreached: []Lines{}, Unmeasured: []Lines{}}
	type place struct{ file, function string }
	rewritten := map[place]bool{}
	for i, side := range slices.Backward(s.sides[:]) {
		var last *[]Lines
		for _, line := range side.lines {
			at := place{file: line.File, function: side.functionOf(line)}
			if i == 0 && rewritten[at] {
				continue
			}
			rewritten[at] = i == 1
			list := change.count(side, line)
			lines := Lines{Engine: side.target.name(), File: at.file, From: line.Number, To: line.Number, Function: at.function}
			if list != nil && (list != last || !(*list)[len(*list)-1].extend(lines)) {
				*list = append(*list, lines)
			}
			last = list
		}
	}
	return change
}

// count returns the list in which a line belongs, or nil if it was reached.
func (c *Change) count(side side, line probe.Line) *[]Lines {
	if len(line.Sites) == 0 {
		return &c.Unmeasured
	}
	c.Lines++
	if !slices.ContainsFunc(line.Sites, func(number int) bool { return side.spots[number].hits > 0 }) {
		return &c.Unreached
	}
	c.Reached++
	return nil
}

func (s side) functionOf(line probe.Line) string {
	if len(line.Sites) == 0 {
		return ""
	}
	return s.spots[line.Sites[0]].Function
}

// extend adds the next changed line, if no more lies between them than a comment or a bracket may take.
func (l *Lines) extend(next Lines) bool {
	const gap = 3
	follows := l.File == next.File && l.Function == next.Function && next.From <= l.To+gap
	if follows {
		l.To = next.To
	}
	return follows
}
