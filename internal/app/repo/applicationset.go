package repo

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/argocd"
)

// planSet returns the Target of an ApplicationSet, which renders the Applications that it generates.
func (f *follower) planSet(c *cluster, object any, parent *Target) *Target {
	t := f.newDeployment(setMark, object, c.dir, parent)
	expander := argocd.Expander{
		Repository: generatorFiles{follower: f, set: t},
		Execute:    func(request argocd.Templates) ([]string, error) { return f.templates.execute(f.ctx, request) },
	}
	applications, passedOver, err := expander.Expand(object)
	numbers := slices.Sorted(maps.Keys(passedOver))
	switch {
	case err != nil:
		t.fault = err.Error()
	case len(applications) == 0 && len(numbers) > 0:
		t.leaveOutside(passedOver[numbers[0]])
		t.mayReadAny = true
	default:
		t.generated = applications
		t.give(applications)
		for _, number := range numbers {
			t.aside(fmt.Sprint("generator-", number)).leaveOutside(passedOver[number])
		}
	}
	return t
}

// generatorFiles is the repository as one ApplicationSet's git generators read it.
type generatorFiles struct {
	*follower
	set *Target
}

func (g generatorFiles) Foreign(url, revision string, found bool) string {
	return g.sources.foreign(url, revision, found)
}

func (g generatorFiles) Files() []string {
	if g.allFiles == nil {
		tree.Walk(written{g.source}, g.sources.top, func(name string, f tree.File) bool {
			if !f.Directory && !isOurs(name) && !g.scope().amongSnapshots(name) {
				g.allFiles = append(g.allFiles, tree.Rel(g.sources.top, name))
			}
			return true
		})
		slices.Sort(g.allFiles)
	}
	return g.allFiles
}

func (g generatorFiles) Read(name string) ([]byte, error) {
	return g.readInside(g.set, path.Join(g.sources.top, name))
}
