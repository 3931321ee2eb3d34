package install

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// writeOverlay returns the file for go's -overlay flag, or "" if the build sees the checkout as it is.
func (c Checkout) writeOverlay(ctx context.Context, dir string, env []string) (string, error) {
	files := c.Overlay
	placeOf := func(name string) string { return filepath.Join(c.Main, name) }
	if c.Edit != nil {
		sources, modules, err := c.ownSources(ctx, env)
		if err != nil {
			return "", err
		}
		if files, err = c.Edit(sources); err != nil {
			return "", err
		}
		placeOf = modules.placeOf
	}
	if len(files) == 0 {
		return "", nil
	}
	copies := filepath.Join(dir, "overlay")
	overlay := struct{ Replace map[string]string }{Replace: map[string]string{}}
	for name := range files {
		overlay.Replace[placeOf(name)] = filepath.Join(copies, name)
	}
	data, _ := json.Marshal(overlay) // only strings
	file := filepath.Join(dir, "overlay.json")
	return file, errors.Join(os.MkdirAll(copies, 0o777), files.Write(copies), os.WriteFile(file, data, 0o666))
}

// moduleDirs has the directory of each module, by its path.
type moduleDirs map[string]string

// placeOf returns where a file lies, given its import path and name.
func (m moduleDirs) placeOf(name string) string {
	module := path.Dir(name)
	for m[module] == "" && module != "." {
		module = path.Dir(module)
	}
	return filepath.Join(m[module], strings.TrimPrefix(name, module))
}

// ownSources reads the Go files of kustomize's that the command is compiled from, by import path and name. It leaves
// out those in the module cache, which no overlay may replace.
func (c Checkout) ownSources(ctx context.Context, env []string) (tree.Tree, moduleDirs, error) {
	listed, err := runTool(ctx, c.Main, slices.Concat(env, goEnv), "go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,Module", ".")
	if err != nil {
		return nil, nil, err
	}
	sources, modules := tree.Tree{}, moduleDirs{}
	for packages := json.NewDecoder(strings.NewReader(string(listed))); packages.More(); {
		var p struct {
			ImportPath, Dir string
			GoFiles         []string
			Module          struct {
				Path, Dir string
				Main      bool
				Replace   *struct{ Version string }
			}
		}
		if err := packages.Decode(&p); err != nil {
			return nil, nil, err
		}
		isLocal := p.Module.Main || p.Module.Replace != nil && p.Module.Replace.Version == ""
		if !isLocal || !strings.HasPrefix(p.ImportPath, path.Dir(KustomizeModule)+"/") {
			continue
		}
		modules[p.Module.Path] = p.Module.Dir
		for _, name := range p.GoFiles {
			data, err := os.ReadFile(filepath.Join(p.Dir, name))
			if err != nil {
				return nil, nil, err
			}
			sources[p.ImportPath+"/"+name] = tree.File{Data: data}
		}
	}
	return sources, modules, nil
}
