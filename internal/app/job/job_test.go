package job_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/google/shlex"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/job"
)

func TestJob(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "job")
}

var _ = It("spells a command for a shell", func() {
	c := job.Command{"run"}
	c.AddFlag("--ignore", "$.a b", "", "c")
	c.AddIf(false, "--never")
	c.AddIf(true, "--always")
	Expect(shlex.Split(c.String())).To(Equal([]string{"run", "--ignore", "$.a b", "--ignore", "c", "--always"}))
})

var _ = It("reads stdin for a dash, and logs one inert line", func() {
	var log strings.Builder
	console := &job.Console{Stdin: strings.NewReader("piped"), Stderr: &log}
	name, data, err := console.Read("-")
	Expect(err).NotTo(HaveOccurred())
	console.Logf("::%s\n%s", name, data)
	Expect(log.String()).To(Equal("\\::stdin piped\n"))
})

var _ = Describe("a harness", func() {
	It("opens each engine once, in order", func(ctx context.Context) {
		harness := job.Execution{}.Start(&job.Console{Stderr: io.Discard})
		DeferCleanup(harness.Close)
		list, err := harness.Open(ctx, engines.Reference, engines.Library, engines.Reference)
		Expect(err).NotTo(HaveOccurred())
		Expect(job.Names(list)).To(Equal([]string{engines.Reference, engines.Library}))
	})

	It("caches unless told not to", func() {
		dir := GinkgoT().TempDir()
		GinkgoT().Setenv("KUSTCHECK_CACHE", dir)
		Expect(job.Execution{}.Start(&job.Console{}).CacheDir).To(Equal(dir))
		Expect(job.Execution{NoCache: true}.Start(&job.Console{}).CacheDir).To(BeEmpty())
	})
})
