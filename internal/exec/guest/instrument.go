package guest

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// Table describes one file of a probe's kustomize.
type Table struct {
	// File is the path from the top of kustomize's repository.
	File   string
	Source string
	Sites  []Site
}

// Site is a place that a probe counts: a run of statements, or one value of a condition.
type Site struct {
	// Function is spelled as a stack trace has it, such as yaml.(*RNode).Copy.
	Function string
	// Line and Column are where it starts, and LastLine where it ends.
	Line, Column, LastLine int
	// Condition is the text of a condition, and Value says which of its two sites this is.
	Condition string `json:",omitempty"`
	Value     bool   `json:",omitempty"`
	// Loop marks the start of a loop's body.
	Loop bool `json:",omitempty"`
}

// instrumenter makes one file report to package trace.
type instrumenter struct {
	*sourceFile
	table Table
	// firstSite is the name of the variable that holds the number of the file's first site.
	firstSite string
	function  string
	constants constantFinder
}

// instrument counts the sites of a file's functions if counted, and otherwise only registers its source.
func (i *instrumenter) instrument(counted bool) ([]byte, error) {
	for _, declaration := range i.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Body != nil && counted {
			i.function = i.Name.Name + "." + functionName(f)
			i.constants.enter(f)
			ast.Inspect(f, i.visit)
		}
	}
	table, err := json.Marshal(i.table)
	i.addImport("kustchecktrace", tracePackage)
	return fmt.Appendf(i.edited(), "\nvar %s = kustchecktrace.Register(%q, %d)\n", i.firstSite, table, len(i.table.Sites)), err
}

func functionName(f *ast.FuncDecl) string {
	if f.Recv == nil || len(f.Recv.List) == 0 {
		return f.Name.Name
	}
	receiver := types.ExprString(f.Recv.List[0].Type)
	if strings.HasPrefix(receiver, "*") {
		receiver = "(" + receiver + ")"
	}
	return receiver + "." + f.Name.Name
}

func (i *instrumenter) visit(node ast.Node) bool {
	for _, c := range conditionsOf(node) {
		site := Site{Condition: i.spelling(c)}
		first := i.addSite(site, c.Pos(), c.End())
		site.Value = true
		i.addSite(site, c.Pos(), c.End())
		i.wrap(c, "kustchecktrace.If("+first+", bool(", "))")
	}
	switch n := node.(type) {
	case *ast.FuncDecl:
		i.countBody(Site{}, n.Pos(), n.Body.Lbrace, n.Body.List)
	case *ast.FuncLit:
		i.countBlock(Site{}, n.Body)
	case *ast.IfStmt:
		i.countBlock(Site{}, n.Body)
		if otherwise, ok := n.Else.(*ast.BlockStmt); ok {
			i.countBlock(Site{}, otherwise)
		}
	case *ast.ForStmt:
		i.countBlock(Site{Loop: true}, n.Body)
	case *ast.RangeStmt:
		i.countBlock(Site{Loop: true}, n.Body)
	case *ast.CaseClause:
		i.countBody(Site{}, n.Pos(), n.Colon, n.Body)
	case *ast.CommClause:
		i.countBody(Site{}, n.Pos(), n.Colon, n.Body)
	}
	i.noteComparisons(node)
	return true
}

// addSite returns the expression for the new site's number.
func (i *instrumenter) addSite(site Site, from, to token.Pos) string {
	site.Function = i.function
	site.Line, site.Column, site.LastLine = i.position(from).Line, i.position(from).Column, i.position(to).Line
	i.table.Sites = append(i.table.Sites, site)
	return fmt.Sprintf("%s+%d", i.firstSite, len(i.table.Sites)-1)
}

func (i *instrumenter) countBlock(site Site, block *ast.BlockStmt) {
	if len(block.List) > 0 {
		i.countBody(site, block.List[0].Pos(), block.Lbrace, block.List)
	}
}

// countBody counts each run of statements that ends at a branch. The first starts at from, and is counted after opener.
func (i *instrumenter) countBody(site Site, from, opener token.Pos, statements []ast.Stmt) {
	at, to := opener+1, opener
	endRun := func() { i.insert(at, " kustchecktrace.Hit("+i.addSite(site, from, to)+"); ") }
	for n, statement := range statements {
		to = statement.End()
		body := bodyOf(statement)
		if body == nil {
			continue
		}
		to = body.Lbrace
		if n+1 < len(statements) {
			endRun()
			site = Site{}
			from = statements[n+1].Pos()
			at = from
		}
	}
	endRun()
}

// bodyOf returns the block of a statement that branches, or nil.
func bodyOf(statement ast.Stmt) *ast.BlockStmt {
	switch s := statement.(type) {
	case *ast.IfStmt:
		return s.Body
	case *ast.ForStmt:
		return s.Body
	case *ast.RangeStmt:
		return s.Body
	case *ast.SwitchStmt:
		return s.Body
	case *ast.TypeSwitchStmt:
		return s.Body
	case *ast.SelectStmt:
		return s.Body
	case *ast.LabeledStmt:
		return bodyOf(s.Stmt)
	}
	return nil
}
