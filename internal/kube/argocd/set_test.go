package argocd_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/argocd"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

type repository struct{ tree.Tree }

func (r repository) Files() []string                  { return r.Paths() }
func (r repository) Read(name string) ([]byte, error) { return r.Tree[name].Data, nil }

func (repository) Foreign(url, _ string, _ bool) string {
	if url != "" {
		return "reads another repository"
	}
	return ""
}

func expand(spec string) (names []string, beyond map[int]string, err error) {
	files := tree.FromStrings(map[string]string{
		"apps/Web_UI/a.yaml": "", "apps/db/deep/a.yaml": "", "apps/.hidden/a.yaml": "",
		"envs/eu/config.json": `{"cluster": {"size": 3}, "apps": "apps/db"}`, "envs/us/east/config.json": "[{cluster: {size: 1}}, {}]",
	})
	docs, err := manifest.Parse("set", []byte("spec: "+spec))
	Expect(err).NotTo(HaveOccurred())
	applications, beyond, err := argocd.Expander{Repository: repository{files}, Execute: argocd.Execute}.Expand(docs[0])
	for _, application := range applications {
		names = append(names, manifest.Identify(application).Name)
	}
	return names, beyond, err
}

func named(template string) string { return ", template: {metadata: {name: '" + template + "'}}}" }

const (
	two        = "{list: {elements: [{a: p, values: {b: r}}, {a: q, values: {b: s}}]}}"
	flat, inGo = "{generators: [", "{goTemplate: true, generators: ["
)

var _ = DescribeTable("An ApplicationSet generates",
	func(spec string, want ...string) {
		names, beyond, err := expand(spec)
		Expect(err).NotTo(HaveOccurred())
		Expect(beyond).To(BeEmpty())
		Expect(names).To(Equal(want))
	},
	Entry("from a list, and keeps an unknown parameter", flat+two+"]"+named("{{a}}-{{ values.b }}-{{c}}"), "p-r-{{c}}", "q-s-{{c}}"),
	Entry("with Go templates and Sprig", inGo+two+"]"+named("{{.a | upper}}-{{.values.b}}"), "P-r", "Q-s"),
	Entry("from directories that are not hidden",
		flat+"{git: {directories: [{path: apps/*}]}}]"+named("{{path[0]}}-{{path.basenameNormalized}}"), "apps-web-ui", "apps-db"),
	Entry("without the excluded, in any order",
		inGo+"{git: {pathParamPrefix: x, directories: [{path: apps/db, exclude: true}, {path: apps/*}]}}]"+named("{{.x.path.path}}"),
		"apps/Web_UI"),
	Entry("from files, where a star crosses slashes", flat+"{git: {files: [{path: envs/*.json}]}}]"+named("{{path.basename}}{{cluster.size}}"),
		"eu3", "east1", "east{{cluster.size}}"),
	Entry("with values that name parameters",
		inGo+"{git: {files: [{path: envs/eu}], values: {v: '{{.path.filename}}'}}}]"+named("{{.values.v}}"), "config.json"),
	Entry("from a matrix whose second generator uses the first",
		inGo+"{matrix: {generators: [{git: {files: [{path: envs/eu/*}]}}, {git: {pathParamPrefix: x, directories: [{path: '{{.apps}}/*'}]}}]}}]"+
			named("{{.path.basename}}-{{.x.path.basename}}"), "eu-deep"),
	Entry("from a merge", flat+"{merge: {mergeKeys: [a], generators: ["+two+", {list: {elements: [{a: q, values.b: t}, {a: z}]}}]}}]"+
		named("{{a}}{{values.b}}"), "pr", "qt"),
	Entry("what a selector keeps",
		flat+"{list: {elements: [{a: p}, {a: q}]}, selector: {matchExpressions: [{key: a, operator: NotIn, values: [p]}]}}]"+named("{{a}}"), "q"),
	Entry("with a generator's own template",
		flat+"{list: {elements: [{a: p}], template: {metadata: {name: 'own-{{a}}'}}}}]"+named("{{a}}"), "own-p"),
	Entry("with a template's patch",
		inGo+two+`], templatePatch: '{{if eq .a "q"}}metadata: {name: patched}{{end}}'`+named("{{.a}}"), "p", "patched"),
	Entry("with Argo CD's own functions", inGo+"{list: {elements: [{a: Fix_the big/bug}]}}]"+named("{{.a | slugify 12}} {{normalize .a}}"),
		"fix-the-big fix-the-big-bug"),
)

var _ = DescribeTable("An ApplicationSet is refused",
	func(spec, cause string) {
		_, _, err := expand(spec)
		Expect(err).To(MatchError(ContainSubstring(cause)))
	},
	Entry(nil, flat+two+"]"+named("same"), `two Applications named "same"`),
	Entry(nil, flat+"{matrix: {generators: ["+two+", "+two+"]}}]"+named("{{a}}"), "both generators of the matrix set"),
	Entry(nil, flat+"{list: {elements: [{a: 1}]}}]"+named("{{a}}"), "needs goTemplate"),
	Entry(nil, inGo+two+"], goTemplateOptions: [missingkey=error]"+named("{{.c}}"), `no entry for key "c"`),
	Entry(nil, inGo+two+"], goTemplateOptions: [other]"+named("{{.a}}"), "unknown option"),
)

var _ = It("An ApplicationSet names each generator that needs more than the repository, and runs the others", func() {
	generators := "{matrix: {generators: [" + two + ", {clusters: {}}]}}, " + two + ", {git: {repoURL: other, directories: [{path: '*'}]}}]"
	names, beyond, err := expand(flat + generators + named("{{a}}"))
	Expect(err).NotTo(HaveOccurred())
	Expect(names).To(ConsistOf("p", "q"))
	Expect(beyond).To(Equal(map[int]string{1: "its clusters generator needs a cluster", 3: "its git generator reads another repository"}))
})

var _ = DescribeTable("The build options are found",
	func(file string) {
		options, _ := argocd.SettingsIn([]byte(file))
		Expect(options).To(Equal(map[string]string{argocd.OptionsKey: "--enable-helm"}))
	},
	Entry("in argocd-cm", "data: {kustomize.buildOptions: --enable-helm}"),
	Entry("in a generator", "configMapGenerator: [{name: argocd-cm, literals: ['kustomize.buildOptions=\"--enable-helm\"']}]"),
	Entry("in an inline patch", "patches:\n- patch: |\n    - {op: add, path: /data/kustomize.buildOptions, value: --enable-helm}"),
	Entry("in the operator's object", "spec: {kustomizeBuildOptions: --enable-helm}"),
)
