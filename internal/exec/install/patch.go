package install

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// Patch builds a program against edited copies of some modules that it requires.
type Patch struct {
	Modules []string
	// Apply gets their Go files that the program is compiled from, by import path and name. It returns the files to write.
	Apply func(sources tree.Tree) (tree.Tree, error)
}

// apply makes the module in dir use the copies.
func (p Patch) apply(ctx context.Context, dir, main string) error {
	env := append([]string{"GOWORK=off"}, goEnv...)
	copies := filepath.Join(dir, "_patched")
	for _, module := range p.Modules {
		dest := filepath.Join(copies, filepath.FromSlash(module))
		if err := copyModule(ctx, module, dir, dest); err != nil {
			return err
		}
		if err := runGo(ctx, dir, env, "mod", "edit", "-replace="+module+"="+dest); err != nil {
			return err
		}
	}
	const eachFile = `{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}`
	compiled, err := runTool(ctx, dir, env, "go", "list", "-mod=mod", "-deps", "-f", eachFile, main)
	if err != nil {
		return err
	}
	sources := tree.Tree{}
	for name := range strings.FieldsSeq(string(compiled)) {
		if !slices.ContainsFunc(p.Modules, func(module string) bool { return strings.HasPrefix(name, module+"/") }) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(copies, filepath.FromSlash(name)))
		if err != nil {
			return err
		}
		sources[name] = tree.File{Data: data}
	}
	edited, err := p.Apply(sources)
	if err != nil {
		return err
	}
	return edited.Write(copies)
}
