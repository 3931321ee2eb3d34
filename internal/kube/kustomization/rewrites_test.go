package kustomization_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

var _ = Describe("a directory that builds plugin configs", func() {
	// scanWith scans an app whose transformer comes from a kustomization with more fields, and a file f.
	scanWith := func(fields, f string) *kustomization.Reach {
		return kustomization.ScanTree(tree.FromStrings(map[string]string{
			"app/kustomization.yaml": "transformers: [../t]", "app/named": "", "app/other": "",
			"t/kustomization.yaml": "resources: [t.yaml]\n" + fields, "t/t.yaml": plugin, "t/f": f,
			"t/part/kustomization.yaml": "kind: Component\ntransformers: [t.yaml]",
		}), "app")
	}
	const (
		fromFile = "patches: [{path: f, target: {name: p}}]"
		named    = tree.Mount + "/app/named"
		other    = tree.Mount + "/app/other"
	)

	DescribeTable("adds nothing if it cannot change a path", func(fields, f string) {
		reach := scanWith(fields, f)
		Expect(reach.Opaque).To(BeFalse())
		Expect(reach.Entries).NotTo(HaveKey(other))
	},
		Entry("metadata", "namePrefix: a\nNamespace: b\nlabels: [{pairs: {a: b}}]", ""),
		Entry("a JSON patch of another key", fromFile, "- {op: add, path: /target/name, value: other}"),
		Entry("a merge of another key", "patchesStrategicMerge: [f]", "{apiVersion: builtin, kind: K, valuesInline: {path: other}}"),
		Entry("a replacement into another key", "replacements: [{targets: [{fieldPaths: [metadata.namespace, labels.a]}]}]", ""),
	)

	DescribeTable("follows a path that a patch spells out", func(fields, f string) {
		reach := scanWith(fields, f)
		Expect(reach.Opaque).To(BeFalse())
		Expect(reach.Entries).To(SatisfyAll(HaveKey(named), Not(HaveKey(other))))
	},
		Entry("an operation", fromFile, "- {op: replace, path: /path, value: named}"),
		Entry("an operation in a list", fromFile, `[{"op": "add", "path": "/replacements/0/path", "value": "named"}]`),
		Entry("an appended mapping", fromFile, "- {op: add, path: /replacements/-, value: {path: named}}"),
		Entry("a key in another case", fromFile, "- {op: add, path: /FILES, value: [k=named]}"),
		Entry("an inline merge", "patchesStrategicMerge: ['{kind: K, valuesFile: named}']", ""),
		Entry("an inline patch", "patchesJson6902: [{patch: '[{op: add, path: /envs/-, value: named}]'}]", ""),
	)

	DescribeTable("is Rewritten if it could make up a path", func(fields, f string) {
		reach := scanWith(fields, f)
		Expect(reach.Rewritten).To(BeTrue())
		Expect(reach.Entries).To(HaveKey(other))
	},
		Entry("a copy", fromFile, "- {op: copy, from: /metadata/name, path: /path}"),
		Entry("the whole document", fromFile, "- {op: replace, path: '', value: {path: x}}"),
		Entry("another kind", fromFile, "- {op: replace, path: /kind, value: HelmChartInflationGenerator}"),
		Entry("a merge that may change the kind", "patches: [{path: f, options: {allowKindChange: true}}]", "kind: K"),
		Entry("a part of a chart's path", fromFile, "{kind: K, chartHome: /}"),
		Entry("a chart's home moved away", fromFile, "- {op: move, from: /chartHome, path: /unused}"),
		Entry("a patch that does not parse", fromFile, "- {op"),
		Entry("a patch from elsewhere", "patches: [{path: /f}]", ""),
		Entry("a replacement", "replacements: [{targets: [{fieldPaths: [paths.0]}]}]", ""),
		Entry("a wildcard in a file of replacements", "replacements: [{path: f}]", "- targets: [{fieldPaths: ['*']}]"),
		Entry("labels in any field", "labels: [{pairs: {path: x}, fields: [{path: replacements}]}]", ""),
		Entry("field specs of its own", "configurations: [f]", ""),
		Entry("a Component's transformer", "components: [part]", ""),
	)
})
