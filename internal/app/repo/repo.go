// Package repo finds the kustomizations of a user's repository, and how they refer to each other.
// It only ever reads the repository.
package repo

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Options are what the command line adds to a Config.
type Options struct {
	// Include and Exclude narrow the run. They start at the repository's directory.
	Include, Exclude Patterns
	// Unrestricted says that an engine builds without the load restrictor, whatever the Config says.
	Unrestricted bool
	// AllowOutside lets such a build read files outside the git checkout.
	AllowOutside bool
	// Snapshots replaces the Config's directory of snapshots.
	Snapshots string
}

// Repo is a directory and the kustomizations under it.
type Repo struct {
	// Targets are the selected directories, ordered by Path.
	Targets []*Target
	// Snapshots is the directory that mirrors this one with snapshots.
	Snapshots string
	// Warnings are about settings that had no effect.
	Warnings []string

	config         *Config
	options        Options
	root, checkout string
	source         *source
	scanner        kustomization.Scanner
	byDir          map[string]*Target
}

// Open finds the kustomizations under dir.
func Open(dir string, config *Config, options Options) (*Repo, error) {
	root, err := tree.DiskPath(dir)
	if err != nil {
		return nil, err
	}
	r := &Repo{config: config, options: options, root: root, checkout: checkoutOf(root), byDir: map[string]*Target{}}
	d := discovery{root: root, snapshots: path.Join(config.dir, cmp.Or(config.Snapshots, defaultSnapshots)), unreadable: map[string]error{}}
	r.Snapshots = shown(path.Join(d.snapshots, tree.Rel(config.dir, root)))
	if options.Snapshots != "" {
		r.Snapshots = options.Snapshots
		if own, err := tree.DiskPath(options.Snapshots); err == nil {
			d.snapshots = own
		}
	}
	d.walk(root)
	r.source = &source{generated: d.generated(root)}
	if r.checkout != "" {
		maps.Copy(r.source.generated, d.generated(r.checkout))
	}
	r.scanner.Source = r.source
	for file := range r.source.generated {
		d.dirs = append(d.dirs, path.Dir(file))
	}
	if len(d.dirs) == 0 {
		return nil, fmt.Errorf("%s: holds no kustomization (no file is named %s)", dir, strings.Join(kustomization.FileNames, ", "))
	}
	if config.dir == root {
		r.Warnings = config.idle(d.dirs)
	}

	slices.Sort(d.dirs)
	for _, found := range d.dirs {
		rel := tree.Rel(root, found)
		if !config.selects(found) || !r.Covers(rel) {
			continue
		}
		real, _ := tree.Resolve(r.source, found, nil)
		if t := r.target(real); !t.selected {
			t.Path, t.selected = rel, true
			if err := d.unreadable[found]; err != nil {
				t.skip = "cannot be read: " + err.Error()
			}
			r.Targets = append(r.Targets, t)
		}
	}
	if len(r.Targets) == 0 {
		return nil, fmt.Errorf("%s: include and exclude leave none of its %d kustomizations", dir, len(d.dirs))
	}
	for _, t := range r.Targets {
		for _, used := range t.Uses {
			if used.Component && !t.Component {
				used.Consumers = append(used.Consumers, t)
			}
		}
	}
	return r, nil
}

// Covers reports whether the command line's patterns leave a relative path in the run.
func (r *Repo) Covers(rel string) bool {
	return (len(r.options.Include) == 0 || r.options.Include.Match(rel)) && !r.options.Exclude.Match(rel)
}

// target returns the node for a directory on Disk, adding it and all that it uses to the graph.
func (r *Repo) target(dir string) *Target {
	if t := r.byDir[dir]; t != nil {
		return t
	}
	t := &Target{Path: tree.Rel(r.root, dir), repo: r}
	r.byDir[dir] = t
	var flux bool
	var err error
	t.file, t.Component, flux = r.source.identify(dir)
	t.reach, err = r.scanner.Scan(dir)
	t.options = r.config.options(dir, t.reach.Helm)
	unrestricted := r.options.Unrestricted || t.options.LoadRestrictor == cases.Unrestricted
	// Nothing then keeps the files that cannot be known within the directory that the scan took whole.
	if err == nil && t.reach.Opaque && (unrestricted || t.options.Plugins || t.options.Helm) {
		t.reach, err = r.scanner.Scan(dir, cmp.Or(r.checkout, r.root))
	}
	switch {
	case flux:
		t.skip = t.file + " is a Flux object, not a kustomization"
	case err != nil:
		t.skip = "cannot be read: " + err.Error()
	default:
		t.skip = r.obstacle(t.reach, unrestricted)
	}
	for _, use := range t.reach.Uses {
		if use.Role.Builds() && use.Target != dir && t.reach.Entries[use.Target].Directory {
			if used := r.target(use.Target); used.file != "" && !slices.Contains(t.Uses, used) {
				t.Uses = append(t.Uses, used)
			}
		}
	}
	return t
}

// obstacle says why a copy of the files cannot stand for the directory, or must not be made.
func (r *Repo) obstacle(reach *kustomization.Reach, unrestricted bool) string {
	for _, use := range reach.Uses {
		switch {
		case !use.Exists:
		case path.IsAbs(use.Path) && !unrestricted && tree.Within(use.From, use.Target):
			return "names " + use.Path + " by its absolute path, which does not lead into the copy that is built"
		case unrestricted && !r.options.AllowOutside && r.checkout != "" && !tree.Within(r.checkout, use.Target):
			return "reads " + use.Path + ", which lies outside the git checkout, without the load restrictor; --allow-remote runs it"
		}
	}
	return ""
}
