package kustomization

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
)

// Reach is everything that building one directory could read. Paths are absolute in the Source.
type Reach struct {
	// Dir is the directory, with links resolved.
	Dir string
	// Entries are the files, links and directories reached, without their Data.
	Entries map[string]tree.File
	// Uses are the references that were followed, in order.
	Uses []Use
	// Wanted are the remote inputs, with or without a copy. Remotes are the addresses of those without, which the build
	// would fetch, and Unpulled the pins among them.
	Wanted   []remotes.Remote
	Remotes  []string
	Unpulled []remotes.Key
	// LeftOut are the directories from whose kustomization a generator was taken.
	LeftOut []string
	// Helm is set if the build inflates a chart.
	Helm bool
	// ChartLinks are the symbolic links inside those charts.
	ChartLinks []string
	// Opaque is set if plugin configs are Rewritten, or are not built in, so that the files they name
	// cannot be known. Entries then holds all of the directory that uses them.
	Opaque bool
	// Rewritten is set if a kustomization could change which files its plugin configs name, in a way
	// that only building it would show.
	Rewritten bool
	// RemoteConfigs is set if plugin configs may come from one of the Remotes.
	RemoteConfigs bool
	// SeesOwnName is set if the output can hold the name of Dir.
	SeesOwnName bool
	// Omitted are the files that nothing names and that cannot be copied, with the reason.
	Omitted map[string]error

	// overlay is the Source as the scan saw it, and localized has, for each file, the paths that replace its addresses.
	overlay   *tree.Overlay
	localized map[string]map[string]string
	// passed holds the directories that a reference climbs to, or that would hold a missing target.
	passed []string
	// configs are the plugin configs that were read. editsConfigs is set if a kustomization does more than list some.
	configs      []configText
	editsConfigs bool
}

// Use is one reference, resolved.
type Use struct {
	Reference
	// From is the directory of the kustomization that makes the reference.
	From string
	// Target is where it leads, whether or not anything is there.
	Target string
	Exists bool
}

// Root returns the deepest directory that holds base and all that the build reaches.
func (r *Reach) Root(base string) string {
	for _, name := range slices.AppendSeq(slices.Clone(r.passed), maps.Keys(r.Entries)) {
		for !tree.Within(base, name) {
			base = path.Dir(base)
		}
	}
	return base
}

// Tree copies what the build reaches, with paths relative to root (see Root). Links stay links, made
// relative so that they lead to the copy.
func (r *Reach) Tree(root string) (tree.Tree, error) {
	src := r.overlay
	files, parents := tree.Tree{}, map[string]bool{}
	for name := range r.Entries {
		for dir := path.Dir(name); !parents[dir]; dir = path.Dir(dir) {
			parents[dir] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Entries)) {
		f := r.Entries[name]
		switch {
		case f.Directory && (parents[name] || name == root):
			continue
		case f.Symlink != "":
			target, err := tree.Resolve(src, name, nil)
			if err != nil || !tree.Within(root, target) { // it leads nowhere, or root would hold its target
				target = name + ".missing"
			}
			f.Symlink = tree.Rel(path.Dir(name), target)
		case !f.Directory:
			var err error
			if f.Data, err = src.Read(name); err != nil {
				return nil, err
			}
			if paths := r.localized[name]; paths != nil {
				f.Data = withPaths(text.Decode(f.Data), paths)
			}
		}
		files[tree.Rel(root, name)] = f
	}
	return files, nil
}

// Read returns the content of one of the Entries.
func (r *Reach) Read(name string) ([]byte, error) { return r.overlay.Read(name) }

// Escape returns a reference by which the build could read outside root, or "". With the load
// restrictor on, kustomize itself refuses such files, but not directories or charts.
func (r *Reach) Escape(root string, restricted bool) string {
	for _, use := range r.Uses {
		if tree.Within(root, use.Target) || strings.Contains(use.Path, "\n") {
			continue
		}
		switch use.Role {
		case Chart, HelmHome:
			return use.Path
		case Resource, Base, Component, Plugin:
			if !restricted || !path.IsAbs(use.Path) {
				return use.Path
			}
		case Patch, Data:
			if !restricted {
				return use.Path
			}
		}
	}
	return ""
}

// Load copies what building the directory dir on disk could read. It returns the files and dir's
// path among them.
func Load(dir string, pins remotes.Pins) (files tree.Tree, buildDir string, reach *Reach, err error) {
	real, err := tree.DiskPath(dir)
	if err != nil {
		return nil, "", nil, err
	}
	if reach, err = (&Scanner{Source: &tree.Disk{}, Pins: pins}).Scan(real); err != nil {
		return nil, "", nil, err
	}
	if err := reach.NotPulled(); err != nil {
		return nil, "", nil, text.FileError(dir, err)
	}
	if !slices.ContainsFunc(FileNames, func(name string) bool { _, ok := reach.Entries[path.Join(real, name)]; return ok }) {
		return nil, "", nil, text.FileError(dir, errors.New("not a directory with a kustomization.yaml"))
	}
	root := reach.Root(real)
	files, err = reach.Tree(root)
	return files, tree.Rel(root, real), reach, err
}
