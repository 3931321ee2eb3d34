// Package secrets keeps the values of Secrets out of reports.
//
// One walker knows where the values are written. Mask, Find, Redact, Holders and Locate are its uses.
// One index finds their copies anywhere else. A Masker applies it to all that a command prints.
package secrets

import (
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Holders names the files that hold the value of a Secret, or declare one, in a packaged chart too.
func Holders(files tree.Tree) []string {
	names := map[string]bool{}
	eachPlace(files, func(p place) {
		if !p.doubtful && p.source.text != "" {
			names[p.source.file] = true
		}
	})
	for name, f := range files {
		if slices.ContainsFunc(split(unpack(f.Data)), func(doc string) bool { return !isCRD(doc) && declaresSecret(doc) }) {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Lines are the lines of a build's files on which a Secret's values start.
type Lines map[line]bool

// line is a line of a file or, in YAML within strings, of the innermost string.
type line struct {
	file string
	// holders spells the lines of those strings, outermost first.
	holders string
	// number is 0 for every line.
	number int
}

// Locate finds the lines of the values in a build's files.
func Locate(files tree.Tree) Lines {
	lines := Lines{}
	eachPlace(files, func(p place) {
		if p.doubtful || p.form == mention && p.node == nil {
			return
		}
		if p.form == envFile || p.form == wholeFile {
			lines[line{file: p.source.file}] = true
		}
		var holders []*yaml.Node
		for s := p.source; s.outer != nil; s = s.outer {
			holders = slices.Insert(holders, 0, s.holder)
		}
		if p.node != nil {
			for _, n := range append(leaves(p.node), p.node) {
				lines[lineOf(p.source.file, holders, n)] = true
			}
		}
		for i, holder := range holders {
			lines[lineOf(p.source.file, holders[:i], holder)] = true
		}
	})
	return lines
}

func lineOf(file string, holders []*yaml.Node, n *yaml.Node) line {
	l := line{file: file, number: n.Line}
	for _, holder := range holders {
		l.holders += fmt.Sprintln(holder.Line)
	}
	return l
}

// Hold reports whether a node of a file, or one under it, is on such a line. If the node was parsed
// from a string in the file, such as an inline patch, holders are the strings around it, outermost first.
func (l Lines) Hold(file string, holders []*yaml.Node, n *yaml.Node) bool {
	held := l[line{file: file}]
	yamlnode.Walk(n, func(n *yaml.Node) { held = held || l[lineOf(file, holders, n)] })
	return held
}
