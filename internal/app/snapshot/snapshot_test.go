package snapshot_test

import (
	"context"
	"encoding/base64"
	"io"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/snapshot"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestSnapshot(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "snapshot")
}

// workIn makes a directory of files the working directory, with a cache of its own.
func workIn(files map[string]string) {
	dir := GinkgoT().TempDir()
	Expect(tree.FromStrings(files).Write(dir)).To(Succeed())
	GinkgoT().Chdir(dir)
	GinkgoT().Setenv("KUSTCHECK_CACHE", GinkgoT().TempDir())
}

var _ = Describe("a snapshot", func() {
	const stored = ".kustcheck/snapshots/app/" + snapshot.FileName
	write := func(kustomization string) {
		Expect(os.WriteFile("app/kustomization.yaml", []byte(kustomization), 0o666)).To(Succeed())
	}
	run := func(ctx context.Context, update, fails bool) []snapshot.Target {
		GinkgoHelper()
		j := snapshot.Job{Update: update}
		j.Dir = "."
		result, err := j.Run(ctx, &job.Console{Stderr: io.Discard})
		Expect(err).NotTo(HaveOccurred())
		Expect(result.Failed).To(Equal(fails))
		return result.Report.(*snapshot.Report).Targets
	}
	BeforeEach(func(ctx context.Context) {
		workIn(map[string]string{"app/kustomization.yaml": "secretGenerator: [{name: s, literals: [k=first-walrus]}]"})
		Expect(run(ctx, false, true)).To(ConsistOf(HaveField("Status", snapshot.Missing)))
		run(ctx, true, false)
	})

	It("passes while nothing changes, and holds no Secret", func(ctx context.Context) {
		Expect(run(ctx, false, false)).To(ConsistOf(HaveField("Status", snapshot.Same)))
		encoded := base64.StdEncoding.EncodeToString([]byte("first-walrus"))
		Expect(os.ReadFile(stored)).To(SatisfyAll(ContainSubstring("k: (masked "), Not(ContainSubstring(encoded))))
	})

	It("notices another value without showing it", func(ctx context.Context) {
		write("secretGenerator: [{name: s, literals: [k=second-walrus]}]")
		Expect(run(ctx, false, true)).To(ConsistOf(HaveField("Diff", HaveSuffix(`~ data.k: "(masked)" → "(masked)"`))))
	})

	It("marks a lost hash", func(ctx context.Context) {
		write("secretGenerator: [{name: s, literals: [k=first-walrus], options: {disableNameSuffixHash: true}}]")
		Expect(run(ctx, false, true)).To(ConsistOf(HaveField("LostHash", true)))
	})

	It("outlives an update of a directory that does not build", func(ctx context.Context) {
		write("resources: [absent.yaml]")
		Expect(run(ctx, true, true)).To(ConsistOf(HaveField("Status", snapshot.Failing)))
		Expect(stored).To(BeARegularFile())
	})

	It("is removed once its directory is gone", func(ctx context.Context) {
		Expect(os.Rename("app", "moved")).To(Succeed())
		Expect(run(ctx, true, false)).To(ConsistOf(HaveField("Status", snapshot.Missing), HaveField("Status", snapshot.Orphaned)))
		Expect(filepath.Dir(stored)).NotTo(BeAnExistingFile())
	})
})
