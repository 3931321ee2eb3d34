package setters_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/reference/setters"
)

func TestSetters(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "setters")
}

// apply sets x in a file named f. It returns the file's new content, and any warnings or the error.
func apply(dir, content, x string) (after, said string, err error) {
	name := filepath.Join(dir, "f")
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		return "", "", err
	}
	plan, err := setters.NewPlan(name, map[string]string{"x": x})
	if err == nil {
		said, err = strings.Join(plan.Warnings, "\n"), plan.Write()
	}
	if err != nil {
		said = err.Error()
	}
	data, _ := os.ReadFile(name)
	return string(data), strings.ReplaceAll(said, name, "f"), err
}

// withComments lets a test write % for the usual comment.
var withComments = strings.NewReplacer("%", "# kpt-set: ${x}").Replace

func utf16(order unicode.Endianness) func(string) string {
	return func(s string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
		return encoded
	}
}

var waysToSave = map[string]func(string) string{
	"as it is":      func(s string) string { return s },
	"CRLF":          func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"BOM":           func(s string) string { return "\uFEFF" + s },
	"UTF-16LE":      utf16(unicode.LittleEndian),
	"UTF-16BE":      utf16(unicode.BigEndian),
	"among others":  func(s string) string { return "# é\n---\n---\nz:   'é'\n---\n" + s + "---\nz: [ 1 ]" },
	"in a patch":    func(s string) string { return "patches:\n- patch: |\n" + indent(s, "    ") + "  target: {}\n" },
	"two deep":      func(s string) string { return "transformers:\n- |\n  patch: |\n" + indent(s, "     ") },
	"a patch, CRLF": func(s string) string { return strings.ReplaceAll("patch: |\n"+indent(s, " "), "\n", "\r\n") },
}

func indent(s, margin string) string {
	var b strings.Builder
	for line := range strings.Lines(s) {
		if line != "\n" {
			b.WriteString(margin)
		}
		b.WriteString(line)
	}
	return b.String()
}

var _ = DescribeTable("setting x changes only its values, however the file is saved",
	func(before, x, after string) {
		dir := GinkgoT().TempDir()
		for way, save := range waysToSave {
			got, said, _ := apply(dir, save(withComments(before)), x)
			Expect(said).To(BeEmpty(), way)
			Expect(got).To(Equal(save(withComments(after))), way)
		}
	},
	Entry("plain", "é😀:    old   %\n\nb: old # other\n", "new", "é😀:    new   %\n\nb: old # other\n"),
	Entry("a number", "a: 1 %\n", "20", "a: 20 %\n"),
	Entry("quoted", "a: 'o''ld' %\nb: \"o\\\"ld\" %\n", "it's 1", "a: 'it''s 1' %\nb: \"it's 1\" %\n"),
	Entry("a bare list", "- op: add\n  value: old %\n- old %\n", "new", "- op: add\n  value: new %\n- new %\n"),
	Entry("with an anchor and a tag", "a: &n !!str 1 %\nb: *n\n", "2", "a: &n !!str 2 %\nb: *n\n"),
	Entry("folded over lines", "a: one\n  two %\nb: \"one\n  two\" %\n", "new", "a: new %\nb: \"new\" %\n"),
	Entry("on the next line", "a:\n  old %\n", "new", "a:\n  new %\n"),
	Entry("in brackets", "a: [\n  old, %\n  old %\n  ]\nb: old %\n", "p,q", "a: [\n  \"p,q\", %\n  \"p,q\" %\n  ]\nb: p,q %\n"),
	Entry("part of a value", "a: r.io/app:1 # kpt-set: ${repo}/${name}:${x}\n", "2", "a: r.io/app:2 # kpt-set: ${repo}/${name}:${x}\n"),
	Entry("another setter's field", "a: p # kpt-set: ${y}\nb: p %\n", "${y}", "a: p # kpt-set: ${y}\nb: ${y} %\n"),
	Entry("YAML syntax", "a: old %\n", "b: c # d", "a: \"b: c # d\" %\n"),
	Entry("several lines", "a: old %\n", "b\n---\nc: d", "a: \"b\\n---\\nc: d\" %\n"),
	Entry("nothing", "a: old %\n", "", "a: \"\" %\n"),
	Entry("the same", "a: \"\\x41\" %\n", "A", "a: \"\\x41\" %\n"),
	Entry("a block", "a: >+ %\n    old\n    # text\n\nb: 1\n", "p\n\n q\n", "a: | %\n    p\n\n     q\n\nb: 1\n"),
	Entry("a block that cannot stay one", "a: |2 %\n    old\n  end\nb: 1\n", " p", "a: \" p\" %\nb: 1\n"),
	Entry("a list", "a: %\n- p\n\n# about q\n- q # last\n# about b\nb: 1\n", "[r, '1', 2]", "a: %\n- r\n- '1'\n- 2\n# about b\nb: 1\n"),
	Entry("a list of mappings", "- a: &n %\n    - k: |\n        # text\n  b: 1\n", "- {k: v, l: [w], m: {}}\n- [u]",
		"- a: &n %\n    - k: v\n      l:\n        - w\n      m: {}\n    - - u\n  b: 1\n"),
	Entry("a list in brackets", "a: [\"]\", # ]\n  [it's]] %\n", "- p, q\n- r", "a: [\"p, q\", r] %\n"),
	Entry("a list emptied", "a: %\n  - p\n  - q\nb: 1\n", "[]", "a: [] %\nb: 1\n"),
	Entry("an empty list filled", "a: [] %\n", "[p]", "a: [p] %\n"),
	Entry("a list that is the same", "a: %\n- p # kept\n", "['p']", "a: %\n- p # kept\n"),
)

var _ = It("keeps the lack of a final newline", func() {
	after, _, err := apply(GinkgoT().TempDir(), withComments("patch: |-\n  a: %\n  - p"), "[q, r]")
	Expect(err).NotTo(HaveOccurred())
	Expect(after).To(Equal(withComments("patch: |-\n  a: %\n  - q\n  - r")))
})

var _ = DescribeTable("a file that cannot be set is left alone",
	func(content, x, message string) {
		after, said, err := apply(GinkgoT().TempDir(), withComments(content), x)
		Expect(err).To(HaveOccurred())
		Expect(said).To(HavePrefix(message))
		Expect(after).To(Equal(withComments(content)))
	},
	Entry(nil, "a: p %\nb: app # kpt-set: ${name}:${x}\n", "q", "f:2: b: values for setters [${name}] must be provided"),
	Entry(nil, "a: [p] %\n", "q", "f:1: a: input to array setter must be an array of values"),
	Entry(nil, "a: [p] %-s\n", "[q]", "f:1: a: invalid setter pattern for array node"),
	Entry(nil, "a: [p] %\n", "[&n q, *n]", "f:1: a: the new list may not have aliases"),
	Entry(nil, "a: !!int 1 %\n", "q", "f:1: a: the new value does not fit the field's tag, !!int"),
	Entry(nil, "a: [&n p] %\nb: *n\n", "[q]", "f:1: the new values from here on cannot be written in place: unknown anchor"),
	Entry(nil, "a\x00:\x00 \x00p\x00", "q", "f:1: control characters are not allowed; if the file is binary, or UTF-16 without"),
	Entry(nil, "a: p %\nb: c: d\n", "q", "f:2: mapping values are not allowed"),
	Entry(nil, "z: 1\npatch: |\n  a: p %\n  b: c: d\n", "q", "f:4: mapping values are not allowed"),
	Entry(nil, "z: 1\npatch: |\n  - a: [p] %\n", "q", "f:3: patch[0].a: input to array setter"),
)

var _ = DescribeTable("a comment that can set nothing gets a warning",
	func(content string) {
		after, said, err := apply(GinkgoT().TempDir(), withComments(content), "new")
		Expect(err).NotTo(HaveOccurred())
		Expect(said).To(MatchRegexp(`^f:2: this comment sets nothing.*\nthe setter "x" matched nothing$`))
		Expect(after).To(Equal(withComments(content)))
	},
	Entry("misspelt", "z: 1\na: p #kpt-set: ${x}\n"),
	Entry("on a line of its own", "z: 1\n%\na: p\n"),
	Entry("on a mapping", "z: 1\na: %\n  b: p\n"),
	Entry("on a key with no value", "z: 1\na: %\n"),
	Entry("on an alias", "z: &n p\na: *n %\n"),
	Entry("in a string", "z: 1\na: 'p %'\n"),
	Entry("in a block that is no patch", "script: |\n  a: p %\n"),
)

var _ = DescribeTable("a field is marked if it is a Secret's",
	func(secret bool, kustomization, patch string) {
		dir := GinkgoT().TempDir()
		files := map[string]string{"kustomization.yaml": withComments(kustomization), "patch": withComments(patch)}
		Expect(tree.FromStrings(files).Write(dir)).To(Succeed())
		plan, err := setters.NewPlan(dir, map[string]string{"x": "[new]"})
		Expect(err).NotTo(HaveOccurred())
		Expect(plan.Fields).To(ConsistOf(HaveField("Secret", secret)))
	},
	Entry("a literal", true, "secretGenerator:\n- literals:\n  - a=old %\n", ""),
	Entry("a list of literals that is empty so far", true, "secretGenerator:\n- literals: [] %\n", ""),
	Entry("an anchor that a literal uses", true, "x: &x a=old %\nsecretGenerator:\n- literals: [*x]\n", ""),
	Entry("a ConfigMap's literal", false, "secretGenerator: []\nconfigMapGenerator:\n- literals:\n  - a=old %\n", ""),
	Entry("an inline patch", true, "patches:\n- patch: |\n    kind: Secret\n    data:\n      a: old %\n", ""),
	Entry("the name in an inline patch", false,
		"patches:\n- patch: |\n    kind: Secret\n    data: {a: b}\n    metadata:\n      name: old %\n", ""),
	Entry("a JSON patch for a Secret", true, "patches: [{path: patch, target: {kind: Secret}}]", "- path: /data/a\n  value: old %\n"),
	Entry("a JSON patch for a ConfigMap", false, "patches: [{path: patch, target: {kind: ConfigMap}}]", "- path: /data/a\n  value: old %\n"),
)

var _ = It("warns when a string turns into something else", func() {
	after, said, _ := apply(GinkgoT().TempDir(), withComments("a: latest %\n"), "1.10")
	Expect(after).To(HavePrefix("a: 1.10 #"))
	Expect(said).To(HavePrefix("f:1: a was a string and no longer reads as one"))
})
