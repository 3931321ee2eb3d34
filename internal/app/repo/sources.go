package repo

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/kustcheck/kustcheck/internal/exec/git"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/argocd"
	"github.com/kustcheck/kustcheck/internal/kube/flux"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
)

// sources tells which of the places that objects name are this repository.
type sources struct {
	*Repo
	// top is the directory on Disk at which their paths start.
	top string
	// own has the identities of the URLs that are this repository. certain says that there are no others.
	own     map[string]bool
	certain bool
	// written are the sources as the files have them, each with its file.
	written []writtenSource
}

type writtenSource struct {
	flux.Reference
	doc  any
	file string
}

func (r *Repo) newSources(ctx context.Context, own map[string]bool) *sources {
	s := &sources{Repo: r, own: own, certain: len(r.config.Repositories) > 0}
	var paths, urls []string
	for _, name := range r.scope().notable {
		data, _ := r.source.Read(name)
		if !flux.MayHoldSource(data) {
			continue
		}
		docs, _ := manifest.ParseObjects(name, data) // one that does not parse is no source
		for _, doc := range docs {
			for _, source := range flux.StandsFor(doc) {
				s.written = append(s.written, writtenSource{Reference: source, doc: doc, file: name})
				urls = append(urls, manifest.Text(doc, "spec", "url"))
			}
		}
	}
	type place struct{ url, path string }
	var places []place
	for _, h := range r.holders() {
		for _, doc := range h.docs {
			paths = append(paths, manifest.Text(doc, "spec", "path"))
			app, _ := argocd.Parse(doc)
			template, _ := argocd.Parse(manifest.Field(doc, "spec", "template"))
			for _, source := range slices.Concat(app.Sources(), template.Sources()) {
				paths, urls = append(paths, source.Path), append(urls, source.RepoURL)
				places = append(places, place{url: source.RepoURL, path: source.Path})
			}
		}
	}
	s.chooseTop(paths)
	for _, url := range slices.Concat(r.config.Repositories, git.RemoteURLs(ctx, tree.HostPath(r.config.dir))) {
		own[remotes.Identity(url)] = true
		s.certain = s.certain || slices.ContainsFunc(urls, func(named string) bool { return remotes.Identity(named) == remotes.Identity(url) })
	}
	for _, source := range s.written {
		if source.Name == flux.BootstrapName {
			own[remotes.Identity(manifest.Text(source.doc, "spec", "url"))] = true
		}
	}
	for _, p := range places { // so that the answer for a URL does not depend on which object asks first
		s.foreign(p.url, "", s.hasDirectory(p.path))
	}
	return s
}

// chooseTop takes the checkout, unless the paths fit the settings' own directory better.
func (s *sources) chooseTop(paths []string) {
	fit := func(top string) int {
		s.top = top
		return len(slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !s.hasDirectory(name) }))
	}
	if own := fit(s.config.dir); s.checkout != "" && fit(s.checkout) < own {
		s.top = s.config.dir
	}
}

// locate returns the directory on Disk for an object's path.
func (s *sources) locate(name string) string { return path.Join(s.top, path.Join("/", name)) }

// hasDirectory reports whether a path leads to a directory other than the top, which any repository has.
func (s *sources) hasDirectory(name string) bool {
	_, err := tree.Resolve(s.source, s.locate(name), nil)
	return err == nil && s.locate(name) != s.top
}

// fixedRevision is a commit, a version or a range of versions. A branch is taken to be the one under review.
var fixedRevision = regexp.MustCompile(`^([0-9a-f]{7,64}|refs/tags/.*|[v<>=~^ ]*\d+\.[\d*x].*)$`)

// foreign ends a sentence on why a URL and a revision are not these files, or returns "". fits says that the path which
// goes with them exists. That decides if no URL is known to be this repository's, as in a fork or a mirror.
func (s *sources) foreign(url, revision string, fits bool) string {
	identity := remotes.Identity(url)
	if fits && !s.certain {
		s.own[identity] = true
	}
	switch {
	case !s.own[identity]:
		return fmt.Sprintf("reads another repository, %s; if it is this one, list it under `repositories` in %s", remotes.Public(url), ConfigName)
	case fixedRevision.MatchString(revision):
		return "reads the revision " + revision + ", and not these files"
	}
	return ""
}

// find returns a source as a cluster has rendered it, or else from the file that is nearest to its root, or nil.
func (s *sources) find(c *cluster, reference flux.Reference) any {
	doc := c.find(reference)
	if doc != nil {
		return doc
	}
	best := -1
	for _, candidate := range s.written {
		if near := nearness(c.dir, candidate.file); candidate.Kind == reference.Kind && candidate.Name == reference.Name && near > best {
			doc, best = candidate.doc, near
		}
	}
	return doc
}

// nearness is the length of the path that a directory and a file have in common.
func nearness(dir, file string) int {
	for !tree.Within(dir, file) {
		dir = path.Dir(dir)
	}
	return len(dir)
}

// fileOf returns the file that declares an object which parent renders, or "" if a build has renamed it.
func (s *sources) fileOf(object any, parent *Target) string {
	id := manifest.Identify(object)
	isIt := func(doc any) bool {
		return manifest.Identify(doc).Kind == id.Kind && manifest.Identify(doc).Name == id.Name
	}
	for _, h := range s.holders() {
		if parent.Reads(h.name) && slices.ContainsFunc(h.docs, isIt) {
			return h.name
		}
	}
	return ""
}
