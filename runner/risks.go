package runner

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
)

// risks says how an operation would go beyond its own files and what is served for it, and how it could run a
// program of its own choosing. Each is "" if it would not.
func risks(input cases.Input, engine engines.Info) (outside, executes string) {
	local, served := input.Split()
	o := input.Options
	var reaches []*kustomization.Reach
	switch input.Operation {
	case cases.Build:
		reaches = append(reaches, kustomization.ScanTree(local, input.Dir))
		if o.AbsolutePaths { // a mark inside a path could lead to any kustomization of the input
			reaches = append(reaches, kustomization.ScanAll(local, input.Dir))
		}
	case cases.Commands:
		o.LoadRestrictor = cases.Unrestricted // edit has none
		reaches = append(reaches, kustomization.ScanAll(local, input.Dir))
		outside = commandsLeave(input)
	default:
		return "", ""
	}
	if o.Served != nil {
		reaches = append(reaches, kustomization.ScanAll(served, "."))
		for _, clone := range clones(o.Served, served) {
			if clone.Check() != nil {
				outside = "serves a link that leads outside its files"
			}
			reaches = append(reaches, kustomization.ScanAll(clone, "clone"))
		}
	}
	for _, reach := range reaches {
		outside = cmp.Or(outside, leaves(reach, o))
		executes = cmp.Or(executes, runsThroughHelm(reach, o, engine.KustomizeVersion))
	}
	if o.Plugins {
		executes = cmp.Or(runsPlugin(reaches[0], local, o), executes)
	}
	return outside, executes
}

// clones returns each served commit as it lies once it is cloned: one level below the run's private directory.
func clones(declared *cases.Served, served cases.Tree) (trees []cases.Tree) {
	for _, repository := range declared.Repositories {
		for _, commit := range repository.Commits {
			trees = append(trees, tree.Nested(tree.Under(served, commit.From), "clone"))
		}
	}
	return trees
}

func leaves(reach *kustomization.Reach, o cases.Options) string {
	restricted := o.LoadRestrictor != cases.Unrestricted
	unserved := slices.DeleteFunc(slices.Clone(reach.Remotes), o.Served.Reaches)
	escape := reach.Escape(tree.Mount, restricted)
	switch {
	case len(unserved) > 0:
		return "needs the network for " + remotes.Shown(unserved[0])
	case escape != "":
		return "reads " + escape + ", which lies outside its files"
	case hidesConfigs(reach, o) && !restricted:
		return "rewrites its plugin configs, which could then name any file without the load restrictor"
	}
	return ""
}

// hidesConfigs reports whether only a build would show what its plugin configs say.
func hidesConfigs(reach *kustomization.Reach, o cases.Options) bool {
	return reach.Rewritten || reach.RemoteConfigs && o.Served != nil
}

func runsThroughHelm(reach *kustomization.Reach, o cases.Options, version string) (executes string) {
	// These releases inflate charts without being asked to, with any program that the input names.
	runsHelmBin := semver.Compare(version, "v3.8.7") >= 0 && semver.Compare(version, "v4.1.0") < 0
	helm := o.Helm || o.Plugins // kustomize turns helm on with plugins
	for _, use := range reach.Uses {
		switch {
		case use.HelmBin != "" && runsHelmBin:
			executes = "would run " + use.HelmBin + " as helm"
		case use.Flag != "" && (helm || runsHelmBin):
			executes = "would pass " + use.Flag + " to helm"
		}
	}
	if hidesConfigs(reach, o) && (helm || reach.Helm && runsHelmBin) {
		return "builds its own plugin configs, which could pass any flag to helm"
	}
	return executes
}

// runsPlugin returns "" if kustcheck's function is the only program that a build with plugins could start.
func runsPlugin(reach *kustomization.Reach, files cases.Tree, o cases.Options) string {
	if len(o.Functions) == 0 {
		return "turns on plugins"
	}
	for _, name := range files.Paths() {
		if f := files[name]; f.Executable || f.Symlink != "" || path.Ext(name) == ".so" {
			return "turns on plugins, and " + name + " could be one"
		}
	}
	calls, err := reach.Calls()
	if err != nil {
		return err.Error()
	}
	for _, call := range calls {
		variables := map[string]string{}
		for _, name := range call.Env {
			variables[name] = ""
		}
		switch {
		case !tree.Within(tree.Mount, call.Path):
			return "would run a program outside its files"
		case cases.Options{Env: variables}.Validate() != nil:
			return "would give a function the variables " + strings.Join(slices.Sorted(maps.Keys(variables)), ", ")
		}
	}
	return ""
}
