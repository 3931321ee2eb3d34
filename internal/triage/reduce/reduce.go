// Package reduce shrinks an input while it keeps some property. It is the project's one reducer.
package reduce

import (
	"context"
	"maps"
	"math"
	"path"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Input returns the smallest input that it can find for which keeps holds; the caller has checked
// that it holds for input. keeps is called one at a time, never twice for one input, and must not
// change its argument. After an error, a cancelled ctx included, the best input so far is returned too.
func Input(ctx context.Context, input cases.Input, keeps func(context.Context, cases.Input) (bool, error)) (cases.Input, error) {
	r := &reducer{ctx: ctx, keeps: keeps, best: input.WithDefaults(), tried: map[string]bool{input.Digest(): true}}
	// The first round may grow an input by respelling it, and some YAML grows each time that it is written.
	for smallest := math.MaxInt; r.err == nil; {
		r.dropOptions()
		r.dropUnreached()
		r.descend()
		// Kustomizations go first: each entry that one loses can take whole files with it.
		r.shrinkFiles(isKustomization)
		r.absorbDirectories()
		r.shrinkFiles(func(name string) bool { return !isKustomization(name) })
		if weight(r.best) >= smallest {
			r.joinResources()
			r.inlinePatches()
			r.reroot()
		}
		if weight(r.best) >= smallest {
			break
		}
		smallest = weight(r.best)
	}
	return r.best, r.err
}

// weight orders inputs by their files, and then by their bytes.
func weight(in cases.Input) int {
	const perFile = 1 << 16
	return perFile*len(in.Files) + in.Files.Size()
}

type reducer struct {
	ctx   context.Context
	keeps func(context.Context, cases.Input) (bool, error)
	best  cases.Input
	tried map[string]bool
	err   error
}

// try edits a copy of the best input, and adopts it if it keeps the property.
func (r *reducer) try(edit func(*cases.Input)) bool {
	if r.err == nil {
		r.err = r.ctx.Err()
	}
	if r.err != nil {
		return false
	}
	candidate := r.best
	candidate.Files = maps.Clone(r.best.Files)
	edit(&candidate)
	digest := candidate.Digest()
	if r.tried[digest] || len(candidate.Files) == 0 || candidate.Files.Check() != nil || !keepsSetting(r.best, candidate) {
		return false
	}
	r.tried[digest] = true
	var kept bool
	kept, r.err = r.keeps(r.ctx, candidate)
	if !kept || r.err != nil {
		return false
	}
	r.best = candidate
	return true
}

// keepsSetting reports whether an edit leaves the commands, and the files that are served: a commit's hash depends on those.
func keepsSetting(before, after cases.Input) bool {
	_, served := before.Split()
	_, stillServed := after.Split()
	sameServed := after.Options.Served == nil || served.Digest() == stillServed.Digest()
	return sameServed && len(after.Options.Commands) == len(before.Options.Commands)
}

// setData replaces a file's content and keeps its mode.
func setData(files cases.Tree, name string, data []byte) {
	f := files[name]
	f.Data = data
	files[name] = f
}

func isKustomization(name string) bool {
	return slices.Contains(kustomization.FileNames, path.Base(name))
}

func (r *reducer) dropOptions() {
	r.try(func(in *cases.Input) { in.Options = cases.Options{} })
	r.try(func(in *cases.Input) { in.Options.Env = nil })
	r.try(func(in *cases.Input) { in.Options.LoadRestrictor = "" })
	r.try(func(in *cases.Input) { in.Options.Reorder = "" })
	r.try(func(in *cases.Input) { in.Options.ManagedByLabel = false })
}

func (r *reducer) dropUnreached() {
	if r.best.Operation == cases.Build {
		r.try(keepReached)
	}
}

func keepReached(in *cases.Input) {
	local, _ := in.Split()
	reach := kustomization.ScanTree(local, in.Dir)
	maps.DeleteFunc(in.Files, func(name string, _ cases.File) bool {
		_, isLocal := local[name]
		_, reached := reach.Entries[path.Join(tree.Mount, name)]
		return isLocal && !reached
	})
}

// shrinkFiles shrinks the chosen files in the order that a build reaches them.
func (r *reducer) shrinkFiles(chosen func(name string) bool) {
	done := map[string]bool{}
	for {
		names := r.inBuildOrder()
		next := slices.IndexFunc(names, func(name string) bool { return chosen(name) && !done[name] })
		if next < 0 || r.err != nil {
			return
		}
		done[names[next]] = true
		r.shrinkFile(names[next])
		r.dropUnreached()
	}
}

func (r *reducer) inBuildOrder() []string {
	rank := map[string]int{r.best.Dir: -1}
	for i, use := range slices.Backward(kustomization.ScanTree(r.best.Files, r.best.Dir).Uses) {
		if name := tree.Rel(tree.Mount, use.Target); name != r.best.Dir {
			rank[name] = i
		}
	}
	return slices.SortedStableFunc(slices.Values(r.best.Files.Paths()), func(a, b string) int { return rank[path.Dir(a)] - rank[path.Dir(b)] })
}

// sift removes as many of items as it can, in runs of falling length. adopt is offered what would remain.
func sift[T any](items []T, adopt func(rest []T) bool) []T {
	for size := len(items); size > 0; size = min(size/2, len(items)) {
		// From the end, because later entries tend to depend on earlier ones.
		for end := len(items); end > 0; end -= size {
			if rest := slices.Concat(items[:max(end-size, 0)], items[end:]); adopt(rest) {
				items = rest
			}
		}
	}
	return items
}
