package runner

import (
	"cmp"
	"context"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Outcome is what became of one operation. Its Error and Warnings are free of the paths, times and
// addresses that differ from run to run. The Output of set and commands is a txtar of the files that changed.
type Outcome struct {
	engines.Response
	// Skipped is why the engine was not asked at all, or "".
	Skipped string
}

type job struct {
	cases.Input
	limits        engines.Limits
	needsWarnings bool
}

func (r *Runner) execute(ctx context.Context, engine engines.Engine, j job) (Outcome, error) {
	if err := j.Options.Validate(); err != nil {
		return Outcome{}, err
	}
	if j.Dir != "." {
		if err := tree.CheckPath(j.Dir); err != nil {
			return Outcome{}, err
		}
	}
	info := engine.Info()
	if part := j.OptionalPart(); part != "" && !info.Extended {
		return Outcome{Response: engines.Response{Status: engines.Unsupported, Error: "the engine lacks " + part}}, nil
	}
	var helm install.HelmProgram
	var noHelm string
	if j.Options.Helm {
		helm, noHelm = r.helm.find(ctx, j.Options.HelmMajor, j.Options.HelmVersion)
	}
	missing := cmp.Or(noHelm, r.missingForStandIns(ctx, j.Options))
	tools := helm.Version
	if j.Options.Served != nil {
		tools += r.git.version
	}
	var entry cacheEntry
	if r.CacheDir != "" && info.Hermetic {
		entry = newCacheEntry(r.CacheDir, info, j.Digest(), tools, j.limits)
	}
	// Only what passed the checks below is ever stored, so a hit is spared their cost.
	if response, cached := entry.load(); cached {
		return Outcome{Response: Normalize(response)}, nil
	}
	outside, executes := risks(j.Input, info)
	switch {
	case outside != "" && !r.AllowRemote:
		return Outcome{Skipped: outside + "; --allow-remote runs it"}, nil
	case executes != "" && !r.AllowExec:
		return Outcome{Skipped: executes + "; --allow-exec runs it"}, nil
	case missing != "":
		return Outcome{Skipped: missing}, ctx.Err()
	}
	request := engines.Request{
		Operation: j.Operation, Dir: j.Dir, Options: j.Options, Helm: helm.Path, AllowRemote: outside != "",
		Isolated: j.needsWarnings || mentionsOpenAPI(j.Files), Limits: j.limits,
	}
	response, err := r.inSandbox(ctx, engine, request, j.Input)
	if err == nil && response.Transient {
		response, err = r.inSandbox(ctx, engine, request, j.Input)
	}
	if err != nil {
		return Outcome{}, err
	}
	if outside == "" && executes == "" {
		entry.store(response)
	}
	return Outcome{Response: Normalize(response)}, nil
}

// mentionsOpenAPI finds inputs that must not share a process: kustomize keeps one schema for all
// builds, and the openapi field both replaces it and is affected by earlier use of it.
func mentionsOpenAPI(files cases.Tree) bool {
	return kustomization.NewSurvey(files).Uses("openapi")
}
