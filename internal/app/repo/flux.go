package repo

import (
	"cmp"
	"fmt"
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
	excerpt, err := f.excerpt(c, k.SourceRef, t.Deployment.Namespace)
	if err != nil {
		t.mayReadAny = true
		t.leaveOutside(fmt.Sprintf("its source, the %s %s, %v", k.SourceRef.Kind, k.SourceRef.Name, err))
		return t
	}
	inSource := path.Join(excerpt.Top, path.Join("/", k.Path))
	source, foreign := f.fluxSource(c, excerpt.Source, inSource)
	if foreign != "" {
		t.leaveOutside(foreign)
		return t
	}
	t.skip = unknownPath(k.Path)
	if t.skip != "" {
		return t
	}
	dir := f.sources.locate(inSource)
	t.renders(dir)
	for at := dir; tree.Within(f.sources.top, at) && at != "/"; at = path.Dir(at) {
		t.reads[path.Join(at, flux.IgnoreFile)] = true
	}
	release := flux.Release(f.Builder.Product.Flux())
	artifact := f.artifact(f.sources.top, source.Ignore)
	if excerpt.Dirs != nil {
		copied := make([]string, len(excerpt.Dirs))
		for i, name := range excerpt.Dirs {
			copied[i] = f.sources.locate(name)
		}
		artifact = artifact.Narrow(copied)
	}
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

// excerpt looks through an ArtifactGenerator. Any other source is its own excerpt, with no Dirs.
func (f *follower) excerpt(c *cluster, reference flux.Reference, namespace string) (flux.Excerpt, error) {
	reference.Namespace = cmp.Or(reference.Namespace, namespace)
	object := f.sources.find(c, reference)
	if manifest.Identify(object).Group != flux.GeneratorGroup {
		return flux.Excerpt{Source: reference}, nil
	}
	excerpt, err := flux.ParseGenerator(object).Excerpt(reference.Name)
	excerpt.Source.Namespace = cmp.Or(excerpt.Source.Namespace, reference.Namespace)
	return excerpt, err
}

// fluxSource returns a source, and why that is not this repository if it is not. dir is the path that is asked of it.
func (f *follower) fluxSource(c *cluster, reference flux.Reference, dir string) (source flux.Source, foreign string) {
	object := f.sources.find(c, reference)
	source, _ = flux.ParseSource(object) // the fields that it could read still count
	isGit := reference.Kind == "GitRepository" || reference.Kind == ""
	fits := f.sources.hasDirectory(dir)
	revision := cmp.Or(source.Ref.Commit, source.Ref.Semver, source.Ref.Name)
	if source.Ref.Tag != "" && isGit {
		revision = cmp.Or(revision, "refs/tags/"+source.Ref.Tag)
	}
	switch {
	case reference.Name == flux.BootstrapName && reference.Kind != flux.GeneratedKind:
	case object == nil && isGit && f.sources.locate(dir) != f.sources.top: // it was made outside the repository, to read it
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
