package repo

import (
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/flux"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Deployment is what a controller renders for one of its objects, or a file of such objects that nothing deploys.
type Deployment struct {
	// Kind is the object's, or File.
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	// Dirs are the directories that it renders, relative to the repository.
	Dirs []string `json:"dirs,omitempty"`
	// Parent is the Path of the target that renders the object.
	Parent string `json:"parent,omitempty"`
	// Outside marks what kustcheck never renders, such as a chart or another repository's files.
	Outside bool `json:"outside,omitempty"`
}

// IsOutside is false for nil, which stands for a directory.
func (d *Deployment) IsOutside() bool { return d != nil && d.Outside }

const fileKind = "File"

// The marks that stand in a Deployment's Path, between its root and its namespace.
const (
	fluxMark        = "@flux"
	applicationMark = "@argocd"
	setMark         = "@appset"
	helmMark        = "@helm"
)

// IsDeploymentPath reports whether a Path is that of a controller's object.
func IsDeploymentPath(name string) bool {
	isMark := func(step string) bool {
		return slices.Contains([]string{fluxMark, applicationMark, setMark, helmMark}, step)
	}
	return slices.ContainsFunc(strings.Split(name, "/"), isMark)
}

// plan is what only the Target of a Deployment has.
type plan struct {
	// object is the controller's, as its parent renders it.
	object any
	parent *Target
	// origin is the directory on Disk of its root, dirs are those that it renders, and declaredIn is its object's file.
	origin     string
	dirs       []string
	declaredIn string
	// reads has the files on Disk that count beside those of its builds.
	reads map[string]bool
	// mayReadAny marks one that is Outside, and takes files of this repository in ways that are not known.
	mayReadAny bool

	// fault is why it fails before any build, and quotes are the files on Disk that this may quote.
	fault  string
	quotes []string
	finish finisher
	// generated are the Applications of an ApplicationSet, and asides the parts of this object that are Outside.
	generated []any
	asides    []*Target
}

// newDeployment returns the Target of an object, with nothing to build yet.
func (r *Repo) newDeployment(mark string, object any, origin string, parent *Target) *Target {
	id := manifest.Identify(object)
	return &Target{
		Path:       path.Join(tree.Rel(r.root, origin), mark, pathStep(id.Namespace), pathStep(id.Name)),
		Deployment: &Deployment{Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, Parent: parent.Path},
		repo:       r,
		plan:       plan{object: object, parent: parent, origin: origin, reads: map[string]bool{}},
	}
}

// pathStep keeps a name that Kubernetes would accept, and makes any other fit to be a directory's.
func pathStep(name string) string {
	const longest = 200
	plain := strings.Map(func(c rune) rune {
		if strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._", c) {
			return c
		}
		return '_'
	}, name)
	if strings.HasPrefix(plain, ".") {
		plain = "_" + plain
	}
	return plain[:min(len(plain), longest)]
}

// renders adds a directory on Disk to those of a Deployment.
func (t *Target) renders(dir string) {
	t.dirs = append(t.dirs, dir)
	t.Deployment.Dirs = append(t.Deployment.Dirs, tree.Rel(t.repo.root, dir))
}

// leaveOutside gives the reason why a Deployment is never rendered.
func (t *Target) leaveOutside(reason string) {
	t.skip, t.Deployment.Outside = reason, true
}

// aside adds, and returns, a Target for one of an object's sources or generators.
func (t *Target) aside(name string) *Target {
	deployment := *t.Deployment
	deployment.Dirs = nil
	other := &Target{Path: path.Join(t.Path, name), Deployment: &deployment, repo: t.repo}
	other.plan = plan{object: t.object, parent: t.parent, origin: t.origin, dirs: t.dirs, mayReadAny: true}
	t.asides = append(t.asides, other)
	return other
}

// Origin is the directory on Disk in which the Paths of what a Target deploys start.
func (t *Target) Origin() string {
	if t.Deployment == nil {
		return t.reach().Dir
	}
	return t.origin
}

// Parent is the Target that renders a Deployment's object, or nil.
func (t *Target) Parent() *Target { return t.parent }

// IsOutside reports whether the Target is a Deployment that is never rendered.
func (t *Target) IsOutside() bool { return t.Deployment.IsOutside() }

// StaysOutside reports whether both are Outside with the same object, which none of the edited files can affect.
func (t *Target) StaysOutside(other *Target, edited []string) bool {
	return t.IsOutside() && other.IsOutside() && manifest.Equal(t.object, other.object) && (!t.mayReadAny || len(edited) == 0)
}

// HelmReleases returns a Target, which is never rendered, for each HelmRelease that a Deployment renders and the run covers.
func (t *Target) HelmReleases(output string) (releases []*Target) {
	if t.Deployment == nil || !strings.Contains(output, flux.HelmGroup+"/") {
		return nil
	}
	for _, text := range manifest.Split(output) {
		if !strings.Contains(text, "kind: HelmRelease\n") {
			continue
		}
		docs, _ := manifest.Parse("output", []byte(text)) // whoever compares the output reports that
		for _, doc := range docs {
			if id := manifest.Identify(doc); id.Group != flux.HelmGroup || id.Kind != "HelmRelease" {
				continue
			}
			release := t.repo.newDeployment(helmMark, doc, t.origin, t)
			release.leaveOutside("a HelmRelease, whose chart is not rendered")
			if !t.repo.excludes(release) {
				releases = append(releases, release)
			}
		}
	}
	return releases
}

// places are the names on Disk by which a pattern can mean a Deployment.
func (t *Target) places() []string {
	return append([]string{path.Join(t.repo.root, t.Path)}, t.dirs...)
}

func (r *Repo) excludes(t *Target) bool {
	return slices.ContainsFunc(t.places(), func(name string) bool {
		return Patterns(r.config.Exclude).Match(tree.Rel(r.config.dir, name)) || r.options.Exclude.Match(tree.Rel(r.root, name))
	})
}

// CoversSnapshot reports whether the command line's patterns leave the Path of a snapshot that has no target in the run.
func (r *Repo) CoversSnapshot(name string) bool {
	i := slices.IndexFunc(r.deployments, func(t *Target) bool { return t.Path == name })
	if i < 0 {
		return r.Covers(name)
	}
	places := r.deployments[i].places()
	matches := func(patterns Patterns) bool {
		return slices.ContainsFunc(places, func(place string) bool { return patterns.Match(r.Rel(place)) })
	}
	return (len(r.options.Include) == 0 || matches(r.options.Include)) && !matches(r.options.Exclude)
}

// selects reports whether a Deployment is in the run. One whose root lies outside has no place among the snapshots.
func (r *Repo) selects(t *Target) bool {
	places := slices.DeleteFunc(t.places(), func(name string) bool { return !tree.Within(r.root, name) })
	if len(places) == 0 || r.options.RootedOnly && !tree.Within(r.root, t.origin) || r.excludes(t) {
		return false
	}
	includes := func(patterns Patterns, start string) bool {
		return len(patterns) == 0 || slices.ContainsFunc(t.places(), func(name string) bool { return patterns.Match(tree.Rel(start, name)) })
	}
	return includes(r.config.Include, r.config.dir) && includes(r.options.Include, r.root)
}
