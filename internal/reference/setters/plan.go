// Package setters applies kpt's "# kpt-set:" comments to any YAML that kustomize accepts.
//
// It edits the text of each value in place, so that no other byte changes, and then parses the result
// to prove that only those values did. docs/set.md describes the rules.
package setters

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Field is a value whose comment names a setter that was given.
type Field struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Path leads to the field from its document, through any inline patch.
	Path    string   `json:"path"`
	Setters []string `json:"setters"`
	// From and To are the values as YAML, on one line.
	From    string `json:"from"`
	To      string `json:"to"`
	Changed bool   `json:"changed"`
	// Secret marks a value of a Secret, of a secretGenerator, or of a patch that may be meant for a Secret.
	Secret bool `json:"secret,omitempty"`
}

// Plan is what applying setters would do.
type Plan struct {
	Fields   []Field
	Warnings []string
	// Inputs are the files that were read.
	Inputs tree.Tree

	values  map[string]string
	content map[string][]byte // of the files that change
	// named holds the setters that any comment names.
	named   map[string]bool
	secrets secrets.Lines
}

// NewPlan works out what values do to a file, or to the files under a directory. It writes nothing.
// After an error the plan is good only for its Inputs.
func NewPlan(path string, values map[string]string) (*Plan, error) {
	p := &Plan{Fields: []Field{}, Warnings: []string{}, values: values, content: map[string][]byte{}, named: map[string]bool{}}
	files, err := p.find(path)
	if err != nil {
		return p, err
	}
	p.Inputs = tree.Tree{}
	for _, file := range files {
		data, err := text.ReadFile(file.path)
		if err != nil {
			return p, err
		}
		p.Inputs[file.name] = tree.File{Data: data}
	}
	p.secrets = secrets.Locate(p.Inputs)
	for _, file := range files {
		if err := p.setFile(file, p.Inputs[file.name].Data); err != nil {
			return p, err
		}
	}
	p.warnOfUnmatched()
	p.warnOfHardLinks()
	return p, nil
}

func (p *Plan) setFile(f file, data []byte) error {
	decoded := text.Decode(data)
	marked := bytes.Contains(decoded, []byte(marker))
	switch {
	case !marked && !f.mustParse:
		return nil
	case !marked:
		return checkSyntax(f.path, decoded)
	}
	e := editor{plan: p, source: newSource(string(decoded)), file: f}
	if err := e.run(); err != nil || len(e.edits) == 0 {
		return err
	}
	// The file keeps the encoding that gives its old text the bytes that it has.
	for _, candidate := range encodings {
		if again, _ := candidate.NewEncoder().Bytes(decoded); bytes.Equal(again, data) {
			encoded, err := candidate.NewEncoder().Bytes([]byte(e.result()))
			p.content[f.path] = encoded
			return err
		}
	}
	return fmt.Errorf("%s: the file is not valid UTF-16", f.path)
}

// encodings are those that text.Decode reads.
var encodings = []encoding.Encoding{
	encoding.Nop, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// checkSyntax accepts what either parser does: one allows a repeated key, and the other all of JSON.
func checkSyntax(name string, data []byte) error {
	_, err := yamlnode.Nodes(data)
	if err != nil {
		_, err = manifest.Parse(name, data)
	}
	return err
}

func (p *Plan) warnf(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

func (p *Plan) warnOfUnmatched() {
	unmatched, others := maps.Clone(p.values), maps.Clone(p.named)
	for _, field := range p.Fields {
		for _, name := range field.Setters {
			delete(unmatched, name)
		}
	}
	maps.DeleteFunc(others, func(name string, _ bool) bool { _, given := p.values[name]; return given })
	for _, name := range slices.Sorted(maps.Keys(unmatched)) {
		p.warnf("the setter %q matched nothing%s", name, text.Suggest(name, slices.Sorted(maps.Keys(others))))
	}
}

// warnOfHardLinks names the files that Write will part from some of their other names.
func (p *Plan) warnOfHardLinks() {
	var paths []string
	var linked []fs.FileInfo
	for _, path := range p.Files() {
		if info, err := os.Stat(path); err == nil && atomicfile.Links(info) > 1 {
			paths, linked = append(paths, path), append(linked, info)
		}
	}
	for i, info := range linked {
		unset := atomicfile.Links(info)
		for _, other := range linked {
			if os.SameFile(info, other) {
				unset--
			}
		}
		if unset > 0 {
			p.warnf("%s has %s elsewhere, where the old values stay", paths[i], text.Count(unset, "hard link"))
		}
	}
}

// Files lists the files that change.
func (p *Plan) Files() []string { return append([]string{}, slices.Sorted(maps.Keys(p.content))...) }

// Write changes all of the files, or none.
func (p *Plan) Write() error { return atomicfile.WriteAll(p.content) }
