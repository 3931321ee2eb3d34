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
	"github.com/kustcheck/kustcheck/internal/exec/install"
)

// OpenBetween opens the releases of the built-in matrix that lie between two engines, in order from the
// first to the second. The user did not name them, so one that cannot be installed only gets a warning.
func OpenBetween(ctx context.Context, harness *job.Harness, from, to engines.Info) (list []engines.Engine, warnings []string) {
	for _, release := range between(from, to) {
		opened, err := harness.Open(ctx, release)
		if err != nil && ctx.Err() == nil {
			warnings = append(warnings, leftOut(release, err))
		}
		list = append(list, opened...)
	}
	return list, warnings
}

func leftOut(release string, cause error) string {
	return fmt.Sprintf("the bisection leaves out %s: %v", release, cause)
}

func isKubectl(name string) bool { return strings.HasPrefix(name, install.Kubectl+"@") }

// between lists kubectl's releases if both ends are kubectl, kustomize's if neither is, and otherwise both.
func between(from, to engines.Info) []string {
	return inOrder(from, to, slices.DeleteFunc(engines.Releases(), func(name string) bool {
		// A release of Flux is its kustomize under another name.
		isEnd := func(end engines.Info) bool {
			return end.Unrestricted && name == install.Kustomize+"@"+end.KustomizeVersion
		}
		return isKubectl(name) != isKubectl(from.Name) && isKubectl(name) != isKubectl(to.Name) || isEnd(from) || isEnd(to)
	}))
}

// inOrder sorts releases from the first end to the last, and drops those beyond the ends, either of
// which may be missing. A list that holds any other engine has no order but the user's.
func inOrder(from, to engines.Info, specs []string) []string {
	if slices.ContainsFunc(specs, func(spec string) bool { return describe(spec).KustomizeVersion == "" }) {
		return specs
	}
	order := ascending
	if from.Name != "" && to.Name != "" && ascending(from, to) > 0 {
		order = func(a, b engines.Info) int { return ascending(b, a) }
	}
	sorted := slices.SortedFunc(slices.Values(specs), func(a, b string) int { return order(describe(a), describe(b)) })
	return slices.DeleteFunc(sorted, func(spec string) bool {
		return from.Name != "" && order(from, describe(spec)) >= 0 || to.Name != "" && order(describe(spec), to) >= 0
	})
}

// newest is the version of an engine that does not say which kustomize it holds.
const newest = "v999"

func ascending(a, b engines.Info) int {
	return cmp.Or(semver.Compare(cmp.Or(a.KustomizeVersion, newest), cmp.Or(b.KustomizeVersion, newest)), engines.Compare(a.Name, b.Name))
}

// describe is engines.Describe for a build, where argocd@v2.14.3 is the kustomize that it ships.
func describe(spec string) engines.Info {
	if product, _ := engines.Unbundle(spec); product != nil && !product.Unrestricted {
		spec = product.Engine
	}
	return engines.Describe(spec)
}
