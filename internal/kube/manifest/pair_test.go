package manifest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

func stream(docs ...string) string { return strings.Join(docs, "\n---\n") }

func job(prefix, task string, version int) string {
	return fmt.Sprintf("{apiVersion: batch/v1, kind: Job, metadata: {generateName: %s}, task: %s, v: %d}", prefix, task, version)
}

var _ = Describe("documents that share an identity", func() {
	DescribeTable("pair by content",
		func(from, to, want string) { Expect(describe(from, to)).To(Equal(want)) },
		Entry("two prefixes", stream(job("a-", "p", 1), job("b-", "q", 1)), stream(job("b-", "q", 1), job("a-", "p", 1)), ""),
		Entry("one prefix", stream(job("a-", "p", 1), job("a-", "q", 1)), stream(job("a-", "q", 1), job("a-", "p", 1)), ""),
		Entry("both edited", stream(job("a-", "p", 1), job("a-", "q", 2)), stream(job("a-", "q", 4), job("a-", "p", 3)),
			"Job.batch a-\n  ~ v: 1 → 3\n  ~ v: 2 → 4"),
		Entry("no identity", stream("{k: p, v: 1}", "{k: q}"), stream("{k: q}", "{k: p, v: 2}"), "document\n  ~ v: 1 → 2"),
	)

	It("are each a resource of their own under a generateName", func() {
		added := job("a-", "q", 1)
		Expect(manifest.Diff(parse(job("a-", "p", 1)), parse(stream(added, job("a-", "p", 1))))).
			To(ConsistOf(And(HaveField("Kind", manifest.Added), HaveField("To", parse(added)[0]))))
	})

	It("differ if another copy of a named resource comes last", func() {
		first, second := "{kind: K, metadata: {name: a}, v: 1}", "{kind: K, metadata: {name: a}, v: 2}"
		Expect(describe(stream(first, second), stream(second, first))).
			To(Equal("K a\n  ~ its copies come in another order, and the last one counts"))
		Expect(describe(stream(first, second, second), stream(second, first, second))).To(BeEmpty())
	})

	It("still have an order, for those who ask", func() {
		from, to := parse(stream("v: 1", "v: 2")), parse(stream("v: 2", "v: 1"))
		Expect(manifest.Describe(manifest.OrderChange(from, to))).To(Equal("documents\n  ~ order [{v: 1}, {v: 2}] → [{v: 2}, {v: 1}]"))
		Expect(manifest.OrderChange(from, from)).To(BeEmpty())
	})

	It("differ exactly if one side holds a document more often", func() {
		random := rand.New(rand.NewPCG(3, 4))
		side := func() []string {
			docs := make([]string, random.IntN(4))
			for i := range docs {
				docs[i] = job("a-", "p", random.IntN(3))
			}
			return docs
		}
		for range 500 {
			from, to := side(), side()
			same := slices.Equal(slices.Sorted(slices.Values(from)), slices.Sorted(slices.Values(to)))
			noChange := describe(stream(from...), stream(to...)) == ""
			Expect(noChange).To(Equal(same), "%v and %v", from, to)
		}
	})
})
