package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/cache"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// Checkout is kustomize's sources in a directory.
type Checkout struct {
	// Main is the directory of the command's module: absolute, and with its links resolved.
	Main string
	// Stamp is the version to link in, if any.
	Stamp string
	// Overlay holds files that the build sees in Main, in addition to or in place of those that are there.
	Overlay tree.Tree
	// Edit, if it is set, is a Patch's Apply for the checkout's own packages. It takes the place of Overlay.
	Edit func(sources tree.Tree) (tree.Tree, error)
	// Key is the same for builds that are likely to give the same program. It only saves time.
	Key string
}

// FindCheckout takes the top of a checkout, or the directory of its command.
func FindCheckout(dir string) (Checkout, error) {
	for _, main := range []string{filepath.Join(dir, Kustomize), dir} {
		mod, _ := os.ReadFile(filepath.Join(main, "go.mod")) // a directory without one is no checkout
		if !strings.Contains(string(mod), "module "+KustomizeModule) {
			continue
		}
		resolved, err := tree.DiskPath(main)
		return Checkout{Main: tree.HostPath(resolved), Key: resolved}, err
	}
	return Checkout{}, text.FileError(dir, errors.New("a directory, but not a kustomize source checkout (it has no kustomize/go.mod)"))
}

// Build builds the command as it stands now, and returns its path. It writes to dir, which is absolute, and
// nothing into the checkout.
func (c Checkout) Build(ctx context.Context, dir string) (string, error) {
	workspace, err := c.writeWorkspace(ctx, dir)
	if err != nil {
		return "", err
	}
	env := []string{"GOWORK=" + workspace, "PWD=" + c.Main} // go would take a PWD that leads here through a link
	overlay, err := c.writeOverlay(ctx, dir, env)
	if err != nil {
		return "", err
	}
	ldflags := "-ldflags=-s -w"
	if c.Stamp != "" {
		ldflags += " " + VersionFlag(c.Stamp)
	}

	// The go command keeps an output that was built from the same sources and flags, which saves linking.
	// It checks that on every run, so the last build can never pass for an edited checkout's.
	dest := filepath.Join(dir, executable(Kustomize))
	cacheDir, _ := CacheDir() // without one, nothing is kept
	last := cache.At(cacheDir, fmt.Sprintf("checkout %q %q %q", c.Key, c.Stamp, c.Overlay.Paths()))
	before, hit := last.Load()
	if hit {
		if err := os.WriteFile(dest, before, 0o777); err != nil {
			return "", err
		}
	}
	if err := runGo(ctx, c.Main, env, "build", "-trimpath", ldflags, "-overlay="+overlay, "-o", dest, "."); err != nil {
		return "", err
	}
	after, err := os.ReadFile(dest)
	if err == nil && string(after) != string(before) {
		last.Store(after)
	}
	return dest, err
}
