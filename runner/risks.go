package runner

import (
	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// risks says how a build would go beyond its own files, and how it could run a program of its own
// choosing. Each is "" if it would not.
func risks(input cases.Input, engine engines.Info) (outside, executes string) {
	if input.Operation != cases.Build {
		return "", ""
	}
	reach := kustomization.ScanTree(input.Files, input.Dir)
	restricted := input.Options.LoadRestrictor != cases.Unrestricted
	escape := reach.Escape(tree.Mount, restricted)
	switch {
	case len(reach.Remotes) > 0:
		outside = "needs the network for " + reach.Remotes[0]
	case escape != "":
		outside = "reads " + escape + ", which lies outside its files"
	case reach.Rewritten && !restricted:
		outside = "rewrites its plugin configs, which could then name any file without the load restrictor"
	}

	// These releases inflate charts without being asked to, with any program that the input names.
	version := engine.KustomizeVersion
	runsHelmBin := semver.Compare(version, "v3.8.7") >= 0 && semver.Compare(version, "v4.1.0") < 0
	for _, use := range reach.Uses {
		switch {
		case use.HelmBin != "" && runsHelmBin:
			executes = "would run " + use.HelmBin + " as helm"
		case use.Flag != "" && (input.Options.Helm || runsHelmBin):
			executes = "would pass " + use.Flag + " to helm"
		}
	}
	switch {
	case input.Options.Plugins:
		executes = "turns on plugins"
	case reach.Rewritten && (input.Options.Helm || reach.Helm && runsHelmBin):
		executes = "builds its own plugin configs, which could pass any flag to helm"
	}
	return outside, executes
}
