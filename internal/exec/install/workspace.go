package install

import (
	"context"
	"errors"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// libraries are the modules beside kustomize's command that it is built from.
var libraries = []string{"api", "kyaml", "cmd/config"}

// writeWorkspace returns the GOWORK to build the checkout with. That is a copy of its go.work in dir, since
// go updates the go.work.sum beside it. The copy always uses the checkout's own libraries: at a release
// without a go.work, go would download them instead, and miss every edit to them.
func (c Checkout) writeWorkspace(ctx context.Context, dir string) (string, error) {
	work, sums, err := c.ownWorkspace(ctx)
	switch {
	case err != nil:
		return "", err
	// A vendored build is what the checkout asks for, and writes nothing.
	case work == nil && isVendored(c.Main):
		return "off", nil
	case work != nil && isVendored(filepath.Dir(work.Syntax.Name)):
		return work.Syntax.Name, nil
	case work == nil:
		work = &modfile.WorkFile{Syntax: &modfile.FileSyntax{}}
	}
	modules := []string{c.Main}
	for _, library := range libraries {
		modules = append(modules, filepath.Join(filepath.Dir(c.Main), library))
	}
	for _, module := range modules {
		if err := useIfKustomize(work, module); err != nil {
			return "", err
		}
	}
	if len(work.Use) < 2 && len(work.Replace) == 0 {
		return "off", nil
	}
	work.Cleanup()
	file := filepath.Join(dir, "go.work")
	return file, errors.Join(os.WriteFile(file, modfile.Format(work.Syntax), 0o666), os.WriteFile(file+".sum", sums, 0o666))
}

func isVendored(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "vendor", "modules.txt"))
	return err == nil
}

// ownWorkspace returns the go.work that go would build the checkout with, with its paths made absolute, and
// its sums. It returns nil if there is none, or if that one does not hold the checkout.
func (c Checkout) ownWorkspace(ctx context.Context) (work *modfile.WorkFile, sums []byte, err error) {
	output, err := runTool(ctx, c.Main, []string{"GOTOOLCHAIN=local", "PWD=" + c.Main}, "go", "env", "GOWORK")
	file := strings.TrimSpace(string(output))
	if err != nil || file == "" || file == "off" {
		return nil, nil, err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	work, err = modfile.ParseWork(file, data, nil)
	if err != nil {
		return nil, nil, err
	}
	var uses []*modfile.Use
	for _, use := range work.Use {
		uses = append(uses, &modfile.Use{Path: resolve(filepath.Dir(file), use.Path)})
	}
	if !slices.ContainsFunc(uses, func(use *modfile.Use) bool { return use.Path == c.Main }) {
		return nil, nil, nil
	}
	work.SetUse(uses)
	for _, r := range slices.Clone(work.Replace) {
		if r.New.Version == "" { // a directory
			err = errors.Join(err, work.AddReplace(r.Old.Path, r.Old.Version, resolve(filepath.Dir(file), r.New.Path), ""))
		}
	}
	work.Cleanup()
	sums, _ = os.ReadFile(file + ".sum") // go looks up the sums that are missing
	return work, sums, err
}

// resolve returns the absolute path, without links, that path has from dir. go reports one that leads nowhere.
func resolve(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if resolved, err := tree.DiskPath(path); err == nil {
		return tree.HostPath(resolved)
	}
	return path
}

// useIfKustomize adds the module in dir to a workspace, if it is one of kustomize's.
func useIfKustomize(work *modfile.WorkFile, dir string) error {
	file := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	mod, err := modfile.ParseLax(file, data, nil)
	if err != nil || !strings.HasPrefix(modfile.ModulePath(data), "sigs.k8s.io/kustomize/") {
		return err
	}
	needed := "1.18" // the first Go with workspaces
	for _, stated := range []*modfile.Go{work.Go, mod.Go} {
		if stated != nil && version.Compare("go"+stated.Version, "go"+needed) > 0 {
			needed = stated.Version
		}
	}
	return errors.Join(work.AddGoStmt(needed), work.AddUse(resolve("", dir), ""))
}
