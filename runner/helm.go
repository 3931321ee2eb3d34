package runner

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/install"
)

// helmFinder looks for helm once. It never installs one: a run with the default engines needs no network.
type helmFinder struct {
	once  sync.Once
	found []install.HelmProgram
	// exact has the releases that were asked for by their version.
	exact sync.Map
}

// find returns the helm of a release, if one is given, or of a major version (0 for any). Or it gives the reason to skip.
func (h *helmFinder) find(ctx context.Context, major int, release string) (helm install.HelmProgram, missing string) {
	if release != "" {
		return h.findRelease(install.Release{Tool: install.Helm, Version: release})
	}
	h.once.Do(func() { h.found = install.Helms(ctx) })
	fits := func(version string) bool { return major == 0 || semver.Major(version) == fmt.Sprintf("v%d", major) }
	if i := slices.IndexFunc(h.found, func(p install.HelmProgram) bool { return fits(p.Version) }); i >= 0 {
		return h.found[i], ""
	}
	pinned := install.PinnedHelms()
	if i := slices.IndexFunc(pinned, func(r install.Release) bool { return fits(r.Version) }); i >= 0 {
		return helm, howToInstall(pinned[i])
	}
	return helm, fmt.Sprintf("needs helm %d on the PATH", major)
}

func (h *helmFinder) findRelease(release install.Release) (helm install.HelmProgram, missing string) {
	if known, seen := h.exact.Load(release); seen {
		return known.(install.HelmProgram), ""
	}
	program, installed := install.Cached(release)
	if !installed {
		return helm, howToInstall(release)
	}
	helm = install.HelmProgram{Path: program.Path, Version: release.Version}
	h.exact.Store(release, helm)
	return helm, ""
}

func howToInstall(helm install.Release) string {
	return fmt.Sprintf("needs helm; `kustcheck engines install %s` fetches it", helm)
}
