package guest

import (
	_ "embed" // for the source of package fault
	"encoding/json"
	"fmt"
	"go/ast"
	"maps"
	"path"
	"strings"

	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

//go:embed fault/fault.go
var faultSource []byte

const (
	upstream = "sigs.k8s.io/kustomize/"
	// faultPackage lies in kyaml, which api may import too.
	faultPackage = upstream + "kyaml/kustcheckfault"
	// plantingFormat must change whenever Plant does, since built programs are cached.
	plantingFormat = 1
)

// Condition is that of an if statement, or a case of a switch without a tag. Its index in the list is what
// package fault knows it by.
type Condition struct {
	// Position is FILE:LINE:COLUMN, from the top of kustomize's repository.
	Position string `json:"position"`
	Function string `json:"function"`
	Text     string `json:"condition"`
}

// Faulty is kustomize's own command, with a switch on each condition of its api and kyaml modules.
func Faulty(version string) install.GoProgram {
	return install.GoProgram{
		Name: "faulty@" + version, Requires: kustomize + "@" + version, Main: kustomize,
		Files:      tree.Tree{"key": {Data: fmt.Appendf(nil, "%d\n%s", plantingFormat, faultSource)}},
		BuildFlags: []string{"-ldflags=-s -w " + install.VersionFlag(version)},
		Patch:      &install.Patch{Modules: []string{upstream + "api", upstream + "kyaml"}, Apply: Plant},
	}
}

// Plant takes Go files by import path and name, and returns them with their switches, and package fault.
func Plant(sources tree.Tree) (tree.Tree, error) {
	var p planter
	planted := maps.Clone(sources)
	for _, name := range sources.Paths() {
		// A fault there could write or delete outside the run's directory.
		if path.Dir(name) == upstream+"kyaml/filesys" {
			continue
		}
		data, err := p.plant(strings.TrimPrefix(name, upstream), sources[name].Data)
		if err != nil {
			return nil, err
		}
		planted[name] = tree.File{Data: data}
	}
	list, err := json.Marshal(p.conditions)
	planted[faultPackage+"/fault.go"] = tree.File{Data: faultSource}
	planted[faultPackage+"/list.go"] = tree.File{Data: fmt.Appendf(nil, "package fault\n\nfunc init() { Offer(%q) }\n", list)}
	return planted, err
}

type planter struct{ conditions []Condition }

func (p *planter) plant(name string, source []byte) ([]byte, error) {
	file, err := parseSource(name, source)
	if err != nil {
		return nil, err
	}
	for _, declaration := range file.Decls {
		function := ""
		if f, ok := declaration.(*ast.FuncDecl); ok {
			function = f.Name.Name
		}
		for node := range ast.Preorder(declaration) {
			for _, c := range conditionsOf(node) {
				file.wrap(c, fmt.Sprintf("kustcheckfault.At(%d, bool(", len(p.conditions)), "))")
				p.conditions = append(p.conditions, Condition{Position: file.position(c.Pos()).String(), Function: function, Text: file.spelling(c)})
			}
		}
	}
	if len(file.insertions) > 0 {
		file.addImport("kustcheckfault", faultPackage)
	}
	return file.edited(), nil
}
