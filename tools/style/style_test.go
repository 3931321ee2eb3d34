// Package style holds the source to the one rule of style that no linter has.
package style

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestStyle(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "style")
}

// hiddenEffects returns where the header of an if or a switch does more than prepare its own test.
// An if may declare variables, or assign the results of one call whose error it then checks. A
// switch may only bind a type.
func hiddenEffects(name string, source []byte) []string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	Expect(err).NotTo(HaveOccurred())
	var places []string
	for node := range ast.Preorder(file) {
		var header ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			if !preparesTest(node) {
				header = node.Init
			}
		case *ast.SwitchStmt:
			header = node.Init
		case *ast.TypeSwitchStmt:
			header = node.Init
		}
		if header != nil {
			places = append(places, files.Position(header.Pos()).String())
		}
	}
	return places
}

func preparesTest(statement *ast.IfStmt) bool {
	assignment, assigns := statement.Init.(*ast.AssignStmt)
	if !assigns {
		return false
	}
	if assignment.Tok == token.DEFINE {
		return true
	}
	test, compares := statement.Cond.(*ast.BinaryExpr)
	return compares && test.Op == token.NEQ && isErr(test.X) && len(assignment.Rhs) == 1 && isErr(assignment.Lhs[len(assignment.Lhs)-1])
}

func isErr(e ast.Expr) bool {
	name, isName := e.(*ast.Ident)
	return isName && name.Name == "err"
}

var _ = Describe("the headers of if and switch", func() {
	DescribeTable("are judged", func(statement string, hidden int) {
		Expect(hiddenEffects("example.go", []byte("package p\nfunc f() {"+statement+"}"))).To(HaveLen(hidden))
	},
		Entry("a declaration", "if v, ok := m[k]; ok {}", 0),
		Entry("a checked error", "if v, err = g(); err != nil {}", 0),
		Entry("an assignment", "if seen[k] = true; v {}", 1),
		Entry("an increment", "if n++; n > 1 {}", 1),
		Entry("a call", "if g(); v {}", 1),
		Entry("a switch with a statement", "switch err = nil; {}", 1),
	)

	It("hide no effect anywhere in the project", func() {
		const root = "../.."
		var places []string
		read := 0
		Expect(filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".go") {
				return err
			}
			source, err := os.ReadFile(name)
			places = append(places, hiddenEffects(strings.TrimPrefix(name, root+"/"), source)...)
			read++
			return err
		})).To(Succeed())
		Expect(read).To(BeNumerically(">", 100))
		Expect(strings.Join(places, "\n")).To(BeEmpty())
	})
})
