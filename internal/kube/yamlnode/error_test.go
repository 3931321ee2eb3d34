package yamlnode_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

func syntaxError(text string) string {
	GinkgoHelper()
	_, err := yamlnode.Nodes([]byte(text))
	Expect(err).To(HaveOccurred())
	return yamlnode.Error("f", err).Error()
}

var _ = Describe("a syntax error", func() {
	DescribeTable("gives the line at fault, and no hint without a cause",
		func(text, want string) {
			Expect(syntaxError(text)).To(Equal(want))
			Expect(syntaxError(strings.ReplaceAll(text, "\n", "\r\n"))).To(Equal(want))
		},
		Entry("the first", "a: b: c\nd: 1\n", "f:1: mapping values are not allowed in this context"),
		Entry("far into a mapping", "a:\n  b: 1\n  c:\n    d: 1\n   e: 1\nf: 1\n", "f:5: did not find expected key"),
		Entry("in a later document", "a: 1\n---\nb: 1\n---\nc:\n- 1\n- [2]\n  d\ne: 1\n", "f:8: did not find expected key"),
		Entry("an open quote", "a: 1\nb: 'x\nc: 1\n", "f:2: found unexpected end of stream"),
		Entry("an open bracket", "a: 1\nb: [1\nc: 1\n", "f:2: did not find expected ',' or ']'"),
		Entry("a missing comma in JSON", "{\n\t\"a\": 1,\n\t\"b\": \"x\"\n\t\"c\": 1\n}\n", "f:3: did not find expected ',' or '}'"),
		Entry("Latin-1", "a: 1\nb: caf\xe9 au lait\nc: 1\n", "f:2: invalid trailing UTF-8 octet"),
		Entry("an alias", "a: 1\nb: *hunter2\nc: 1\n", "f:2: unknown anchor; a value that starts with * needs quotes"),
	)

	DescribeTable("names what is hard to see",
		func(text, want string) { Expect(syntaxError(text)).To(MatchRegexp(want)) },
		Entry("a tab", "a:\n\tb: 1\n", `^f:2: .*; the line is indented with a tab`),
		Entry("a tab after a value", "a:\n  b: 1\n\n\tc: 1\n", `^f:4: .*; the line is indented with a tab`),
		Entry("a tab in a block", "a: |\n  x\n\ty\n", `^f:3: .*; the line is indented with a tab`),
		Entry("an opening fence", "```yaml\na: 1\n```\n", `^f:1: .*; the line is a Markdown code fence`),
		Entry("a closing fence", "a: 1\n```\n", `^f:2: .*; the line is a Markdown code fence`),
		Entry("a fence after prose", "Try this\n~~~yaml\na: 1\n", `^f:3: .*; line 2 is a Markdown code fence`),
		Entry("a no-break space after a colon", "a: 1\nb:\u00a01\nc: 1\n", `^f:2: .*; the line has a no-break space`),
		Entry("one on the line before", "a:\u00a01\nb: 1\n", `^f:2: .*; line 1 has a no-break space`),
		Entry("one after a dash", "a:\n- b\n-\u00a0c\n", `^f:3: .*; the line has a no-break space`),
		Entry("a zero-width space", "a: 1\nb:\u200b 1\n", `^f:2: .*; the line has an invisible character \(U\+200B\)`),
	)
})

var _ = DescribeTable("Decode quotes no value, and names what is hard to see",
	func(text, want string) {
		var settings struct{ Names []string }
		_, err := yamlnode.Decode("f", []byte(text), &settings)
		Expect(err).To(MatchError(HaveSuffix(want)))
	},
	Entry("text", "names: hunter2", "f:1: expected a list, found text"),
	Entry("lines", "names: \"a\\nhunter2\"", "f:1: expected a list, found text"),
	Entry("a number", "names: 1234", "f:1: expected a list, found a number"),
	Entry("a tag", "names: !hunter2", "f:1: expected a list, found another value"),
	Entry("a wrong tag", "names: [!!int hunter2]", ": the value does not fit its tag, !!int"),
	Entry("no-break indentation", "names:\n\u00a0\u00a0a: 1", "the line has a no-break space (U+00A0), where YAML needs an ordinary one"),
	Entry("aliases of a long text", "names: [&a "+strings.Repeat("x", 40000)+strings.Repeat(", *a", 1000)+"]",
		"f:1: aliases expand beyond the limit of 32 MiB"),
)
