package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

var pinnedHelms = install.PinnedHelms()

type helmProgram struct{ path, version string }

// helmFinder looks for helm once. It never installs one: a run with the default engines needs no network.
type helmFinder struct {
	once  sync.Once
	found []helmProgram
}

// find returns a helm of the given major version (0 for any), or the reason to skip.
func (h *helmFinder) find(ctx context.Context, major int) (helm helmProgram, missing string) {
	h.once.Do(func() { h.found = availableHelms(ctx) })
	fits := func(version string) bool { return major == 0 || semver.Major(version) == fmt.Sprintf("v%d", major) }
	if i := slices.IndexFunc(h.found, func(p helmProgram) bool { return fits(p.version) }); i >= 0 {
		return h.found[i], ""
	}
	if i := slices.IndexFunc(pinnedHelms, func(r install.Release) bool { return fits(r.Version) }); i >= 0 {
		return helm, fmt.Sprintf("needs helm; `kustcheck engines install %s` fetches it", pinnedHelms[i])
	}
	return helm, fmt.Sprintf("needs helm %d on the PATH", major)
}

// availableHelms lists KUSTCHECK_HELM alone if it is set, else the pinned releases in the cache and
// then the helm on the PATH.
func availableHelms(ctx context.Context) []helmProgram {
	var found []helmProgram
	command := os.Getenv("KUSTCHECK_HELM")
	if command == "" {
		command = install.Helm
		for _, r := range pinnedHelms {
			if program, ok := install.Cached(r); ok {
				found = append(found, helmProgram{program.Path, r.Version})
			}
		}
	}
	path, err := exec.LookPath(command)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return found
	}
	result, err := proc.Run(ctx, proc.Command{Path: path, Args: []string{"version", "--template={{.Version}}"}, Env: os.Environ()},
		proc.Limits{Time: DefaultTimeout, Memory: memoryLimit, Output: outputLimit})
	if version := strings.TrimSpace(string(result.Stdout)); err == nil && semver.IsValid(version) {
		found = append(found, helmProgram{path, version})
	}
	return found
}
