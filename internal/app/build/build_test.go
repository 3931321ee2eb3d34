package build_test

import (
	"cmp"
	"context"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/build"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestBuild(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "build")
}

var _ = Describe("a job", func() {
	var j build.Job
	var log *strings.Builder
	var console *job.Console
	BeforeEach(func() {
		log = &strings.Builder{}
		j = build.Job{Timeout: time.Minute}
		console = &job.Console{Stderr: log}
		j.Request.Dir = GinkgoT().TempDir()
		Expect(tree.FromStrings(map[string]string{
			"kustomization.yaml": "resources: [pods.yaml]\ncommonLabels: {}",
			"pods.yaml": "{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: one}}\n---\n" +
				"{apiVersion: v1, kind: Pod, metadata: {name: b, namespace: two}}",
		}).Write(j.Request.Dir)).To(Succeed())
	})

	It("renders a stream and files, and logs the warnings", func(ctx context.Context) {
		j.Patches = []string{`[{"op": "add", "path": "/list/-", "value": 1}]`}
		j.Targets = []string{"name=b"}
		const a = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  namespace: one\n"
		const b = "apiVersion: v1\nkind: Pod\nlist:\n- 1\nmetadata:\n  name: b\n  namespace: two\n"
		Expect(j.Run(ctx, console)).To(Equal(job.Result{Data: []byte(a + "---\n" + b)}))
		j.Output = GinkgoT().TempDir()
		Expect(j.Run(ctx, console)).To(BeZero())
		Expect(tree.ReadRegular(j.Output)).To(Equal(tree.FromStrings(map[string]string{"one_v1_pod_a.yaml": a, "two_v1_pod_b.yaml": b})))
		Expect(log.String()).To(ContainSubstring("'commonLabels' is deprecated"))
	})

	DescribeTable("tells a failed build from bad input",
		func(ctx context.Context, merge, want string, failed bool) {
			j.Request.KustomizationMerge = merge
			result, err := j.Run(ctx, console)
			Expect(cmp.Or(err, result.Reason)).To(MatchError(ContainSubstring(want)))
			Expect(result.Failed).To(Equal(failed))
		},
		Entry("a missing resource", "resources: [absent.yaml]", "absent.yaml", true),
		Entry("an unknown field", "resourcez: []", "invalid Kustomization", false),
		Entry("a merge that is no mapping", "[1]", "expected a mapping", false),
		Entry("a merge that is not UTF-8", "namePrefix: caf\xe9", "UTF-8", false),
	)

	It("wants a target for every patch, or for none", func(ctx context.Context) {
		j.Targets = []string{"kind=Pod"}
		Expect(j.Run(ctx, console)).Error().To(MatchError(HaveSuffix("got 1 for 0")))
	})
})

var _ = It("writes no file outside the output directory", func() {
	output := build.Output{Files: map[string][]byte{"v1_pod_a/../../b.yaml": nil}}
	Expect(output.WriteFiles(GinkgoT().TempDir())).To(MatchError(ContainSubstring("is not a file name")))
})
