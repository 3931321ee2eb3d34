package gate_test

import (
	"context"
	"io"
	"os"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/gate"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/reports"
)

func TestGate(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "gate")
}

// workIn makes a directory of files the working directory, with a cache of its own.
func workIn(files map[string]string) {
	dir := GinkgoT().TempDir()
	Expect(tree.FromStrings(files).Write(dir)).To(Succeed())
	GinkgoT().Chdir(dir)
	GinkgoT().Setenv("KUSTCHECK_CACHE", GinkgoT().TempDir())
}

func caseExpecting(name string) string {
	return "title: A prefix applies\nbasis: observed\n" +
		"-- kustomization.yaml --\nnamePrefix: x-\nresources: [r.yaml]\n-- r.yaml --\n{apiVersion: v1, kind: Pod, metadata: {name: a}}\n" +
		"-- want.yaml --\n{apiVersion: v1, kind: Pod, metadata: {name: " + name + "}}\n"
}

var _ = Describe("a run", func() {
	var j gate.Job
	BeforeEach(func() {
		workIn(map[string]string{"my cases/right.txtar": caseExpecting("x-a"), "my cases/wrong.txtar": caseExpecting("y-a")})
		j = gate.Job{Engines: []string{engines.Library}}
		j.CasesDir = "my cases"
	})
	departures := func(ctx context.Context) []reports.Departure {
		GinkgoHelper()
		result, err := j.Run(ctx, &job.Console{Stderr: io.Discard})
		Expect(err).NotTo(HaveOccurred())
		list := result.Report.(*reports.Run).Departures
		Expect(result.Failed).To(Equal(len(list) > 0))
		return list
	}

	It("holds cases without goldens to their expectations, and says how to run one again", func(ctx context.Context) {
		Expect(departures(ctx)).To(ConsistOf(SatisfyAll(
			HaveField("Kind", golden.NewFailure), HaveField("Detail", ContainSubstring(`metadata.name: "y-a" → "x-a"`)),
			HaveField("Command", "kustcheck run --engine library --cases 'my cases' --focus '^wrong$'"))))
	})

	It("wants goldens, records them, and reports an orphan in the first shard alone", func(ctx context.Context) {
		j.GoldenDir = "golden"
		Expect(departures(ctx)).To(SatisfyAll(HaveLen(2), HaveEach(HaveField("Command", HaveSuffix(" --update")))))
		j.Update = true
		Expect(departures(ctx)).To(BeEmpty())
		Expect(os.WriteFile("my cases/third.txtar", []byte(caseExpecting("x-a")), 0o666)).To(Succeed())
		Expect(departures(ctx)).To(BeEmpty())
		Expect(os.Remove("my cases/third.txtar")).To(Succeed())
		j.Update, j.Shard = false, "1/2"
		Expect(departures(ctx)).To(ConsistOf(HaveField("Kind", golden.OrphanGolden)))
		j.Shard = "2/2"
		Expect(departures(ctx)).To(BeEmpty())
	})

	It("runs a baseline that has no goldens, and accepts a failure that it shares", func(ctx context.Context) {
		j.Baseline = engines.Reference
		Expect(departures(ctx)).To(BeEmpty())
	})
})
