package install

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

// HelmProgram is a helm on this machine.
type HelmProgram struct{ Path, Version string }

// Helms lists KUSTCHECK_HELM alone if it is set, else the pinned releases in the cache and then the helm on the PATH.
func Helms(ctx context.Context) []HelmProgram {
	var found []HelmProgram
	command := os.Getenv("KUSTCHECK_HELM")
	if command == "" {
		command = Helm
		for _, r := range PinnedHelms() {
			if program, ok := Cached(r); ok {
				found = append(found, HelmProgram{Path: program.Path, Version: r.Version})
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
		proc.Limits{Time: 10 * time.Second, Memory: 3 << 30, Output: 1 << 20})
	if version := strings.TrimSpace(string(result.Stdout)); err == nil && semver.IsValid(version) {
		found = append(found, HelmProgram{Path: path, Version: version})
	}
	return found
}
