package repo

import (
	"context"
	"flag"
	"os"
	"path"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/flux"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/runner"
)

var fluxRepository = flag.String("flux-repository", "", "hold this checkout's Kustomizations to Flux's code, in place of the test's own")

// The adapter has Flux's generator, build and substitution. It is given the repository's files as they are written,
// and each object as its parent renders it. The rest of Flux is in its controllers: it cannot look variables up in a
// cluster, so those are put inline, and it neither adds commonMetadata nor filters the files.
var _ = It("Each Flux Kustomization renders what Flux's own code does", func(ctx context.Context) {
	if testing.Short() {
		Skip("builds Flux's library")
	}
	dir := *fluxRepository
	if dir == "" {
		dir = GinkgoT().TempDir()
		archive, err := os.ReadFile("testdata/flux.txtar")
		Expect(err).NotTo(HaveOccurred())
		Expect(tree.FromArchive(string(archive)).Write(dir)).To(Succeed())
	}
	adapter, err := engines.Open(ctx, "flux@v1.41.0")
	Expect(err).NotTo(HaveOccurred())
	kustomize, err := engines.Open(ctx, "kustomize@v5.8.1")
	Expect(err).NotTo(HaveOccurred())
	config, err := LoadConfig(dir, "")
	Expect(err).NotTo(HaveOccurred())
	r, err := Open(dir, config, Options{})
	Expect(err).NotTo(HaveOccurred())
	how := Following{Builder: Builder{Engine: kustomize}, Runner: &runner.Runner{}}
	deployments, err := r.Follow(ctx, how)
	Expect(err).NotTo(HaveOccurred())
	files := cases.Tree{}
	tree.Walk(&tree.Disk{}, r.root, func(name string, f tree.File) bool {
		if !f.Directory && f.Symlink == "" {
			f.Data, _ = r.source.Read(name)
			files[r.Rel(name)] = f
		}
		return true
	})

	compared, failed := 0, 0
	for _, t := range deployments.All {
		if !flux.IsKustomization(t.object) || t.skip != "" {
			continue
		}
		object := manifest.Clone(t.object)
		if after, builds := t.finish.(postBuild); builds {
			inline(object, &after)
			t.finish = after
		}
		work, _ := t.Work()
		ours, err := how.Builder.Render(ctx, how.Runner, work)
		Expect(err).NotTo(HaveOccurred())
		data, _ := manifest.Encode([]any{object})
		files["flux-kustomization.object"] = cases.File{Data: data}
		theirs, err := how.Runner.Execute(ctx, adapter, cases.Input{Dir: path.Clean(t.Deployment.Dirs[0]), Files: files})
		Expect(err).NotTo(HaveOccurred())
		Expect(ours.Status).To(Equal(theirs.Status), "%s\nours: %s\nFlux's: %s%s", t.Path, ours.Error, theirs.Error, theirs.Skipped)
		want, got, err := change.Parse(theirs.Output, ours.Output)
		Expect(err).NotTo(HaveOccurred())
		Expect(change.Describe(want, got, false)).To(BeEmpty(), t.Path)
		compared++
		if ours.Status != engines.OK {
			failed++
		}
	}
	GinkgoWriter.Printf("%d Kustomizations agree, %d of them by failing\n", compared, failed)
	if *fluxRepository == "" {
		Expect([]int{compared, failed}).To(Equal([]int{12, 4}))
	}
})

// inline gives both sides the variables that the repository has, and no placeholder for the others.
func inline(object any, after *postBuild) {
	after.spec.CommonMetadata = flux.Metadata{}
	after.variables.Absent = nil
	if settings, _ := manifest.Field(object, "spec", "postBuild").(map[string]any); settings != nil {
		values := map[string]any{}
		for name, value := range after.variables.Values {
			values[name] = value
		}
		settings["substitute"] = values
	}
}
