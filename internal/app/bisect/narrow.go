package bisect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/runner"
)

// narrowing halves the published releases within each change, until no release is left to try.
type narrowing struct {
	harness *job.Harness
	subject subject
	// builders and outcomes are in order, and grow.
	builders []repo.Builder
	outcomes []runner.Outcome
	// unrestricted says that the releases are to build as Flux does.
	unrestricted bool
	// listings holds each tool's releases, once asked for. One that could not be had is empty.
	listings map[string]install.Listing
	tried    map[string]bool
	warnings []string
}

// run does not try again to install the releases in tried.
func (n *narrowing) run(ctx context.Context, tried []string) error {
	n.listings, n.tried = map[string]install.Listing{}, map[string]bool{}
	for _, name := range append(names(n.builders), tried...) {
		n.tried[name] = true
	}
	for ctx.Err() == nil {
		release, within := n.next(ctx)
		if release == "" {
			break
		}
		if err := n.try(ctx, release, within); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// next returns the middle one of the untried releases within the first change that has any, or "".
func (n *narrowing) next(ctx context.Context) (release string, within gap) {
	for _, change := range runner.Changes(names(n.builders), n.outcomes) {
		within = n.gapOf(ctx, change.Last, change.First)
		untried := slices.DeleteFunc(slices.Clone(within.releases), func(name string) bool { return n.tried[name] })
		if len(untried) > 0 {
			return untried[len(untried)/2], within
		}
	}
	return "", gap{}
}

// try installs a release, and adds what it does at its place.
func (n *narrowing) try(ctx context.Context, release string, within gap) error {
	n.tried[release] = true
	opened, err := n.harness.Open(ctx, release)
	if err != nil {
		n.warnings = append(n.warnings, leftOut(release, err))
		return nil
	}
	builder := repo.Builder{Engine: opened[0], Unrestricted: n.unrestricted}
	outcome, err := n.subject.build(ctx, n.harness.Runner, builder)
	if err != nil {
		return err
	}
	// Within a change there may be releases that were tried, and could not be compared.
	later := append(slices.Clone(within.releases[slices.Index(within.releases, release):]), within.first)
	at := slices.IndexFunc(names(n.builders), func(name string) bool { return slices.Contains(later, name) })
	n.builders = slices.Insert(n.builders, at, builder)
	n.outcomes = slices.Insert(n.outcomes, at, outcome)
	return n.subject.skipUnfinished(ctx, n.harness.Runner, n.builders, n.outcomes)
}

// gap is what lies between the two sides of a change.
type gap struct {
	// first is the side with the new behaviour, and releases lead up to it.
	first    string
	releases []string
	tool     string
	// unplaced is a side that does not say which release it is.
	unplaced string
}

// gapOf lists kubectl's releases between two of kubectl, and otherwise kustomize's.
func (n *narrowing) gapOf(ctx context.Context, last, first string) gap {
	g := gap{first: first, tool: install.Kustomize}
	if isKubectl(last) && isKubectl(first) {
		g.tool = install.Kubectl
	}
	from, to := n.version(last, g.tool), n.version(first, g.tool)
	switch {
	case from == "":
		g.unplaced = last
	case to == "":
		g.unplaced = first
	}
	from, to = cmp.Or(from, newest), cmp.Or(to, newest)
	if from == to {
		return g
	}
	for _, version := range n.published(ctx, g.tool) {
		if semver.Compare(from, version)*semver.Compare(version, to) > 0 {
			g.releases = append(g.releases, install.Release{Tool: g.tool, Version: version}.String())
		}
	}
	if semver.Compare(from, to) > 0 {
		slices.Reverse(g.releases)
	}
	return g
}

// version returns the release of a tool that an engine is or holds, or "".
func (n *narrowing) version(name, tool string) string {
	if tool == install.Kubectl {
		release, _ := install.ParseRelease(name) // it has been opened
		return release.Version
	}
	return n.builders[slices.Index(names(n.builders), name)].Engine.Info().KustomizeVersion
}

// published lists a tool's releases. To those that its sources name, it adds those that are known here.
func (n *narrowing) published(ctx context.Context, tool string) []string {
	if listing, asked := n.listings[tool]; asked {
		return listing.Versions
	}
	var span []string
	for _, b := range n.builders { // the linked release stands for the major version of a new build
		span = append(span, cmp.Or(b.Engine.Info().KustomizeVersion, engines.Describe(engines.Library).KustomizeVersion))
	}
	listing, err := install.Published(ctx, tool, slices.MinFunc(span, semver.Compare), slices.MaxFunc(span, semver.Compare))
	if err != nil {
		n.warnings = append(n.warnings, err.Error())
	}
	known := install.CachedReleases()
	for _, name := range engines.Releases() {
		release, _ := install.ParseRelease(name) // the matrix is tested
		known = append(known, release)
	}
	for _, release := range known {
		if release.Tool == tool && semver.Prerelease(release.Version) == "" {
			listing.Versions = append(listing.Versions, release.Version)
		}
	}
	semver.Sort(listing.Versions)
	listing.Versions = slices.Compact(listing.Versions)
	n.listings[tool] = listing
	return listing.Versions
}

// precision says how far a change has been narrowed down.
type precision struct {
	// Exact says that the releases were listed, and that none lies between the two sides.
	Exact bool `json:"exact"`
	// Untried are the releases between them, which could not be installed or compared.
	Untried []string `json:"untried,omitempty"`
	// ListedBy is install.Listing's From.
	ListedBy string `json:"listedBy,omitempty"`
	Note     string `json:"note"`
}

func (n *narrowing) precisionOf(ctx context.Context, s step) *precision {
	g := n.gapOf(ctx, s.Last, s.First)
	listing, asked := n.listings[g.tool]
	p := &precision{Untried: g.releases, ListedBy: listing.From}
	switch {
	case len(g.releases) > 0:
		p.Note = "Not exact: the change may have come with " + strings.Join(g.releases, ", ") + ", which could not be tried."
	case g.unplaced != "":
		p.Note = fmt.Sprintf("Not exact: %s does not say which release it is, and was taken to be newer than all.", g.unplaced)
	case asked && listing.From == "":
		p.Note = fmt.Sprintf("Not exact: the releases of %s could not be listed, so others may lie between these two.", g.tool)
	case listing.From == "go":
		p.Exact, p.Note = true, fmt.Sprintf("Exact, as far as the Go module proxy lists the releases of %s: none lies between these two.", g.tool)
	default:
		p.Exact, p.Note = true, fmt.Sprintf("Exact: no release of %s lies between these two.", g.tool)
	}
	return p
}

func names(builders []repo.Builder) []string {
	list := make([]string, len(builders))
	for i, b := range builders {
		list[i] = b.Engine.Info().Name
	}
	return list
}
