package gate_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/gate"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/reports"
)

func reportOf(ctx context.Context, j gate.Job) *reports.Run {
	GinkgoHelper()
	result, err := j.Run(ctx, &job.Console{Stderr: io.Discard})
	Expect(err).NotTo(HaveOccurred())
	return result.Report.(*reports.Run)
}

// checkoutWith makes the working directory a kustcheck checkout with one case, recorded on the default engines.
func checkoutWith(ctx context.Context, content string) {
	GinkgoHelper()
	workIn(map[string]string{"go.mod": "module " + install.Module + "\n", "cases/a/one.txtar": content})
	Expect(reportOf(ctx, gate.Job{Update: true}).OK).To(BeTrue())
}

// recordInstead replaces the outcomes in the checkout's golden.
func recordInstead(outcomes string) {
	GinkgoHelper()
	const file = "golden/data/a/one" + golden.Extension
	content, err := os.ReadFile(file)
	Expect(err).NotTo(HaveOccurred())
	head, _, _ := strings.Cut(string(content), "outcomes:")
	Expect(os.WriteFile(file, []byte(head+"outcomes: "+outcomes), 0o666)).To(Succeed())
}

var _ = Describe("a plain run", func() {
	// kustomize appends to this list for ever, since no element that it creates matches.
	const hang = "title: T\nbasis: observed\ntimeout: 1s\nexpect: {noCrash: true}\n-- kustomization.yaml --\nresources: [r.yaml]\n" +
		"replacements: [{source: {kind: Pod}, " +
		"targets: [{select: {kind: Pod}, fieldPaths: ['spec.l.[name=^a$].v'], options: {create: true}}]}]\n" +
		"-- r.yaml --\n{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {l: []}}\n"
	onLibrary := func(kind golden.Kind) OmegaMatcher {
		return ContainElement(SatisfyAll(HaveField("Engine", engines.Library), HaveField("Kind", kind)))
	}

	It("names a known hang that it did not wait for, and finds a new one", func(ctx context.Context) {
		checkoutWith(ctx, hang)
		Expect(reportOf(ctx, gate.Job{})).To(SatisfyAll(
			HaveField("OK", true), HaveField("Warnings", ConsistOf(MatchRegexp("^not verified: 1 known hang.*: a/one$")))))
		for _, thorough := range []gate.Job{{NoSkips: true}, {Engines: []string{engines.Library}}} {
			Expect(reportOf(ctx, thorough)).To(SatisfyAll(HaveField("OK", true), HaveField("Warnings", BeEmpty())))
		}
		recordInstead("[{engines: [library, reference], verdict: pass}]")
		Expect(reportOf(ctx, gate.Job{}).Departures).To(onLibrary(golden.NewFailure))
	})

	It("finds a known hang that now builds", func(ctx context.Context) {
		checkoutWith(ctx, caseExpecting("x-a"))
		recordInstead("[{engines: [library, reference], verdict: timeout, error: " + engines.OutOfTime + "}]")
		// On a slow enough machine the build is stopped too, and has to be named.
		Expect(reportOf(ctx, gate.Job{})).To(SatisfyAny(
			HaveField("Departures", onLibrary(golden.NowPasses)), HaveField("Warnings", ContainElement(HavePrefix("not verified")))))
		Expect(reportOf(ctx, gate.Job{NoSkips: true}).Departures).To(onLibrary(golden.NowPasses))
	})

	It("asks helm for its version once, and for every chart", func(ctx context.Context) {
		if runtime.GOOS == "windows" {
			Skip("needs a shell")
		}
		helm := filepath.Join(GinkgoT().TempDir(), "my helm")
		script := "#!/bin/sh\necho \"$1 $2\" >> \"$0.log\"\nif [ $1 = version ]; then echo v3.1.0; else echo 'Error: no' >&2; exit 1; fi\n"
		Expect(os.WriteFile(helm, []byte(script), 0o700)).To(Succeed())
		GinkgoT().Setenv("KUSTCHECK_HELM", helm)
		checkoutWith(ctx, "title: T\nbasis: observed\noptions: {helm: true}\nexpect: {error: 'helm template'}\n"+
			"-- kustomization.yaml --\nhelmCharts: [{name: c, releaseName: r}]\n-- charts/c/values.yaml --\n")
		Expect(os.Remove(helm + ".log")).To(Succeed())
		Expect(reportOf(ctx, gate.Job{FailOn: golden.Bytes}).Departures).To(BeEmpty())
		log, err := os.ReadFile(helm + ".log")
		Expect(err).NotTo(HaveOccurred())
		Expect(strings.Count(string(log), "version --short")).To(Equal(1))
		Expect(strings.Count(string(log), "template r")).To(Equal(2))
	})
})

var _ = Describe("--allow-pending", func() {
	var j gate.Job
	BeforeEach(func(ctx context.Context) {
		workIn(map[string]string{"cases/old.txtar": caseExpecting("x-a")})
		j = gate.Job{Update: true}
		j.CasesDir, j.GoldenDir = "cases", "golden"
		reportOf(ctx, j)
		Expect(os.WriteFile("cases/new.txtar", []byte(caseExpecting("x-a")), 0o666)).To(Succeed())
		j.Engines = []string{engines.Library}
		reportOf(ctx, j)
		j.Update, j.Engines, j.AllowPending = false, nil, true
	})

	It("names a case that only other engines are recorded for, in place of failing", func(ctx context.Context) {
		Expect(reportOf(ctx, j)).To(SatisfyAll(HaveField("OK", true), HaveField("Warnings", ConsistOf(MatchRegexp("^not verified.*: new$")))))
		j.AllowPending = false
		Expect(reportOf(ctx, j).Departures).To(ConsistOf(HaveField("Kind", golden.MissingGolden)))
	})

	It("still fails on a case with no golden, or a stale one", func(ctx context.Context) {
		Expect(os.WriteFile("cases/new.txtar", []byte(caseExpecting("y-a")), 0o666)).To(Succeed())
		Expect(reportOf(ctx, j).Departures).To(SatisfyAll(HaveLen(2), HaveEach(HaveField("Kind", golden.StaleGolden))))
		Expect(os.Remove("golden/new" + golden.Extension)).To(Succeed())
		Expect(reportOf(ctx, j).Departures).To(SatisfyAll(HaveLen(2), HaveEach(HaveField("Kind", golden.MissingGolden))))
	})

	It("fails if all is pending", func(ctx context.Context) {
		j.Engines, j.Focus = []string{engines.Reference}, "new"
		Expect(reportOf(ctx, j).Departures).To(ConsistOf(HaveField("Kind", golden.NothingJudged)))
	})
})
