package guest

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// constantFinder tells string constants by their syntax, which spares checking the types of all of kustomize.
type constantFinder struct {
	// declared has those of all packages, as IMPORTPATH.NAME.
	declared map[string]bool
	// own is the file's import path, and imports has the paths that it imports, by name.
	own     string
	imports map[string]string
	// local has the names that the current function declares, which may hide a constant or a package.
	local map[string]bool
}

// declareConstants adds the file's constants that are written as a string.
func declareConstants(declared map[string]bool, importPath string, file *ast.File) {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST {
			continue
		}
		for _, spec := range group.Specs {
			if value := spec.(*ast.ValueSpec); len(value.Values) == 1 && isWord(value.Values[0]) {
				declared[importPath+"."+value.Names[0].Name] = true
			}
		}
	}
}

// isWord reports a string literal that is not empty and has one line.
func isWord(e ast.Expr) bool {
	literal, ok := e.(*ast.BasicLit)
	return ok && literal.Kind == token.STRING && len(literal.Value) > 2 && !strings.Contains(literal.Value, "\n")
}

func newConstantFinder(declared map[string]bool, own string, file *ast.File) constantFinder {
	c := constantFinder{declared: declared, own: own, imports: map[string]string{}}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		name := path.Base(imported)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		c.imports[name] = imported
	}
	return c
}

func (c *constantFinder) enter(f *ast.FuncDecl) {
	c.local = map[string]bool{}
	for node := range ast.Preorder(f) {
		var names []*ast.Ident
		var targets []ast.Expr
		switch n := node.(type) {
		case *ast.Field:
			names = n.Names
		case *ast.ValueSpec:
			names = n.Names
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.RangeStmt:
			targets = []ast.Expr{n.Key, n.Value}
		}
		for _, target := range targets {
			if name, ok := target.(*ast.Ident); ok {
				names = append(names, name)
			}
		}
		for _, name := range names {
			c.local[name.Name] = true
		}
	}
}

// qualified returns IMPORTPATH.NAME for a name of a package's, or "".
func (c constantFinder) qualified(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		if !c.local[e.Name] {
			return c.own + "." + e.Name
		}
	case *ast.SelectorExpr:
		if pkg, ok := e.X.(*ast.Ident); ok && !c.local[pkg.Name] {
			return c.imports[pkg.Name] + "." + e.Sel.Name
		}
	}
	return ""
}

func (c constantFinder) isConstant(e ast.Expr) bool { return isWord(e) || c.declared[c.qualified(e)] }

// searches look for their second argument in their first.
var searches = []string{
	"strings.HasPrefix", "strings.HasSuffix", "strings.Contains", "strings.Index", "strings.LastIndex", "strings.Split", "strings.SplitN",
	"strings.Cut", "strings.TrimPrefix", "strings.TrimSuffix", "strings.EqualFold", "strings.ReplaceAll",
}

// noteComparisons makes a node that compares a string with constants report both.
func (i *instrumenter) noteComparisons(node ast.Node) {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			i.noteComparison(n.X, n.Y)
			i.noteComparison(n.Y, n.X)
		}
	case *ast.SwitchStmt:
		var values []ast.Expr
		for _, clause := range n.Body.List {
			values = append(values, clause.(*ast.CaseClause).List...)
		}
		if n.Tag != nil && len(values) > 0 {
			i.noteComparison(n.Tag, values...)
		}
	case *ast.CallExpr:
		if len(n.Args) > 1 && slices.Contains(searches, i.constants.qualified(n.Fun)) {
			i.noteComparison(n.Args[0], n.Args[1])
		}
	}
}

func (i *instrumenter) noteComparison(value ast.Expr, words ...ast.Expr) {
	isVariable := func(e ast.Expr) bool { return !i.constants.isConstant(e) }
	if !isVariable(value) || slices.ContainsFunc(words, isVariable) || i.constants.local["string"] {
		return
	}
	arguments := ""
	for _, word := range words {
		arguments += ", string(" + types.ExprString(word) + ")"
		i.wrap(word, "string(", ")") // the value loses its own string type
	}
	i.wrap(value, "kustchecktrace.Compared(", arguments+")")
}
