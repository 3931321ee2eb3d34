package diff_test

import (
	"io"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/diff"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestDiff(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "diff")
}

// workIn makes a directory of files the working directory, with a cache of its own.
func workIn(files map[string]string) {
	dir := GinkgoT().TempDir()
	Expect(tree.FromStrings(files).Write(dir)).To(Succeed())
	GinkgoT().Chdir(dir)
	GinkgoT().Setenv("KUSTCHECK_CACHE", GinkgoT().TempDir())
}

var _ = Describe("diff", func() {
	run := func(j diff.Job, stdin string) (job.Result, error) {
		return j.Run(&job.Console{Stdin: strings.NewReader(stdin), Stderr: io.Discard})
	}
	BeforeEach(func() {
		workIn(map[string]string{"dir/a.yaml": "{kind: A, metadata: {name: a}, v: 1}", "dir/b.json": `{"kind": "B"}`, "dir/notes.txt": "["})
	})

	It("reads a directory and stdin, and names the server's fields that it passed over", func() {
		Expect(run(diff.Job{From: "dir", To: "-"}, "kind: B\n---\n{kind: A, metadata: {name: a, uid: u}, v: 1}")).To(SatisfyAll(
			HaveField("Failed", false), HaveField("Report.ServerFields", []string{"uid"}), HaveField("Report.From.Resources", 2)))
	})

	It("shows a rename as one", func() {
		Expect(run(diff.Job{From: "dir/a.yaml", To: "-"}, "{kind: A, metadata: {name: x-a}, v: 1}")).To(SatisfyAll(
			HaveField("Failed", true), HaveField("Report.Changes", ConsistOf(HaveField("Path", "metadata.name")))))
	})

	It("warns of a rule that matched nothing", func() {
		Expect(run(diff.Job{From: "dir", To: "dir", Ignore: job.Ignore{Paths: []string{"$.absent"}}}, "")).
			To(HaveField("Notes", ConsistOf(ContainSubstring("$.absent"))))
	})

	It("refuses to call two empty sides the same", func() {
		Expect(run(diff.Job{From: GinkgoT().TempDir(), To: "-"}, "")).Error().To(MatchError(ContainSubstring("nothing to compare")))
	})
})
