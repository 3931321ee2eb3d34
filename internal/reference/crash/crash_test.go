package crash_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/runner"
)

func TestCrash(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "crash")
}

type files = map[string]string

const (
	root = "kustomization.yaml"
	// widget is four lines long.
	widget   = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: demo\n"
	listed   = "resources: [r.yaml]\n"
	innocent = "apiVersion: v1\nkind: Pod\nmetadata: {name: other, creationTimestamp: null}\nspec: {containers: [{name: a}]}\n"
)

func refusal(ctx context.Context, input files, options cases.Options) string {
	GinkgoHelper()
	engine, err := engines.Open(ctx, engines.Reference)
	Expect(err).NotTo(HaveOccurred())
	outcome, err := (&runner.Runner{}).Execute(ctx, engine, cases.Input{Files: tree.FromStrings(input), Options: options})
	Expect(err).NotTo(HaveOccurred())
	Expect(outcome.Status).To(Equal(engines.Failed), outcome.Error)
	Expect(outcome.Warnings).NotTo(ContainSubstring("goroutine"))
	return outcome.Error
}

// laughs has ten times as many values on each line.
func laughs() string {
	spec := "spec:\n  a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		spec += fmt.Sprintf("  a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return spec
}

var _ = DescribeTable("the reference engine names the place where kustomize dies",
	func(ctx context.Context, input files, want string) {
		Expect(refusal(ctx, input, cases.Options{})).To(HavePrefix(want))
	},
	Entry("a panic in a base, among other files", files{
		root:           "resources: [other.yaml, base]\nnamePrefix: a-\n",
		"other.yaml":   innocent,
		"base/" + root: listed,
		"base/r.yaml":  strings.Replace(innocent, "other", "third", 1) + "---\n" + widget + "  annotations: [note]\n",
	}, "base/r.yaml:10: metadata.annotations[0]: kustomize panics here"),
	Entry("the same, saved with a BOM and CRLF", files{
		root:     listed + "namespace: a\n",
		"r.yaml": "\uFEFF---\r\n" + strings.ReplaceAll(widget+"  annotations: [note]\n", "\n", "\r\n"),
	}, "r.yaml:6: metadata.annotations[0]: "),
	Entry("a comma in a name", files{root: listed + "nameSuffix: -a\n", "r.yaml": strings.Replace(widget, "demo", "a,b", 1)},
		"r.yaml:4: metadata.name: "),
	Entry("a null that counts as an absent field", files{
		root: listed + "patchesJson6902:\n- patch: '[]'\n  target: null\n", "r.yaml": widget,
	}, "kustomization.yaml:4: patchesJson6902[0].target: "),
	Entry("one operation of an inline patch", files{
		root: listed + "namePrefix: a-\npatches:\n- target: {kind: Widget}\n  patch: |\n" +
			"    - {op: add, path: /spec, value: 1}\n    - {op: remove, path: /metadata/name}\n",
		"r.yaml": widget,
	}, "kustomization.yaml:7: patches[0].patch[1]: "),
	Entry("a file that is no YAML", files{root: "crds:\n- ok.json\n- empty.json\n", "ok.json": "{}", "empty.json": ""},
		"empty.json: kustomize panics on this file: runtime error: index out of range [0] with length 0, in accumulator.makeNameToApiMap\n"+
			"together with kustomization.yaml:3: crds[1]"),
	Entry("an exit", files{
		root:     listed + "configMapGenerator: [{name: a, behavior: merge}]\n",
		"r.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: b\n  {{c}}: d\n",
	}, "r.yaml:6: data: kustomize exits here"),
	Entry("a merge of the mapping around it", files{root: listed, "r.yaml": widget + "spec: &a\n  b:\n    <<: *a\n"},
		"r.yaml:7: spec.b.<<: kustomize never ends here: the alias lies inside its own anchor"),
	Entry("an alias in an inline patch", files{root: "patches:\n- patch: |\n    kind: A\n    metadata: {name: a}\n    spec: &a [*a]\n"},
		"kustomization.yaml:5: patches[0].patch.spec[0]: kustomize never ends here"),
	Entry("aliases that multiply", files{root: listed, "r.yaml": widget + laughs()}, "r.yaml:13: spec.a7["),
	Entry("a cycle of references in a schema", files{
		root: listed + "openapi: {path: s.json}\npatches: [{path: r.yaml}]\n", "r.yaml": widget + "spec: {a: b}\n",
		"s.json": `{"definitions": {"W": {"properties": {"spec": {"$ref": "#/definitions/A"}},
			"x-kubernetes-group-version-kind": [{"group": "example.com", "kind": "Widget", "version": "v1"}]},
			"A": {"$ref": "#/definitions/B"}, "B": {"$ref": "#/definitions/A"}}}`,
	}, "s.json:3: definitions.A.$ref: kustomize never ends here"),
	Entry("a pattern that does not match itself, in a transformer's config", files{
		root: listed + "transformers: [t.yaml]\n", "r.yaml": widget,
		"t.yaml": "apiVersion: builtin\nkind: ReplacementTransformer\nmetadata: {name: t}\nreplacements:\n- sourceValue: v\n" +
			"  targets:\n  - {select: {kind: Widget}, fieldPaths: [spec.b, 'spec.args.[=a+b]'], options: {create: true}}\n",
	}, "t.yaml:7: replacements[0].targets[0].fieldPaths[1]: kustomize never ends here"),
)

var _ = It("names an edit from outside the directory", func(ctx context.Context) {
	options := cases.Options{KustomizationMerge: "namespace: a\npatchesJson6902: [{patch: '[]'}]"}
	Expect(refusal(ctx, files{root: listed, "r.yaml": widget}, options)).To(HavePrefix("the kustomization merge:2: patchesJson6902[0]: "))
})

var _ = It("quotes no value of a Secret", func(ctx context.Context) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
	merged := files{
		root:     listed + "secretGenerator: [{name: a, behavior: merge}]\n",
		"r.yaml": secret + "data:\n  {{a}}: swordfish\n",
	}
	// The replacement makes the value a name, which the panic's message gives without quotes.
	copied := files{
		root: listed + "replacements:\n- source: {kind: Secret, fieldPath: stringData.a}\n" +
			"  targets: [{select: {kind: Widget}, fieldPaths: [metadata.name]}]\n",
		"r.yaml": secret + "stringData: {a: swordfish}\n---\n" + widget + "---\n" + strings.Replace(widget, "demo", "second", 1),
	}
	Expect(refusal(ctx, merged, cases.Options{})).To(And(HavePrefix("r.yaml:5: data: "), Not(ContainSubstring("swordfish"))))
	Expect(refusal(ctx, copied, cases.Options{})).To(And(ContainSubstring("example.com/(masked)"), Not(ContainSubstring("swordfish"))))
})
