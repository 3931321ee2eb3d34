package engines

import (
	"cmp"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
)

// The engines that are linked in.
const (
	Library   = "library"
	Reference = "reference"
)

// release parses the name of a kustomize or kubectl release.
func release(name string) (install.Release, bool) {
	r, err := install.ParseRelease(name)
	return r, err == nil && r.Tool != install.Helm
}

// neighbour parses NAME@VERSION, where NAME is another project that has an adapter, such as flux.
func neighbour(spec string) (name, version string, ok bool) {
	name, version, versioned := strings.Cut(spec, "@")
	return name, "v" + strings.TrimPrefix(version, "v"), versioned && guest.Adapters[name] != nil
}

// Describe returns what an engine's name alone says about it, without installing or running it.
// The Name it returns is the spelling that goldens use.
func Describe(name string) Info {
	r, isRelease := release(name)
	switch {
	case name == Library || name == Reference:
		return Info{Name: name, KustomizeVersion: stock.LinkedVersion}
	case isRelease && r.Tool == install.Kubectl:
		return Info{Name: r.String(), KustomizeVersion: bundledInKubectl(r.Version)}
	case isRelease:
		return Info{Name: r.String(), KustomizeVersion: r.Version}
	}
	if product, _ := Product(name); product != nil {
		return product.describe(name)
	}
	if tool, version, ok := neighbour(name); ok {
		return Info{Name: tool + "@" + version}
	}
	return Info{Name: name}
}

// Compare orders engine names as a matrix does: releases by the kustomize in them, then library and
// reference, then the others.
func Compare(a, b string) int {
	type key struct {
		group            int
		bundled, version string
	}
	keyOf := func(name string) key {
		if r, ok := release(name); ok {
			return key{bundled: cmp.Or(Describe(name).KustomizeVersion, "v999"), version: r.Version}
		}
		if info := Describe(name); info.Unrestricted {
			return key{bundled: info.KustomizeVersion, version: info.KustomizeVersion}
		}
		if name == Library || name == Reference {
			return key{group: 1}
		}
		return key{group: 2}
	}
	x, y := keyOf(a), keyOf(b)
	return cmp.Or(x.group-y.group, semver.Compare(x.bundled, y.bundled), semver.Compare(x.version, y.version), strings.Compare(a, b))
}

// Releases lists the releases in the built-in matrix, in its order. Any other release works as an
// engine too, but has no goldens.
func Releases() []string {
	return []string{
		"kubectl@1.20.3", "kubectl@1.21.2", "kubectl@1.22.4", "kubectl@1.23.6", "kustomize@v4.5.3",
		"kubectl@1.24.3", "kustomize@v4.5.7", "kustomize@v5.0.1", "kustomize@v5.0.3", "kubectl@1.29.4",
		"kustomize@v5.1.0", "kustomize@v5.2.1", "kustomize@v5.3.0", "kustomize@v5.4.0", "kustomize@v5.4.2",
		"kustomize@v5.4.3", "kustomize@v5.5.0", "kustomize@v5.6.0", "kustomize@v5.7.0", "kubectl@1.34.3",
		"kustomize@v5.7.1", "kustomize@v5.8.0", "kustomize@v5.8.1", "kustomize@v5.8.2", "kustomize@v5.8.3",
	}
}
