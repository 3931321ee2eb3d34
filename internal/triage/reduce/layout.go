package reduce

import (
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// subdirectories returns the references of the best input that lead to directories which it builds.
func (r *reducer) subdirectories() []kustomization.Use {
	reach := kustomization.ScanTree(r.best.Files, r.best.Dir)
	return slices.DeleteFunc(reach.Uses, func(use kustomization.Use) bool {
		return !use.Role.Builds() || !reach.Entries[use.Target].Directory || !tree.Within(tree.Mount, use.Target) || use.Target == reach.Dir
	})
}

// descend builds a base in place of its overlay.
func (r *reducer) descend() {
	for slices.ContainsFunc(r.subdirectories(), func(use kustomization.Use) bool {
		return r.try(func(in *cases.Input) {
			in.Dir = tree.Rel(tree.Mount, use.Target)
			keepReached(in)
		})
	}) {
	}
}

// reroot makes the built directory the top of the tree, if nothing lies outside it.
func (r *reducer) reroot() {
	files := cases.Tree{}
	for name, f := range r.best.Files {
		inner, inside := strings.CutPrefix(name, r.best.Dir+"/")
		if !inside {
			return
		}
		files[inner] = f
	}
	r.try(func(in *cases.Input) { in.Files, in.Dir = files, "." })
}

func (r *reducer) absorbDirectories() {
	for slices.ContainsFunc(r.subdirectories(), func(use kustomization.Use) bool {
		return r.try(func(in *cases.Input) { absorb(in, use) })
	}) {
	}
}

// absorb merges a base or a Component into the kustomization that lists it. The two are not always
// equivalent; the property decides.
func absorb(in *cases.Input, use kustomization.Use) {
	outerDir, innerDir := tree.Rel(tree.Mount, use.From), tree.Rel(tree.Mount, use.Target)
	outerName, outer := kustomization.Root(in.Files, outerDir)
	_, inner := kustomization.Root(in.Files, innerDir)
	if outer == nil || inner == nil || use.Role == kustomization.Plugin {
		return
	}
	// The load restrictor wants the inner files beside the outer kustomization.
	moved, files := map[string]string{}, cases.Tree{}
	for _, ref := range kustomization.ScanTree(in.Files, innerDir).Uses {
		f, isFile := in.Files[tree.Rel(tree.Mount, ref.Target)]
		switch {
		case ref.From != use.Target:
		case ref.Target == use.Target || ref.Target == use.From: // a cycle would be absorbed for ever
			return
		case isFile && !f.Directory:
			name := path.Base(ref.Target)
			for taken(path.Join(outerDir, name), in.Files, files) {
				name = path.Base(use.Target) + "-" + name
			}
			moved[ref.Path] = name
			files[path.Join(outerDir, name)] = f
		case ref.Exists:
			moved[ref.Path] = tree.Rel(use.From, ref.Target)
		}
	}
	yamlnode.Walk(inner, func(n *yaml.Node) {
		if name, ok := moved[n.Value]; ok {
			n.Value = name
		}
	})
	for _, field := range []string{"resources", "bases", "components"} {
		if list := yamlnode.Get(outer, field); yamlnode.IsList(list) {
			list.Content = slices.DeleteFunc(list.Content, func(n *yaml.Node) bool { return n.Value == use.Path })
		}
	}
	for _, entry := range entries(inner) {
		key, value := entry[0].Value, entry[1]
		own := yamlnode.Get(outer, key)
		switch {
		case key == "kind" || key == "apiVersion":
		case own == nil:
			yamlnode.Set(outer, key, value)
		case yamlnode.IsList(own) && use.Role == kustomization.Component:
			own.Content = append(own.Content, yamlnode.Items(value)...)
		case yamlnode.IsList(own):
			own.Content = slices.Concat(yamlnode.Items(value), own.Content)
		}
	}
	before := len(in.Files)
	candidate := cases.Input{Dir: in.Dir, Files: files}
	maps.Copy(files, in.Files)
	setData(files, outerName, yamlnode.Format(outer))
	keepReached(&candidate)
	if len(files) < before {
		in.Files = files
	}
}

func taken(name string, trees ...cases.Tree) bool {
	return slices.ContainsFunc(trees, func(files cases.Tree) bool { _, exists := files[name]; return exists })
}

// editKustomizations tries an edit at each position of a list field, in every kustomization.
// edit returns false if it has nothing to do there.
func (r *reducer) editKustomizations(field string, edit func(files cases.Tree, dir string, list *yaml.Node, i int) bool) {
	for _, name := range r.best.Files.Paths() {
		_, k := kustomization.Root(r.best.Files, path.Dir(name))
		for i := len(yamlnode.Items(k, field)) - 1; i >= 0 && isKustomization(name); i-- {
			r.try(func(in *cases.Input) {
				name, k := kustomization.Root(in.Files, path.Dir(name))
				if i < len(yamlnode.Items(k, field)) && edit(in.Files, path.Dir(name), yamlnode.Get(k, field), i) {
					setData(in.Files, name, yamlnode.Format(k))
					keepReached(in)
				}
			})
		}
	}
}

// joinResources puts neighbouring resource files into one.
func (r *reducer) joinResources() {
	r.editKustomizations("resources", func(files cases.Tree, dir string, list *yaml.Node, i int) bool {
		if i == 0 {
			return false
		}
		first, second := path.Join(dir, list.Content[i-1].Value), path.Join(dir, list.Content[i].Value)
		if first == second || len(files[first].Data) == 0 || len(files[second].Data) == 0 {
			return false
		}
		setData(files, first, slices.Concat(files[first].Data, []byte("---\n"), files[second].Data))
		list.Content = slices.Delete(list.Content, i, i+1)
		return true
	})
}

// fewFiles is as many files as a reader takes in at once.
const fewFiles = 3

// inlinePatches saves files where there are many. Elsewhere a patch stays as its author had it.
func (r *reducer) inlinePatches() {
	r.editKustomizations("patches", func(files cases.Tree, dir string, list *yaml.Node, i int) bool {
		patch := files[path.Join(dir, yamlnode.Text(list.Content[i], "path"))].Data
		if len(files) <= fewFiles || len(patch) == 0 || !yamlnode.IsMap(list.Content[i]) {
			return false
		}
		yamlnode.Delete(list.Content[i], "path")
		yamlnode.Set(list.Content[i], "patch", yamlnode.String(string(patch)))
		return true
	})
}
