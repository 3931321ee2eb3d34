package repo

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// toolbox installs what only some builds need, when the first of them runs: the helm of a release of Argo CD, and a
// kustomize that an Application names.
type toolbox struct {
	harness *job.Harness
	console *job.Console

	mu       sync.Mutex
	releases map[string]opened
	// helms has the release that stands for each product's, or "" if any of that major version has to.
	helms map[string]string
	// notes say which helm each product's charts were inflated with.
	notes []string
}

type opened struct {
	engine engines.Engine
	err    error
}

func (t *toolbox) release(ctx context.Context, spec string) (engines.Engine, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, tried := t.releases[spec]; !tried {
		list, err := t.harness.Open(ctx, spec)
		t.releases[spec] = opened{engine: append(list, nil)[0], err: err}
	}
	return t.releases[spec].engine, t.releases[spec].err
}

// helm returns the installed release that is nearest to a product's, or "".
func (t *toolbox) helm(ctx context.Context, product engines.Bundled) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if version, chosen := t.helms[product.Product]; chosen {
		return version
	}
	shipped := install.Release{Tool: install.Helm, Version: product.Helm()}
	candidates := slices.DeleteFunc(append([]install.Release{shipped}, install.PinnedHelms()...), func(r install.Release) bool {
		return semver.Major(r.Version) != semver.Major(shipped.Version) || os.Getenv("KUSTCHECK_HELM") != ""
	})
	i := slices.IndexFunc(candidates, func(r install.Release) bool {
		_, err := install.Installer{Log: t.console.Stderr}.Release(ctx, r)
		return err == nil
	})
	note := fmt.Sprintf("%s ships %s", product.Product, shipped)
	t.helms[product.Product] = ""
	switch {
	case i < 0:
		note += ", which is not installed; its charts need another helm " + semver.Major(shipped.Version)
	case i == 0:
		t.helms[product.Product] = shipped.Version
		note += ", which inflates its charts"
	default:
		t.helms[product.Product] = candidates[i].Version
		note += fmt.Sprintf(", which cannot be installed; %s inflates its charts", candidates[i])
	}
	t.notes = append(t.notes, text.Line(note))
	return t.helms[product.Product]
}

// Notes say which helm stood for a product's own.
func (b Builder) Notes() []string {
	if b.tools == nil {
		return nil
	}
	return slices.Sorted(slices.Values(b.tools.notes))
}
