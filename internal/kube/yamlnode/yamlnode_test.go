package yamlnode_test

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

func TestYAMLNode(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "yamlnode")
}

func root(text string) *yaml.Node {
	GinkgoHelper()
	docs, err := yamlnode.Nodes([]byte(text))
	Expect(err).NotTo(HaveOccurred())
	return docs[0]
}

// build runs the linked kustomize on a kustomization beside r.yaml, and returns the one resource.
func build(kustomization, other string) (*resource.Resource, error) {
	files := filesys.MakeFsInMemory()
	Expect(files.WriteFile("kustomization.yaml", []byte(kustomization))).To(Succeed())
	Expect(files.WriteFile("r.yaml", []byte(other))).To(Succeed())
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, ".")
	if err != nil {
		return nil, err
	}
	return built.Resources()[0], nil
}

const configMap = "apiVersion: v1\nkind: ConfigMap\n"

var _ = Describe("lookups agree with kustomize", func() {
	DescribeTable("in a resource", func(text string) {
		built, err := build("resources: [r.yaml]", configMap+text)
		Expect(err).NotTo(HaveOccurred())
		Expect(built.GetName()).To(Equal("right"))
		Expect(yamlnode.Text(root(text), "metadata", "name")).To(Equal("right"))
	},
		Entry("an alias", "x: &m {name: right}\nmetadata: *m"),
		Entry("a key that is an alias", "x: &k name\nmetadata: {*k : right}"),
		Entry("a key above a merge", "x: &m {name: wrong}\nmetadata: {name: right, <<: *m}"),
		Entry("a key below a merge", "x: &m {name: wrong}\nmetadata: {<<: *m, name: right}"),
		Entry("a list of merges", "x: [&a {name: right}, &b {name: wrong}]\nmetadata: {<<: [*a, *b]}"),
		Entry("a key in another case", "metadata: {name: right, Name: wrong}"),
	)

	It("in a resource whose only name is in another case", func() {
		const text = "metadata: {Name: a}"
		Expect(build("resources: [r.yaml]", configMap+text)).Error().To(MatchError(ContainSubstring("missing metadata.name")))
		Expect(yamlnode.Get(root(text), "metadata", "name")).To(BeNil())
	})

	DescribeTable("in a kustomization", func(text string) {
		built, err := build("resources: [r.yaml]\n"+text, configMap+"metadata: {name: a}")
		Expect(err).NotTo(HaveOccurred())
		Expect(built.GetNamespace()).To(Equal("right"))
		values := yamlnode.All(root(text), "namespace")
		Expect(values[len(values)-1].Value).To(Equal("right"))
	},
		Entry("a key in another case", "NAMESPACE: right"),
		Entry("a repeated key", "namespace: wrong\nnamespace: right"),
		Entry("two spellings", "namespace: right\nNamespace: wrong"),
		Entry("an alias", "namePrefix: &n right\nnamespace: *n"),
		Entry("a key that is an alias", "namePrefix: &k namespace\n*k : right"),
		Entry("a key above a merge", "namespace: wrong\n<<: {namespace: right}"),
		Entry("a key below a merge", "<<: {namespace: wrong}\nnamespace: right"),
		Entry("a list of merges", "<<: [{namespace: right}, {namespace: wrong}]"),
		Entry("two merges", "<<: {namespace: wrong}\n<<: {namespace: right}"),
	)

	It("in a built-in plugin's config", func() {
		const config = "apiVersion: builtin\nkind: ConfigMapGenerator\nmetadata: {name: a}\nLITERALS: [k=v]"
		built, err := build("generators: [r.yaml]", config)
		Expect(err).NotTo(HaveOccurred())
		Expect(built.GetDataMap()).To(Equal(map[string]string{"k": "v"}))
		Expect(yamlnode.All(root(config), "literals")).To(ConsistOf(HaveField("Value", "k=v")))
	})
})

var _ = Describe("lookups", func() {
	It("end on a mapping that merges itself, and a list that holds itself", func() {
		n := root("&m {<<: *m, a: &l [*l, b]}")
		Expect(yamlnode.Get(n, "missing")).To(BeNil())
		Expect(yamlnode.All(n, "a")).To(ConsistOf(HaveField("Value", "b")))
	})

	It("take a quoted << for an ordinary key", func() {
		n := root(`{"<<": {a: b}}`)
		Expect(yamlnode.Get(n, "a")).To(BeNil())
		Expect(yamlnode.Text(n, "<<", "a")).To(Equal("b"))
	})

	It("give the line of the deepest key that exists", func() {
		n := root("x: &x\n  b: 1\na:\n  <<: *x\n")
		Expect([]int{yamlnode.Line(n, "a", "b"), yamlnode.Line(n, "a", "c"), yamlnode.Line(n, "c")}).To(Equal([]int{2, 3, 1}))
	})
})

var _ = Describe("edits", func() {
	It("leave a merged mapping and a shared list alone", func() {
		n := root("{x: &x {a: 1, b: 2, c: [p]}, m: {<<: *x, b: 3}}")
		merging := yamlnode.Get(n, "m")
		yamlnode.Set(merging, "a", yamlnode.Plain("4"))
		yamlnode.Delete(merging, "b")
		yamlnode.Delete(merging, "c")
		yamlnode.Append(merging, "c", yamlnode.Plain("q"))
		Expect(yamlnode.Format(n)).To(MatchYAML("{x: {a: 1, b: 2, c: [p]}, m: {a: 4, b: 2, c: [p, q]}}"))
	})

	It("through an alias of a clone stay in the clone", func() {
		n := root("{x: &x {a: 1}, m: *x}")
		clone := yamlnode.Clone(n)
		yamlnode.Set(yamlnode.Get(clone, "m"), "a", yamlnode.Plain("2"))
		Expect(yamlnode.Text(clone, "x", "a")).To(Equal("2"))
		Expect(yamlnode.Text(n, "x", "a")).To(Equal("1"))
	})
})

var _ = Describe("streams", func() {
	It("keep their empty documents in Parse, and lose them in Nodes", func() {
		data := []byte("a: 1\n---\n---\nb: 2\n")
		Expect(yamlnode.Parse(data).Content).To(HaveLen(3))
		Expect(yamlnode.Nodes(data)).To(HaveLen(2))
	})

	It("end at the first malformed document", func() {
		data := []byte("a: 1\n---\nb: c: d\n---\ne: 2\n")
		docs, err := yamlnode.Nodes(data)
		Expect(docs).To(HaveLen(1))
		Expect(yamlnode.Error("f", err)).To(MatchError(HavePrefix("f:3: mapping values are not allowed")))
		Expect(yamlnode.Parse(data)).To(BeNil())
	})
})

var _ = Describe("Decode", func() {
	type settings struct{ Names []string }

	It("reads the one document that has content", func() {
		var got settings
		Expect(yamlnode.Decode("f", []byte("\uFEFF---\n---\nnames: [a]\n---\n"), &got)).To(HaveField("Line", 3))
		Expect(got.Names).To(Equal([]string{"a"}))
	})

	DescribeTable("names the file, the line and the cause", func(text, message string) {
		Expect(yamlnode.Decode("f", []byte(text), &settings{})).Error().To(MatchError(HavePrefix(message)))
	},
		Entry(nil, "names: []\nother: 1", `f:2: unknown key "other"`),
		Entry(nil, "names: {}", "f:1: expected a list, found a mapping"),
		Entry(nil, "names: []\n---\nnames: []", "f:2: a second YAML document"),
		Entry(nil, "\x00n\x00:", "f:1: control characters are not allowed; if the file is binary, or UTF-16 without"),
	)
})

var _ = It("finds files in order, outside hidden directories, and visits a linked directory once", func() {
	dir := GinkgoT().TempDir()
	Expect(tree.FromStrings(map[string]string{"b.YML": "", "a/c.yaml": "", "d.txt": "", ".git/e.yaml": ""}).Write(dir)).To(Succeed())
	Expect(os.Symlink("a", filepath.Join(dir, "link"))).To(Succeed())
	Expect(yamlnode.Find(dir, yamlnode.HasExtension, func(string) bool { return true })).
		To(Equal([]string{filepath.Join(dir, "a", "c.yaml"), filepath.Join(dir, "b.YML")}))
})

var _ = It("edits the first of a repeated key, and follows no merge there", func() {
	doc := yamlnode.Parse([]byte("{a: 1, a: 2, <<: {b: 3}}")).Content[0]
	Expect(yamlnode.Written(doc, "a").Value).To(Equal("1"))
	Expect(yamlnode.Written(doc, "b")).To(HaveValue(BeZero()))
	yamlnode.Set(doc, "a", yamlnode.Plain("4"))
	Expect(string(yamlnode.Format(doc))).To(HavePrefix("{a: 4, a: 2,"))
})
