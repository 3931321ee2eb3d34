package install

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/git"
)

// Listing is the releases of kustomize or kubectl that have been published, without pre-releases.
type Listing struct {
	// Versions are in order.
	Versions []string
	// From is "tags" for the project's own git tags, or "go" for the Go module proxy, which may know fewer.
	From string
}

// Published asks which releases of a tool there are, of the major versions that from and to span at least.
// It asks only the sources that KUSTCHECK_SOURCES allows.
func Published(ctx context.Context, tool, from, to string) (Listing, error) {
	allowed, err := allowedSources()
	if err != nil {
		return Listing{}, err
	}
	var reasons []error
	if slices.Contains(allowed, "release") {
		versions, err := taggedVersions(ctx, tool)
		if err == nil {
			return Listing{Versions: versions, From: "tags"}, nil
		}
		reasons = append(reasons, fmt.Errorf("git tags: %w", err))
	}
	if slices.Contains(allowed, "go") {
		versions, err := moduleVersions(ctx, tool, from, to)
		if err == nil {
			return Listing{Versions: withoutGaps(versions), From: "go"}, nil
		}
		reasons = append(reasons, fmt.Errorf("go: %w", err))
	}
	if len(reasons) == 0 {
		reasons = append(reasons, errors.New("KUSTCHECK_SOURCES allows neither release nor go"))
	}
	return Listing{}, fmt.Errorf("cannot list the releases of %s: %w", tool, errors.Join(reasons...))
}

func taggedVersions(ctx context.Context, tool string) ([]string, error) {
	repository := map[string]string{Kustomize: "/kubernetes-sigs/kustomize", Kubectl: "/kubernetes/kubernetes"}[tool]
	tags, err := git.RemoteTags(ctx, origin("https://github.com")+repository)
	if err != nil {
		return nil, err
	}
	var versions []string
	for _, tag := range tags {
		version, prefixed := strings.CutPrefix(tag, Kustomize+"/")
		// Since kustomize's tags have had a prefix, one without it is not a release of the command.
		if tool == Kubectl || prefixed || semver.Compare(version, firstPrefixedTag) < 0 {
			versions = append(versions, version)
		}
	}
	return finalVersions(versions)
}

func moduleVersions(ctx context.Context, tool, from, to string) ([]string, error) {
	if tool == Kubectl {
		versions, err := listModule(ctx, "k8s.io/kubectl")
		if err != nil {
			return nil, err
		}
		for i, version := range versions { // the module's v0.31.2 is kubectl 1.31.2
			versions[i] = strings.Replace(version, "v0.", "v1.", 1)
		}
		return finalVersions(versions)
	}
	var versions []string
	for major := max(numbers(from)[0], numbers(firstModule)[0]); major <= numbers(to)[0]; major++ {
		listed, err := listModule(ctx, fmt.Sprintf("%s/v%d", KustomizeModule, major))
		if err != nil {
			return nil, err
		}
		versions = append(versions, listed...)
	}
	return finalVersions(versions)
}

func listModule(ctx context.Context, module string) ([]string, error) {
	env := append([]string{"GOWORK=off"}, goEnv...)
	const format = `{{range .Versions}}{{.}} {{end}}`
	output, err := runTool(ctx, os.TempDir(), env, "go", "list", "-m", "-versions", "-retracted", "-f", format, module)
	return strings.Fields(string(output)), err
}

// finalVersions sorts the versions such as v1.2.3, and drops all else. Having none is an error.
func finalVersions(versions []string) ([]string, error) {
	versions = slices.DeleteFunc(versions, func(v string) bool { return v == "" || semver.Canonical(v) != v || semver.Prerelease(v) != "" })
	if len(versions) == 0 {
		return nil, errors.New("no release is listed")
	}
	semver.Sort(versions)
	return slices.Compact(versions), nil
}

// withoutGaps adds the releases that later ones imply: v5.1.2 implies v5.1.1, v5.1.0 and v5.0.0. A proxy
// may list only the versions that it has been asked for.
func withoutGaps(versions []string) []string {
	const mostReleases = 100 // a higher number is a date, or a mistake
	all := map[string]bool{}
	for _, version := range versions {
		all[version] = true
		n := numbers(version)
		for minor := range min(n[1]+1, mostReleases) {
			all[fmt.Sprintf("v%d.%d.0", n[0], minor)] = true
		}
		for patch := range min(n[2], mostReleases) {
			all[fmt.Sprintf("v%d.%d.%d", n[0], n[1], patch)] = true
		}
	}
	return slices.SortedFunc(maps.Keys(all), semver.Compare)
}

// numbers returns the major, minor and patch number of a valid version.
func numbers(version string) (n [3]int) {
	release, _, _ := strings.Cut(strings.TrimPrefix(semver.Canonical(version), "v"), "-")
	for i, number := range strings.SplitN(release, ".", len(n)) {
		n[i], _ = strconv.Atoi(number)
	}
	return n
}
