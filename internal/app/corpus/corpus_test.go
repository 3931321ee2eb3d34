package corpus_test

import (
	"context"
	"io"
	"path"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestCorpus(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "corpus")
}

// workIn makes a directory of files the working directory, with a cache of its own.
func workIn(files map[string]string) {
	dir := GinkgoT().TempDir()
	Expect(tree.FromStrings(files).Write(dir)).To(Succeed())
	GinkgoT().Chdir(dir)
	GinkgoT().Setenv("KUSTCHECK_CACHE", GinkgoT().TempDir())
}

const passing = "title: A ConfigMap is generated\nbasis: observed\nexpect: {noCrash: true}\n" +
	"-- kustomization.yaml --\nconfigMapGenerator: [{name: a}]\n"

var _ = Describe("the loader", func() {
	It("reads a checkout's own files from anywhere inside it, and Embedded never does", func() {
		workIn(map[string]string{"go.mod": "module github.com/kustcheck/kustcheck", "cases/area/one.txtar": passing})
		GinkgoT().Chdir("cases")
		loaded, err := corpus.Source{}.Load()
		Expect(err).NotTo(HaveOccurred())
		Expect(loaded.IDs()).To(Equal([]string{"area/one"}))
		Expect(loaded).To(SatisfyAll(HaveField("Builtin", true), HaveField("GoldenDir", filepath.Join("..", "golden", "data"))))
		Expect(corpus.Embedded()).To(SatisfyAll(HaveField("IDs()", ContainElement("replacements/wildcard-create")), HaveField("GoldenDir", "")))
	})

	It("gives a user's cases no goldens, and refuses a focus that matches none", func() {
		workIn(map[string]string{"mine/one.txtar": passing, "mine/two.txtar": passing})
		source := corpus.Source{CasesDir: "mine"}
		Expect(corpus.Selection{Source: source, Focus: corpus.FocusOn("two")}.Select()).To(SatisfyAll(
			HaveField("Focused", ConsistOf(HaveField("ID", "two"))), HaveField("Store", BeNil()), HaveField("Builtin", false)))
		Expect(corpus.Selection{Source: source, Focus: "three"}.Select()).Error().To(MatchError(ContainSubstring("matches no case")))
	})
})

var _ = It("lints the good cases beside a malformed one, and names its file", func(ctx context.Context) {
	workIn(map[string]string{"mine/good.txtar": passing, "mine/odd.txtar: name.txtar": "title: ["})
	result, err := corpus.Lint{Path: "mine"}.Run(ctx, &job.Console{Stderr: io.Discard})
	Expect(err).NotTo(HaveOccurred())
	Expect(result).To(SatisfyAll(HaveField("Failed", true), HaveField("Report.Cases", 2), HaveField("Report.Problems",
		ContainElement(SatisfyAll(HaveField("Rule", "malformed"), HaveField("File", filepath.Join("mine", "odd.txtar: name.txtar")))))))
})

var _ = DescribeTable("capture pins the cause of an error", func(ctx context.Context, resource, content, cause string) {
	workIn(map[string]string{"app/kustomization.yaml": "resources: [" + resource + "]", path.Join("app", resource): content})
	capture := corpus.Capture{Dir: "app", Engine: engines.Library}
	capture.Header.Basis = cases.Observed
	result, err := capture.Run(ctx, &job.Console{Stderr: io.Discard})
	Expect(err).NotTo(HaveOccurred())
	Expect(cases.Parse("id", "captured", result.Data)).To(HaveField("Expect.Error", ContainSubstring(cause)))
},
	Entry("a file that is no resource", "r.yaml", "nameReference: []", "missing Resource metadata"),
	Entry("a file outside", "../r.yaml", "{kind: A, metadata: {name: a}}", "is not in or below"),
	Entry("a repeated key", "r.yaml", "{apiVersion: v1, kind: A, metadata: {name: a}, spec: {k: 1, k: 2}}", "already defined"),
)

var _ = It("spells three or more neighbouring releases as a range", func() {
	r := engines.Releases()
	Expect(corpus.SpellEngines([]string{r[0], r[1], r[3], r[4], r[5], engines.Library})).
		To(Equal(r[0] + ", " + r[1] + ", " + r[3] + " to " + r[5] + ", library"))
})
