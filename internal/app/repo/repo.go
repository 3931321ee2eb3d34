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

	// passedOver says what was found or named, and is not in the run.
	passedOver     []string
	config         *Config
	options        Options
	root, checkout string
	// found are all the directories with a kustomization, included or not.
	found   []string
	source  *source
	scanner kustomization.Scanner
	byDir   map[string]*Target
}

// Open finds the kustomizations under dir.
func Open(dir string, config *Config, options Options) (*Repo, error) {
	root, err := tree.DiskPath(dir)
	if err != nil {
		return nil, err
	}
	r := &Repo{config: config, options: options, root: root, checkout: checkoutOf(root), byDir: map[string]*Target{}}
	d := discovery{root: root, config: config, unreadable: map[string]error{}}
	d.snapshots = path.Join(config.dir, cmp.Or(config.Snapshots, defaultSnapshots))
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
	slices.Sort(d.dirs)
	r.found = d.dirs
	r.passedOver = slices.Concat(config.unread, d.passedOver, r.idlePatterns())
	for _, found := range d.dirs {
		rel := tree.Rel(root, found)
		if !config.selects(found) || !r.Covers(rel) {
			continue
		}
		real, _ := tree.Resolve(r.source, found, nil)
		if t := r.target(real); !t.selected {
			t.Path, t.selected = rel, true
			t.AmongSnapshots = d.amongSnapshots(found)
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
		t.consume()
	}
	return r, nil
}

// consume adds a Target to the Consumers of its Components.
func (t *Target) consume() {
	for _, used := range t.Uses {
		if used.Component && !t.Component {
			used.Consumers = append(used.Consumers, t)
		}
	}
}

// AddBasesOf adds to the Targets, and returns, the nearest bases of a directory that the run does not
// include. They get that directory's flags, as they do when it is built.
func (r *Repo) AddBasesOf(t *Target) []*Target {
	var added []*Target
	for _, base := range t.Uses {
		leadsThere := func(other *Target) bool {
			return !other.Component && slices.Contains(other.Uses, base) && !slices.Contains(base.Uses, other)
		}
		if base.selected || base.Component || slices.ContainsFunc(t.Uses, leadsThere) {
			continue
		}
		base.selected = true
		base.StandsInFor = cmp.Or(t.StandsInFor, t.Path)
		base.flagsOf = t.flagsOf
		r.scan(base, base.reach.Dir)
		base.consume()
		added = append(added, base)
	}
	r.Targets = append(r.Targets, added...)
	slices.SortFunc(r.Targets, func(a, b *Target) int { return cmp.Compare(a.Path, b.Path) })
	return added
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
	t := &Target{Path: tree.Rel(r.root, dir), repo: r, flagsOf: dir}
	r.byDir[dir] = t
	r.scan(t, dir)
	for _, use := range t.reach.Uses {
		if use.Role.Builds() && use.Target != dir && t.reach.Entries[use.Target].Directory {
			if used := r.target(use.Target); used.file != "" && !slices.Contains(t.Uses, used) {
				t.Uses = append(t.Uses, used)
			}
		}
	}
	return t
}

// scan finds what a build of a Target reads, with which flags, and whether it can be built.
func (r *Repo) scan(t *Target, dir string) {
	var flux bool
	var err error
	t.file, t.Component, flux = r.source.identify(dir)
	t.reach, err = r.scanner.Scan(dir)
	t.options = r.config.options(t.flagsOf, t.reach.Helm)
	if t.StandsInFor != "" && !t.reach.Opaque { // it has no plugin, so it need not wait for --allow-exec
		t.options.Plugins = false
	}
	unrestricted := r.options.Unrestricted || t.options.LoadRestrictor == cases.Unrestricted
	// Nothing then keeps the files that cannot be known within the directory that the scan took whole.
	unconfined := t.reach.Opaque && t.options.Plugins || t.reach.Rewritten && (unrestricted && r.options.AllowOutside || t.options.Helm)
	if err == nil && unconfined {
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
	for _, link := range reach.ChartLinks { // helm has no load restrictor
		target, err := tree.Resolve(r.source, link, nil)
		leaves := r.checkout != "" && tree.Within(r.checkout, link) && !tree.Within(r.checkout, target)
		if err == nil && leaves && !r.options.AllowOutside {
			return "has a chart in which the link " + tree.Rel(r.root, link) + " leads outside the git checkout; --allow-remote runs it"
		}
	}
	return ""
}
