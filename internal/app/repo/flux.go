package repo

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/flux"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

// postBuild is Flux's finisher.
type postBuild struct {
	// spec holds only what counts after kustomize.
	spec      flux.Kustomization
	variables flux.Variables
	release   flux.Release
}

func (p postBuild) finish(outputs []string) (string, error) {
	return p.spec.Finish(outputs[0], p.variables, p.release)
}

func (f *follower) planFlux(c *cluster, object any, parent *Target) *Target {
	t := f.newDeployment(fluxMark, object, c.dir, parent)
	k, err := flux.Parse(object)
	if err != nil {
		t.fault = err.Error()
		return t
	}
	source, foreign := f.fluxSource(c, t, k)
	if foreign != "" {
		t.leaveOutside(foreign)
		return t
	}
	t.skip = unknownPath(k.Path)
	if t.skip != "" {
		return t
	}
	dir := f.sources.locate(k.Path)
	t.renders(dir)
	for at := dir; tree.Within(f.sources.top, at) && at != "/"; at = path.Dir(at) {
		t.reads[path.Join(at, flux.IgnoreFile)] = true
	}
	release := flux.Release(f.Builder.Product.Flux)
	artifact := f.artifact(f.sources.top, source.Ignore)
	file, data, err := k.Generate(artifact, dir, release)
	if err != nil {
		t.fault = err.Error()
	} else {
		flags := func(*kustomization.Reach) cases.Options { return cases.Options{LoadRestrictor: cases.Unrestricted} }
		var p piece
		p, t.skip = f.examine(build{source: artifact, edited: map[string][]byte{file: data}, dir: dir, flags: flags})
		p.ownFlags = true
		t.pieces = []piece{p}
		t.finish = postBuild{spec: flux.Kustomization{CommonMetadata: k.CommonMetadata, PostBuild: k.PostBuild}, release: release}
	}
	isMissing := func(use kustomization.Use) bool { return !use.Exists && !strings.Contains(use.Path, "\n") }
	if len(source.Include) > 0 && (err != nil || slices.ContainsFunc(t.reach().Uses, isMissing)) {
		t.fault, t.mayReadAny = "", true
		t.leaveOutside("needs files that its source includes from another repository")
	}
	return t
}

// unknownPath says why a path cannot be followed, or returns "".
func unknownPath(name string) string {
	if strings.Contains(name, flux.Placeholder) || secrets.Blank(name) != name {
		return "its path has a variable whose value is a Secret's, or is not in the repository"
	}
	return ""
}

// fluxSource returns the source of a Kustomization, and why that is not this repository if it is not.
func (f *follower) fluxSource(c *cluster, t *Target, k flux.Kustomization) (source flux.Source, foreign string) {
	reference := k.SourceRef
	reference.Namespace = cmp.Or(reference.Namespace, t.Deployment.Namespace)
	object := c.find(reference)
	if object == nil {
		object = f.sources.writtenSource(reference, c.dir)
	}
	source, _ = flux.ParseSource(object) // the fields that it could read still count
	isGit := reference.Kind == "GitRepository" || reference.Kind == ""
	fits := f.sources.hasDirectory(k.Path)
	revision := cmp.Or(source.Ref.Commit, source.Ref.Semver, source.Ref.Name)
	if source.Ref.Tag != "" && isGit {
		revision = cmp.Or(revision, "refs/tags/"+source.Ref.Tag)
	}
	switch {
	case reference.Name == flux.BootstrapName:
	case object == nil && isGit && f.sources.locate(k.Path) != f.sources.top: // it was made outside the repository, to read it
	case object == nil:
		foreign = "its source, the " + reference.Kind + " " + reference.Name + ", is not in the repository"
	default:
		foreign = f.sources.foreign(cmp.Or(source.URL, manifest.Text(object, "spec", "endpoint")), revision, fits && isGit)
	}
	return source, foreign
}

// bindVariables gives a Flux Kustomization the values that are known so far, and returns what it still lacks.
func (f *follower) bindVariables(c *cluster, t *Target) []flux.Reference {
	after, isFlux := t.finish.(postBuild)
	if !isFlux {
		return nil
	}
	mask := f.Mask
	if mask == nil {
		mask = func(value string) string { return value }
	}
	after.variables = after.spec.Variables(func(reference flux.Reference) any {
		reference.Namespace = t.Deployment.Namespace
		return c.find(reference)
	}, mask)
	t.finish = after
	return after.variables.Absent
}

// artifact returns the files under top that Flux sees.
func (r *Repo) artifact(top, ignore string) *flux.Artifact {
	key := [2]string{top, ignore}
	if r.artifacts[key] == nil {
		r.artifacts[key] = flux.NewArtifact(written{r.source}, top, ignore, isOurs)
	}
	return r.artifacts[key]
}

// isOurs reports whether a file is kustcheck's own. Such a one is never taken for a manifest.
func isOurs(name string) bool {
	return path.Base(name) == ConfigName || path.Base(name) == SnapshotName
}
