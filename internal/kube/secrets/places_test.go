package secrets_test

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

const value = "hunter2"

// spelling is one way to write the value in a build.
type spelling struct {
	kustomization, side string
	// notYAML is set if side does not parse, so that neither Mask nor the setters ever see its values.
	notYAML bool
}

const bystander = "# kept as written\nkind:   ConfigMap\ndata: {a: visible}\n"

// files returns the build, and the name of the file with the value.
func (s spelling) files() (files tree.Tree, holder string) {
	files = tree.FromStrings(map[string]string{"app/kustomization.yaml": s.kustomization, "app/side": s.side, "app/other.yaml": bystander})
	if strings.Contains(s.kustomization, value) {
		return files, "app/kustomization.yaml"
	}
	return files, "app/side"
}

// located returns, for each scalar with the word in a file, whether Locate has it.
func located(files tree.Tree, name, word string) []bool {
	lines := secrets.Locate(files)
	var held []bool
	yamlnode.Walk(yamlnode.Parse(files[name].Data), func(n *yaml.Node) {
		if strings.Contains(n.Value, word) {
			held = append(held, lines.Hold(name, nil, n))
		}
	})
	return held
}

var _ = DescribeTableSubtree("a Secret's value",
	func(s spelling) {
		files, holder := s.files()

		It("is hidden in messages", func() {
			Expect(secrets.Find(files).Redact("bad [hunter2], not visible")).To(Equal("bad [(masked)], not visible"))
		})

		It("is redacted, and nothing else", func() {
			before := files.Digest()
			redacted := secrets.Redact(files)
			Expect(string(redacted[holder].Data)).To(And(ContainSubstring("redacted"), Not(ContainSubstring(value))))
			Expect(string(redacted["app/other.yaml"].Data)).To(Equal(bystander))
			Expect(files.Digest()).To(Equal(before))
		})

		It("makes its file a holder", func() {
			Expect(secrets.Holders(files)).To(And(ContainElement(holder), Not(ContainElement("app/other.yaml"))))
		})

		if s.notYAML {
			return
		}
		It("is located", func() {
			Expect(located(files, holder, value)).To(HaveEach(true))
			Expect(located(files, "app/other.yaml", "visible")).To(Equal([]bool{false}))
		})

		// Mask sees one stream, so it cannot know what a kustomization in another file says of it.
		if holder == "app/side" && s.kustomization != "" {
			return
		}
		It("is masked", func() {
			docs := slices.Concat(parse(string(files[holder].Data)), parse(bystander))
			for _, doc := range docs {
				if fields, ok := doc.(map[string]any); ok {
					delete(fields, "anchor") // once parsed, it is a copy like any other
				}
			}
			Expect(manifest.Inline(docs)).To(ContainSubstring(value))
			Expect(manifest.Inline(secrets.Mask(docs))).To(And(ContainSubstring("visible"), Not(ContainSubstring(value))))
		})
	},
	Entry("in data", spelling{side: "kind: Secret\ndata:\n  a: hunter2 # was hunter2\n"}),
	Entry("in stringData, as JSON", spelling{side: `{"kind": "Secret", "stringData": {"a": "hunter2"}}`}),
	Entry("in data that is no mapping", spelling{side: "kind: Secret\ndata: hunter2"}),
	Entry("under keys in the wrong case", spelling{side: "Kind: Secret\nStringData: {a: hunter2}"}),
	Entry("under a kind with an escape", spelling{side: `{kind: "\x53ecret", data: {a: hunter2}}`}),
	Entry("behind an alias", spelling{side: "kind: Secret\nanchor: &x {a: hunter2}\nstringData: *x\n"}),
	Entry("behind an alias of an earlier document", spelling{side: "anchor: &x hunter2\n---\nkind: Secret\nstringData: {a: *x}"}),
	Entry("under a kind that is an alias", spelling{side: "anchor: &x Secret\nkind: *x\nstringData: {a: hunter2}"}),
	Entry("in merged data", spelling{side: "anchor: &x {data: {a: hunter2}}\nkind: Secret\n<<: *x"}),
	Entry("under a merged kind", spelling{side: "<<: {kind: Secret}\ndata: {a: hunter2}"}),
	Entry("in a List saved with a BOM", spelling{side: "\uFEFFkind: List\r\nitems: [{kind: Secret, stringData: {a: hunter2}}]\r\n"}),
	Entry("in a SecretList", spelling{side: "kind: SecretList\nitems: [{data: {a: hunter2}}]"}),
	Entry("in kubectl's copy", spelling{
		side: "kind: Secret\nmetadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2}}",
	}),
	Entry("in kubectl's copy of an object that holds a Secret", spelling{
		side: `metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","data":{"a":"hunter2"}}'}}`,
	}),
	Entry("in a manifest inside a ConfigMap", spelling{side: "kind: ConfigMap\ndata:\n  a: |\n    kind: Secret\n    data: {a: hunter2}"}),
	Entry("in YAML that does not parse", spelling{
		side: "kind: Secret\ndata:\n  a: hunter2\n\tb: |\n    hunter2\nstringData: {a: hunter2\n", notYAML: true,
	}),
	Entry("beside a document that does not parse", spelling{side: "a: [\n---\nkind: Secret\ndata: {a: hunter2}", notYAML: true}),
	Entry("in a Helm template", spelling{
		side: "{{- if .Values.db }}\nkind: Secret\nstringData:\n  a: hunter2\n  b: {{ .Values.b }}\n{{- end }}", notYAML: true,
	}),

	Entry("in a literal", spelling{kustomization: `secretGenerator: [{literals: ['a="hunter2"']}]`}),
	Entry("in a literal with no key", spelling{kustomization: "secretGenerator: [{literals: [hunter2]}]"}),
	Entry("in a literal under keys in another case", spelling{kustomization: "SECRETGENERATOR: [{Literals: [a=hunter2]}]"}),
	Entry("in a literal that is an alias", spelling{kustomization: "anchor: &x a=hunter2\nsecretGenerator: [{literals: [*x]}]"}),
	Entry("in merged literals", spelling{kustomization: "anchor: &x {literals: [a=hunter2]}\nsecretGenerator: [{<<: *x}]"}),
	Entry("in generators that are an alias", spelling{kustomization: "anchor: &x [{literals: [a=hunter2]}]\nsecretGenerator: *x"}),
	Entry("in a generator's file", spelling{kustomization: "secretGenerator: [{files: [key=side]}]", side: "user: me\npin: hunter2\n"}),
	Entry("in an env file", spelling{kustomization: "secretGenerator: [{Envs: [side]}]", side: "A=1\r\nB=hunter2\r\n"}),
	Entry("in an env file's other lines", spelling{
		kustomization: "secretGenerator: [{env: side}]", side: "A=1\n#B=hunter2\nhunter2==\n", notYAML: true,
	}),
	Entry("in a generator config", spelling{side: "kind: SecretGenerator\nLITERALS: [a=hunter2]"}),
	Entry("in an inline generator config", spelling{kustomization: `generators: ["{kind: SecretGenerator, literals: [a=hunter2]}"]`}),
	Entry("in a file that a config names from elsewhere", spelling{
		kustomization: "generators:\n- |\n  kind: SecretGenerator\n  files: [../other/side]", side: "hunter2",
	}),

	Entry("in an inline merge patch", spelling{kustomization: "patches:\n- patch: |\n    kind: Secret\n    stringData: {a: hunter2}"}),
	Entry("in an inline patch that does not parse", spelling{kustomization: `patches: [{patch: "{kind: Secret, data: {a: hunter2"}]`}),
	Entry("in a merge patch whose target has no kind", spelling{
		kustomization: "patches: [{path: side, target: {name: a}}]", side: "{kind: Any, data: {a: hunter2}}",
	}),
	Entry("in a merge patch whose target is a pattern", spelling{
		kustomization: `patches: [{Patch: "data: {a: hunter2}", Target: {Kind: "S.*t"}}]`,
	}),
	Entry("in a JSON patch", spelling{
		kustomization: "patches: [{path: side, target: {kind: Secret}}]", side: "[{op: add, path: /data/a, value: hunter2}]",
	}),
	Entry("in an inline JSON patch", spelling{
		kustomization: `patchesJson6902: [{patch: "[{op: add, path: /stringData, value: {a: hunter2}}]", target: {kind: Secret}}]`,
	}),
	Entry("in a config's jsonOp", spelling{side: `{jsonOp: "[{op: add, path: /data/a, value: hunter2}]", target: {kind: Secret}}`}),
	Entry("in a replacement", spelling{kustomization: "replacements: [{sourceValue: hunter2, targets: [{select: {kind: Secret}}]}]"}),
)

var _ = DescribeTable("what is no Secret's value stays",
	func(content string) {
		files := tree.FromStrings(map[string]string{"kustomization.yaml": content})
		Expect(secrets.Redact(files)).To(Equal(files))
		Expect(secrets.Holders(files)).To(BeEmpty())
		Expect(located(files, "kustomization.yaml", "visible")).To(HaveEach(false))
		Expect(secrets.Mask(parse(content))).To(Equal(parse(content)))
	},
	Entry("a ConfigMap's literal", "configMapGenerator: [{literals: [secret=visible]}]"),
	Entry("a patch for a ConfigMap", `patches: [{patch: "[{op: add, path: /data/a, value: visible}]", target: {kind: ConfigMap}}]`),
	Entry("a replacement for a ConfigMap", "replacements: [{sourceValue: visible, targets: [{select: {kind: ConfigMap}}]}]"),
	Entry("a schema", "properties: {kind: {enum: [Secret]}, data: {description: visible}}"),
	Entry("a kind that only starts so", "{kind: SecretStore, data: {a: visible}}"),
)

var _ = It("counts a Secret in a comment, or one with no values yet, as a holder", func() {
	files := tree.FromStrings(map[string]string{"a": "# kind: Secret\n# data: {a: b}\n", "b": "kind: Secret\ndata: {{ .Values.data }}\n"})
	Expect(secrets.Holders(files)).To(Equal([]string{"a", "b"}))
})

var _ = It("redacts without changing types, keys or directives", func() {
	files := tree.FromStrings(map[string]string{"a": "kind: Secret\ndata: {$patch: replace, a: 12, b: null, c: true, d: x}\n"})
	Expect(string(secrets.Redact(files)["a"].Data)).To(Equal("kind: Secret\ndata: {$patch: replace, a: 0, b: null, c: true, d: redacted}\n"))
})

var _ = It("ends on a patch that names itself", func() {
	files := tree.FromStrings(map[string]string{"a": "{target: {kind: Secret}, path: a, stringData: {a: hunter2}}"})
	Expect(secrets.Find(files).Redact(value)).To(Equal(secrets.Redacted))
})
