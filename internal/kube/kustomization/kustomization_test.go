package kustomization_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/tools/txtar"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
	"github.com/kustcheck/kustcheck/runner"
)

func TestKustomization(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "kustomization")
}

// write lays out a txtar in a new directory named repo. "a -> b" names a link, and $ROOT the directory.
func write(archive string) string {
	GinkgoHelper()
	root, err := filepath.EvalSymlinks(GinkgoT().TempDir())
	Expect(err).NotTo(HaveOccurred())
	root = filepath.Join(root, "repo")
	for _, f := range txtar.Parse([]byte(strings.ReplaceAll(archive, "$ROOT", root))).Files {
		name, target, isLink := strings.Cut(f.Name, " -> ")
		name = filepath.Join(root, name)
		Expect(os.MkdirAll(filepath.Dir(name), 0o777)).To(Succeed())
		if isLink {
			Expect(os.Symlink(target, name)).To(Succeed())
		} else {
			Expect(os.WriteFile(name, f.Data, 0o666)).To(Succeed())
		}
	}
	return root
}

func scan(content string, others ...string) *kustomization.Reach {
	files := map[string]string{"kustomization.yaml": content}
	for _, name := range others {
		files[name] = ""
	}
	return kustomization.ScanTree(tree.FromStrings(files), ".")
}

const (
	configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {k: v}\n"
	patch     = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {patched: yes-it-is}\n"
	plugin    = "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: p}\npath: p.yaml\n"
	patched   = "-- app/r.yaml --\n" + configMap + "-- app/p.yaml --\n" + patch
	app       = "-- app/kustomization.yaml --\n"
	base      = "-- base/kustomization.yaml --\nresources: [r.yaml]\n-- base/r.yaml --\n" + configMap
)

var _ = Describe("Load", func() {
	ctx := context.Background()
	var library engines.Engine
	BeforeEach(func() {
		var err error
		library, err = engines.Open(ctx, engines.Library)
		Expect(err).NotTo(HaveOccurred())
	})

	DescribeTable("makes a copy that builds as the original does", func(want engines.Status, restrictor, archive string) {
		root := write(archive + "-- unrelated/file --\n")
		options := cases.Options{LoadRestrictor: restrictor}
		inPlace, err := library.Run(ctx, engines.Request{
			Operation: cases.Build, Root: root, Dir: "app", Options: options,
			Limits: engines.Limits{Time: runner.DefaultTimeout, Memory: 1 << 30, Output: 1 << 20},
		})
		Expect(err).NotTo(HaveOccurred())
		Expect(inPlace.Status).To(Equal(want), inPlace.Error)

		files, dir, _, err := kustomization.Load(filepath.Join(root, "app"), remotes.Pins{})
		Expect(err).NotTo(HaveOccurred())
		Expect(files.Paths()).NotTo(ContainElement(ContainSubstring("unrelated")))
		copied, err := new(runner.Runner).Execute(ctx, library, cases.Input{Dir: dir, Files: files, Options: options})
		Expect(err).NotTo(HaveOccurred())
		Expect(copied.Status).To(Equal(want), copied.Error+copied.Skipped)
		Expect(copied.Output).To(Equal(inPlace.Output))
	},
		Entry("keys in any case", engines.OK, "", app+"Resources: [r.yaml]\nPATCHES: [{Path: p.yaml}]\n"+patched),
		Entry("anchors and merge keys", engines.OK, "", app+"resources: [r.yaml]\npatches: [{<<: {path: &p p.yaml}}, {path: *p}]\n"+patched),
		Entry("JSON with a byte order mark", engines.OK, "", app+"\ufeff{\"resources\": [\"r.yaml\"]}\n"+patched),
		Entry("the other file names", engines.OK, "",
			"-- app/Kustomization --\nbases: [../b]\n-- b/kustomization.yml --\nresources: [../base]\n"+base),
		Entry("two kustomization files", engines.Failed, "", app+"resources: [r.yaml]\n-- app/Kustomization --\nresources: []\n"+patched),
		Entry("generator files", engines.OK, "", app+"secretGenerator: [{name: s, files: [a, key=d/b], envs: [e], env: f}]\n"+
			"-- app/a --\n1\n-- app/d/b --\n2\n-- app/e --\nE=1\n-- app/f --\nF=1\n"),
		Entry("side files", engines.OK, "", app+"resources: [r.yaml]\nconfigurations: [c]\ncrds: [d]\nreplacements: [{path: e}]\n"+
			"patchesJson6902: [{path: j, target: {kind: ConfigMap, name: a}}]\npatchesStrategicMerge: [p.yaml]\n"+patched+
			"-- app/c --\n{}\n-- app/d --\n{}\n-- app/j --\n- {op: add, path: /data/j, value: j}\n"+
			"-- app/e --\n{source: {kind: ConfigMap}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.k]}]}\n"),
		Entry("a Component", engines.OK, "", app+"resources: [../base]\ncomponents: [../c]\n"+base+
			"-- c/kustomization.yaml --\nkind: Component\ntransformers: [t.yaml]\n-- c/t.yaml --\n"+plugin+"-- c/p.yaml --\n"+patch),
		Entry("an inline plugin config", engines.OK, "",
			app+"resources: [r.yaml]\ntransformers:\n- |\n  "+strings.ReplaceAll(plugin, "\n", "\n  ")+"\n"+patched),
		Entry("a plugin config after an empty document", engines.OK, "", app+"resources: [r.yaml]\ntransformers: [t.yaml]\n"+
			"-- app/t.yaml --\n---\n# off\n---\n"+plugin+patched),
		Entry("a List of plugin configs", engines.OK, "", app+"resources: [r.yaml]\ntransformers: [t.yaml]\n"+
			"-- app/t.yaml --\napiVersion: v1\nkind: List\nitems:\n- "+strings.ReplaceAll(plugin, "\n", "\n  ")+"\n"+patched),
		Entry("a directory of plugin configs, whose paths start at its user", engines.OK, "", app+"resources: [r.yaml]\ntransformers: [../t]\n"+
			"-- t/kustomization.yaml --\nresources: [t.yaml]\n-- t/t.yaml --\n"+plugin+patched),
		Entry("a plugin config whose path is patched", engines.OK, "", app+"resources: [r.yaml]\ntransformers: [../t]\n"+
			"-- t/kustomization.yaml --\nresources: [t.yaml]\npatches: [{target: {name: p}, patch: '- {op: add, path: /path, value: q.yaml}'}]\n"+
			"-- t/t.yaml --\n"+plugin+"-- app/q.yaml --\n"+patch+patched),
		Entry("text after the first document that is not YAML", engines.OK, "", app+"resources: [r.yaml]\n---\n@todo\n"+patched),
		Entry("a linked base", engines.OK, "", app+"resources: [link]\n-- app/link -> ../hop --\n-- hop -> $ROOT/base --\n"+base),
		Entry("a path that climbs from a linked base", engines.OK, "", app+"resources: [link]\n-- app/link -> ../deep/mid --\n"+
			"-- deep/mid/kustomization.yaml --\nresources: [../../base]\n"+base),
		Entry("a linked file that the restrictor refuses", engines.Failed, "",
			app+"resources: [r.yaml]\n-- app/r.yaml -> ../base/r.yaml --\n"+base),
		Entry("a linked file without the restrictor", engines.OK, "none", app+"resources: [r.yaml]\n-- app/r.yaml -> ../base/r.yaml --\n"+base),
		Entry("a link through a missing directory", engines.Failed, "",
			app+"resources: [r.yaml]\npatches: [{path: l}, {path: p.yaml}]\n-- app/l -> gone/../p.yaml --\n"+patched),
		Entry("a loop of links", engines.Failed, "", app+"resources: [a]\n-- app/a -> b --\n-- app/b -> a --\n"),
		Entry("a cycle of bases", engines.Failed, "", app+"resources: [../b]\n-- b/kustomization.yaml --\nresources: [../app]\n"),
		Entry("a path that leaves and comes back", engines.OK, "", app+"resources: [../../repo/base]\n"+base),
		Entry("a missing base further up", engines.Failed, "", app+"resources: [../../gone]\n"),
		Entry("a file that is named like a repository", engines.OK, "",
			app+"resources: [github.com-sa.yaml]\n-- app/github.com-sa.yaml --\n"+configMap),
	)

	It("keeps the name of a directory whose build can see it", func() {
		root := write(app + "resources: [r.yaml]\n" +
			"transformers: ['{apiVersion: builtin, kind: ValueAddTransformer, metadata: {name: v}, targets: [{fieldPath: data/dir}]}']\n" + patched)
		files, dir, _, err := kustomization.Load(filepath.Join(root, "app"), remotes.Pins{})
		Expect(err).NotTo(HaveOccurred())
		Expect(new(runner.Runner).Execute(ctx, library, cases.Input{Dir: dir, Files: files})).
			To(HaveField("Output", ContainSubstring("dir: app\n")))
	})

	It("copies a whole chart, through links, and its values", func() {
		root := write(app + "helmGlobals: {chartHome: ../charts}\n" +
			"helmCharts: [{name: web, valuesFile: v.yaml, additionalValuesFiles: [w.yaml]}]\n" +
			"helmChartInflationGenerator: [{chartName: old}]\n-- app/v.yaml --\n-- app/w.yaml --\n-- charts/old/Chart.yaml --\n" +
			"-- charts/web/Chart.yaml --\n-- charts/web/templates -> ../../shared --\n-- shared/t.yaml --\n-- charts/other/Chart.yaml --\n")
		files, _, reach, err := kustomization.Load(filepath.Join(root, "app"), remotes.Pins{})
		Expect(err).NotTo(HaveOccurred())
		Expect(reach.Helm).To(BeTrue())
		Expect(files.Paths()).To(Equal([]string{"app/kustomization.yaml", "app/v.yaml", "app/w.yaml",
			"charts/old/Chart.yaml", "charts/web/Chart.yaml", "charts/web/templates", "shared/t.yaml"}))
	})

	It("does not copy what an absolute path names", func() {
		root := write(app + "configMapGenerator: [{name: a, files: [$ROOT/private]}]\n-- private --\n")
		files, dir, reach, err := kustomization.Load(filepath.Join(root, "app"), remotes.Pins{})
		Expect(err).NotTo(HaveOccurred())
		Expect(files.Paths()).To(Equal([]string{"kustomization.yaml"}))
		Expect(reach.Uses).To(ConsistOf(HaveField("Exists", true)))
		Expect(kustomization.ScanTree(files, dir).Escape(tree.Mount, false)).To(HaveSuffix("/private"))
	})

	It("refuses a directory with no kustomization", func() {
		_, _, _, err := kustomization.Load(write("-- r.yaml --\n"), remotes.Pins{})
		Expect(err).To(MatchError(ContainSubstring("not a directory with a kustomization.yaml")))
	})
})

var _ = Describe("Scan", func() {
	DescribeTable("finds what would be fetched", func(want, content string, others ...string) {
		Expect(strings.Join(scan(content, others...).Remotes, " ")).To(Equal(want))
	},
		Entry("a URL", "https://example.com/r.yaml", "resources: [https://example.com/r.yaml]"),
		Entry("a repository", "github.com/a/b?ref=v1 git@example.com:a/b",
			"bases: ['github.com/a/b?ref=v1']\ncomponents: ['git@example.com:a/b']"),
		Entry("a repository that is also a directory", "github.com/a/b", "resources: [github.com/a/b]", "github.com/a/b/kustomization.yaml"),
		Entry("a generator's file", "https://example.com/f", "configMapGenerator: [{files: ['k=https://example.com/f']}]"),
		Entry("a chart that is not there", "https://example.com", "helmCharts: [{name: c, repo: 'https://example.com'}]"),
		Entry("no chart that is there", "", "helmCharts: [{name: c, version: 1.0.0, repo: 'https://example.com'}]",
			"charts/c-1.0.0/c/Chart.yaml"),
		Entry("no missing file", "", "resources: [github.com-sa.yaml, example.com/base]"),
	)

	It("takes the whole directory of a plugin that is not built in", func() {
		reach := scan("generators: ['{apiVersion: example.com/v1, kind: Mine}']", "deep/input")
		Expect(reach.Opaque).To(BeTrue())
		Expect(reach.Entries).To(HaveKey(tree.Mount + "/deep/input"))
	})

	It("reports a way out only where the build could take it", func() {
		Expect(scan("patches: [{path: ../p}]").Escape(tree.Mount, true)).To(BeEmpty())
		Expect(scan("patches: [{path: ../p}]").Escape(tree.Mount, false)).To(Equal("../p"))
		Expect(scan("resources: [../base]").Escape(tree.Mount, true)).To(Equal("../base"))
		Expect(scan("helmGlobals: {chartHome: /charts}\nhelmCharts: [{name: c}]").Escape(tree.Mount, true)).To(Equal("/charts/c"))
	})

	It("passes over values of the wrong shape", func() {
		Expect(scan("resources: {a: b}\npatches: [null, 3, [{path: p}]]\nhelmGlobals: x\ngenerators: [&a [*a]]").Uses).To(HaveLen(2))
	})
})
