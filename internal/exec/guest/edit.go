package guest

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// sourceFile is a Go file and the text to insert into it. Editing the text keeps every line number, for stack traces.
type sourceFile struct {
	*ast.File
	text       []byte
	positions  *token.FileSet
	insertions []insertion
}

type insertion struct {
	at   token.Pos
	text string
}

func parseSource(name string, text []byte) (*sourceFile, error) {
	f := &sourceFile{text: text, positions: token.NewFileSet()}
	var err error
	f.File, err = parser.ParseFile(f.positions, name, text, parser.SkipObjectResolution)
	return f, err
}

func (f *sourceFile) position(at token.Pos) token.Position {
	return f.positions.PositionFor(at, false)
}

// spelling is a node's text, on one line.
func (f *sourceFile) spelling(n ast.Node) string {
	return strings.Join(strings.Fields(f.written(n)), " ")
}

func (f *sourceFile) written(n ast.Node) string {
	return string(f.text[f.position(n.Pos()).Offset:f.position(n.End()).Offset])
}

// insert puts text after whatever has been inserted at that place.
func (f *sourceFile) insert(at token.Pos, text string) {
	f.insertions = append(f.insertions, insertion{at: at, text: text})
}

// wrap puts text around a node. Outer nodes have to be wrapped first.
func (f *sourceFile) wrap(n ast.Node, before, after string) {
	f.insert(n.Pos(), before)
	f.insertions = slices.Insert(f.insertions, 0, insertion{at: n.End(), text: after})
}

// addImport imports a package, without a line of its own.
func (f *sourceFile) addImport(name, path string) {
	f.insert(f.Name.End(), "; import "+name+` "`+path+`"`)
}

func (f *sourceFile) edited() []byte {
	slices.SortStableFunc(f.insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var edited bytes.Buffer
	copied := 0
	for _, i := range f.insertions {
		offset := f.position(i.at).Offset
		edited.Write(f.text[copied:offset])
		edited.WriteString(i.text)
		copied = offset
	}
	edited.Write(f.text[copied:])
	return edited.Bytes()
}

// conditionsOf returns the condition of an if statement, or the cases of a switch without a tag.
func conditionsOf(node ast.Node) (conditions []ast.Expr) {
	switch statement := node.(type) {
	case *ast.IfStmt:
		return []ast.Expr{statement.Cond}
	case *ast.SwitchStmt:
		for _, clause := range statement.Body.List {
			if statement.Tag == nil {
				conditions = append(conditions, clause.(*ast.CaseClause).List...)
			}
		}
	}
	return conditions
}
