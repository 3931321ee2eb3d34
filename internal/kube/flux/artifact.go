package flux

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore"
	"github.com/fluxcd/pkg/sourceignore/gitignore"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// IgnoreFile holds patterns for what Flux leaves out.
const IgnoreFile = sourceignore.IgnoreFile

// Source is the part of a GitRepository's or an OCIRepository's spec that says which files it has.
type Source struct {
	URL string
	Ref struct{ Tag, Semver, Commit, Name string }
	// Ignore adds to the repository's .sourceignore files.
	Ignore string
	// Include copies other repositories into this one's artifact.
	Include []struct{ Repository Reference }
}

// ParseSource reads a source object.
func ParseSource(doc any) (Source, error) {
	var object struct{ Spec Source }
	err := manifest.Decode(doc, &object)
	return object.Spec, err
}

// Artifact is the part of a repository that Flux hands to kustomize. It has no symbolic link, and nothing outside.
type Artifact struct {
	tree.Source
	top string
	// kept are the names in it, directories too.
	kept map[string]bool
}

// NewArtifact filters what lies under top. ignore is a Source's. The files for which isOurs holds are left out too.
func NewArtifact(src tree.Source, top, ignore string, isOurs func(name string) bool) *Artifact {
	steps := func(name string) []string { return strings.Split(name, "/") }
	var files []string
	var patterns []gitignore.Pattern
	tree.Walk(src, top, func(name string, f tree.File) bool {
		if f.Directory {
			rules, _ := src.Read(path.Join(name, IgnoreFile)) // most have none
			patterns = append(patterns, sourceignore.ReadPatterns(bytes.NewReader(text.Decode(rules)), steps(name))...)
		} else if f.Symlink == "" && !isOurs(name) {
			files = append(files, name)
		}
		return true
	})
	patterns = append(patterns, sourceignore.ReadPatterns(strings.NewReader(ignore), steps(top))...)
	// Any pattern at all replaces the default exclusions.
	if len(patterns) == 0 {
		patterns = sourceignore.DefaultPatterns(steps(top))
	}
	ignored := sourceignore.NewMatcher(slices.Concat(sourceignore.VCSPatterns(steps(top)), patterns))
	a := &Artifact{Source: src, top: top, kept: map[string]bool{}}
	a.keep(top)
	for _, name := range files {
		if !ignored.Match(steps(name), false) {
			a.keep(name)
		} else if !ignored.Match(steps(path.Dir(name)), true) {
			a.keep(path.Dir(name))
		}
	}
	return a
}

func (a *Artifact) keep(name string) {
	for ; !a.kept[name]; name = path.Dir(name) {
		a.kept[name] = true
	}
}

// Narrow returns the part of the artifact that lies in some directories.
func (a *Artifact) Narrow(dirs []string) *Artifact {
	part := &Artifact{Source: a.Source, top: a.top, kept: map[string]bool{}}
	for name := range a.kept {
		if slices.ContainsFunc(dirs, func(dir string) bool { return tree.Within(dir, name) }) {
			part.keep(name)
		}
	}
	return part
}

// Has reports whether a file or a directory is in the artifact.
func (a *Artifact) Has(name string) bool { return a.kept[name] }

// Stat implements tree.Source.
func (a *Artifact) Stat(name string) (tree.File, error) {
	if !a.Has(name) {
		return tree.File{}, fs.ErrNotExist
	}
	return a.Source.Stat(name)
}

// List implements tree.Source.
func (a *Artifact) List(dir string) ([]string, error) {
	names, err := a.Source.List(dir)
	return slices.DeleteFunc(names, func(name string) bool { return !a.Has(path.Join(dir, name)) }), err
}

// whyAbsent ends a sentence about a name that the repository has, and the artifact lacks.
func (a *Artifact) whyAbsent(name string) string {
	if _, err := tree.Resolve(a.Source, name, nil); err != nil || a.Has(name) {
		return ""
	}
	return " for Flux, which leaves out symbolic links, and what it is told to ignore or not told to copy"
}

// Manifests lists what Flux puts under resources for a directory without a kustomization: the YAML files below it, and
// each directory that has a kustomization as a whole.
func (a *Artifact) Manifests(dir string) (resources []string) {
	tree.Walk(a, dir, func(name string, f tree.File) bool {
		listed := !f.Directory && (path.Ext(name) == ".yaml" || path.Ext(name) == ".yml")
		if f.Directory && name != dir {
			_, listed = kustomization.FileIn(a, name)
		}
		if listed {
			resources = append(resources, "./"+tree.Rel(dir, name))
		}
		return !listed
	})
	return resources
}
