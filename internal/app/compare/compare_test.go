package compare

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/runner"
)

func TestCompare(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "compare")
}

var ctx = context.Background()

func open(spec string) engines.Engine {
	GinkgoHelper()
	if testing.Short() && engines.Describe(spec).KustomizeVersion != "" && spec != engines.Library {
		Skip("needs a release")
	}
	engine, err := engines.Open(ctx, spec)
	Expect(err).NotTo(HaveOccurred())
	return engine
}

func run(from, to engines.Engine, files map[string]string) (*Comparison, *Result) {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	Expect(tree.FromStrings(files).Write(dir)).To(Succeed())
	config, err := repo.LoadConfig(dir, "")
	Expect(err).NotTo(HaveOccurred())
	found, err := repo.Open(dir, config, repo.Options{})
	Expect(err).NotTo(HaveOccurred())
	c := &Comparison{Repo: found, From: repo.Builder{Engine: from}, To: repo.Builder{Engine: to}, Runner: &runner.Runner{},
		Rules: &ignore.Set{}}
	result, err := c.Run(ctx)
	Expect(err).NotTo(HaveOccurred())
	Expect(tree.ReadRegular(dir)).To(Equal(tree.FromStrings(files)), "the repository is only read")
	return c, result
}

const (
	oldRelease, newRelease = "kustomize@v4.5.7", "kustomize@v5.8.2"

	withNull   = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  creationTimestamp: null\n"
	mergePatch = "patches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}'}]\n"
)

func keepsNull() map[string]string {
	return map[string]string{"kustomization.yaml": "resources: [r.yaml]\n" + mergePatch, "r.yaml": withNull}
}

var _ = Describe("a comparison", func() {
	It("goes on after a build that crashes or hangs", func() {
		script := filepath.Join(GinkgoT().TempDir(), "kustomize")
		Expect(os.WriteFile(script, []byte("#!/bin/sh\ncase $2 in\n./crash) kill -9 $$;;\n./hang) exec sleep 600;;\nesac\n"), 0o777)).
			To(Succeed())
		c, _ := run(open(engines.Library), open(engines.Library), map[string]string{"crash/Kustomization": "resources: []",
			"hang/Kustomization": "resources: []", "ok/Kustomization": "resources: []"})
		// The first side is a script too: under the race detector, library sleeps for a second as it exits.
		succeeding := filepath.Join(GinkgoT().TempDir(), "kustomize")
		Expect(os.WriteFile(succeeding, []byte("#!/bin/sh\n"), 0o777)).To(Succeed())
		c.From.Engine, c.To.Engine = open(succeeding), open(script)
		c.Runner.Timeout = time.Second
		result, err := c.Run(ctx)
		Expect(err).NotTo(HaveOccurred())
		Expect(result.Targets).
			To(HaveExactElements(HaveField("Status", Broken), HaveField("ToError", engines.OutOfTime), HaveField("Status", Empty)))
	})

	It("traces an error through a Component to the base under it", func() {
		_, result := run(open(oldRelease), open(newRelease), map[string]string{
			"app/Kustomization": "components: [../part]", "part/Kustomization": "kind: Component\nresources: [../base]",
			"base/Kustomization": "kind: Kustomization",
		})
		Expect(result.Findings).To(ConsistOf(SatisfyAll(HaveField("Bases", []string{"base"}), HaveField("Targets", []string{"app", "base"}))))
		Expect(result.Targets[2].Status).To(Equal(Skipped))
	})

	It("names the first engine that shows a finding", func() {
		c, result := run(open(oldRelease), open(engines.Library), keepsNull())
		f := result.Findings[0]
		Expect(c.Bisect(ctx, f, []engines.Engine{open(newRelease)})).To(Succeed())
		Expect([]string{f.LastRelease, f.FirstRelease}).To(Equal([]string{oldRelease, newRelease}))
		Expect(c.Bisect(ctx, f, []engines.Engine{open(oldRelease)})).To(Succeed())
		Expect(f.FirstRelease).To(Equal(engines.Library))
	})

	It("links only a case that shows the same cause by the same means", func() {
		from, to := open(oldRelease), open(newRelease)
		c, result := run(from, to, keepsNull())
		newCase := func(id string, files map[string]string) *cases.Case {
			return &cases.Case{ID: id, Workaround: "fine", Input: cases.Input{Operation: cases.Build, Files: tree.FromStrings(files)}}
		}
		otherMeans := keepsNull()
		otherMeans["kustomization.yaml"] += "namespace: n1\n"
		fine := newCase("fine", map[string]string{"Kustomization": "resources: []"})
		all := []*cases.Case{fine, newCase("other", otherMeans), newCase("null", keepsNull())}
		store := golden.Store{}
		for _, each := range all { // the goldens make every case a candidate
			store[each.ID] = golden.Golden{Records: map[string]golden.Record{oldRelease: {Verdict: runner.Pass}, newRelease: {Verdict: runner.Fail}}}
		}
		c.Runner.CacheDir = GinkgoT().TempDir()
		first := func(n int) KnownCases {
			loaded := &corpus.Corpus{Cases: all[:n], Store: store}
			return KnownCases{ID: fmt.Sprint(n), Load: func() (*corpus.Corpus, error) { return loaded, nil }}
		}
		Expect(c.Explain(ctx, result.Findings, first(2))).To(Succeed())
		Expect(result.Findings[0].Case).To(BeNil())
		Expect(c.Explain(ctx, result.Findings, first(3))).To(Succeed())
		result.Findings[0].Case = nil
		Expect(c.Explain(ctx, result.Findings, KnownCases{ID: "3"})).To(Succeed(), "from the cache")
		Expect(result.Findings[0].Case).To(Equal(&Link{ID: "null", Workaround: &Link{ID: "fine"}}))
	})
})
