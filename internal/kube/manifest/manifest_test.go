package manifest_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

func TestManifest(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "manifest")
}

func parse(text string) []any {
	GinkgoHelper()
	docs, err := manifest.Parse("in.yaml", []byte(text))
	Expect(err).NotTo(HaveOccurred())
	return docs
}

func describe(from, to string) string {
	GinkgoHelper()
	return manifest.Describe(manifest.Diff(parse(from), parse(to)))
}

const (
	a = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n"
	b = "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}\n"
)

var _ = Describe("Diff", func() {
	DescribeTable("overlooks key order and formatting",
		func(from, to string) { Expect(describe(from, to)).To(BeEmpty()) },
		Entry("key order", "{a: 1, b: 2}", "b: 2\na: 1"),
		Entry("quotes", "a: text", `a: 'text'`),
		Entry("block text", "a: |\n  x\n  z\n", `a: "x\nz\n"`),
		Entry("spellings of null", "a: ~\nb:", "{a: null, b: null}"),
		Entry("spellings of a number", "[0x10, 0755, 1e3, 1.50, 1_000]", "[16, 493, 1000.0, 1.5, 1000]"),
		Entry("spellings of a boolean", "[yes, Off]", "[true, false]"),
		Entry("a date, which Kubernetes reads as text", "a: 2024-01-02", `a: "2024-01-02"`),
		Entry("anchors and merge keys", "a: &m {k: 1, j: 2}\nb: {<<: *m, k: 3}", "{a: {k: 1, j: 2}, b: {k: 3, j: 2}}"),
		Entry("resource order and empty documents", a+"---\n"+b, "---\n"+b+"---\n# nothing\n---\n"+a+"---\n"),
		Entry("a BOM and CRLF", "a: |\n  x\n", "\uFEFFa: |\r\n  x\r\n"),
		Entry("UTF-16", "a: 1", "\xff\xfea\x00:\x00 \x001\x00"),
		Entry("JSON's own escapes, and values in a row", "a: /😀\n---\nb: 1", `{"a": "\/\ud83d\ude00"}`+"\n"+`{"b": 1}`),
	)

	DescribeTable("sees everything else",
		func(from, to, want string) { Expect(describe(from, to)).To(HaveSuffix(want)) },
		Entry("a string for a number", `a: "1"`, "a: 1", `~ a: "1" → 1`),
		Entry("a float for an integer", "a: 1", "a: 1.0", "~ a: 1 → 1.0"),
		Entry("a boolean for a string", `a: "on"`, "a: on", `~ a: "on" → true`),
		Entry("null for absent", "{a: 1}", "{a: 1, b: null}", "+ b: null"),
		Entry("an empty mapping for null", "a: null", "a: {}", "~ a: null → {}"),
		Entry("an empty list for an empty mapping", "a: {}", "a: []", "~ a: {} → []"),
		Entry("the last digit of a 64-bit integer", "a: 9007199254740993", "a: 9007199254740992", "9007199254740993 → 9007199254740992"),
		Entry("the last digit of a longer one", "a: 123456789012345678901234567890", "a: 123456789012345678901234567891",
			"→ 123456789012345678901234567891"),
		Entry("a tag", "a: !secret x", "a: x", `~ a: {"!secret": "x"} → "x"`),
		Entry("a final newline", `a: "x\n"`, "a: x", `~ a: "x\n" → "x"`),
		Entry("a reordered list", "a: [1, 2]", "a: [2, 1]", "~ a: order [1, 2] → [2, 1]"),
		Entry("a reordered keyed list", "a: [{name: p}, {name: q}]", "a: [{name: q}, {name: p}]", `~ a: order ["p", "q"] → ["q", "p"]`),
		Entry("a field of a keyed element", "a: [{name: p, v: 1}]", "a: [{name: o}, {name: p, v: 2}]",
			"~ a[name=p].v: 1 → 2\n  + a[name=o]: {name: \"o\"}"),
		Entry("the type of a list's key", "a: [{port: 80}]", `a: [{port: "80"}]`, `~ a[port=80].port: 80 → "80"`),
		Entry("a repeated element", "a: [{name: p}]", "a: [{name: p}, {name: p}]", `+ a[0]: {name: "p"}`),
		Entry("a key with dots", "a: {x.io/k: 1}", "a: {x.io/k: 2}", `~ a["x.io/k"]: 1 → 2`),
		Entry("a line of long text", `a: "1\n2\n3\n"`, `a: "1\nX\n3\n"`, "-2\n    +X\n     3"),
		Entry("the end of a long string", "a: "+strings.Repeat("x", 999)+"p", "a: "+strings.Repeat("x", 999)+"q", `xq"`),
		Entry("a duplicated resource", a, a+"---\n"+a, "ConfigMap a\n  + appears once more"),
		Entry("an API version", "{apiVersion: x/v1, kind: K}", "{apiVersion: x/v2, kind: K}", "K.x\n  ~ apiVersion: \"x/v1\" → \"x/v2\""),
	)

	It("sees a dropped resource", func() {
		Expect(describe(a+"---\n"+b, a)).To(HavePrefix("ConfigMap b\n  - removed"))
	})

	It("is empty exactly for equal values, and Encode gives them back", func() {
		random := rand.New(rand.NewPCG(1, 2))
		for range 2000 {
			from, to := []any{map[string]any{"v": randomValue(random, 3)}}, []any{map[string]any{"v": randomValue(random, 3)}}
			same := len(manifest.Diff(from, to)) == 0
			Expect(same).To(Equal(manifest.Inline(from) == manifest.Inline(to)))
			encoded, err := manifest.Encode(from)
			Expect(err).NotTo(HaveOccurred())
			Expect(parse(string(encoded))).To(Equal(from), string(encoded))
		}
	})
})

func randomValue(random *rand.Rand, depth int) any {
	texts := []string{"", "1", "on", "null", "<<", " x\ny", "\tx\ny\n", "\n", "a\r\n", "x\n\n", "0x1f", "1e3", "~", "name", "\xff", "é",
		"1:20", "2024-01-02"}
	choice := random.IntN(4 + min(depth, 1)*3)
	switch choice {
	case 0:
		return []any{nil, true, json.Number("1"), json.Number("1.0"), json.Number("99999999999999999999")}[random.IntN(5)]
	case 1, 2, 3:
		return texts[random.IntN(len(texts))]
	case 4:
		list := []any{}
		for range random.IntN(3) {
			list = append(list, randomValue(random, depth-1))
		}
		return list
	}
	fields := map[string]any{}
	for range random.IntN(3) {
		fields[texts[random.IntN(14)]] = randomValue(random, depth-1)
	}
	return fields
}

var _ = DescribeTable("Parse refuses",
	func(text, want string) {
		_, err := manifest.Parse("in.yaml", []byte(text))
		Expect(err).To(MatchError(MatchRegexp(want)))
	},
	Entry("bad syntax", "a: 1\nb: [\n", `^in.yaml:\d: `),
	Entry("a repeated key", "a: 1\na: 2", `^in.yaml:2: key "a" is given twice`),
	Entry("a repeated key in JSON that needs respelling", `{"a": "\ud83d\ude00", "a": 2}`, "given twice"),
	Entry("an anchor that contains itself", "a: &x\n  b: *x", `^in.yaml:2: anchor "x" contains itself`),
	Entry("an alias bomb", aliasBomb(), "aliases expand beyond the limit"),
	Entry("aliases of a long text", "- &a "+strings.Repeat("x", 40000)+strings.Repeat("\n- *a", 1000), "^in.yaml:840: .* limit of 32 MiB"),
	Entry("aliases of a long key", "- &a {? "+strings.Repeat("x", 40000)+"}"+strings.Repeat("\n- *a", 1000), "limit of 32 MiB"),
	Entry("extreme nesting", strings.Repeat("[", 2000)+strings.Repeat("]", 2000), "nested deeper than the limit"),
	Entry("UTF-16 without its mark", "a\x00:\x00", "UTF-16 without a byte order mark"),
)

func aliasBomb() string {
	bomb := "l0: &l0 [x, x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("l%d: &l%d [*l%d, *l%d]\n", i, i, i-1, i-1)
	}
	return bomb
}

func BenchmarkDiff(bench *testing.B) {
	for _, n := range []int{1000, 10000} {
		elements := map[string]string{"resources": "---\n{kind: K, metadata: {name: n%d}, v: %d}\n", "list": "- {name: n%d, v: %d}\n"}
		for shape, element := range elements {
			stream := func(value int) []byte {
				var text []byte
				for i := range n {
					text = fmt.Appendf(text, element, i, value)
				}
				return text
			}
			before, after := stream(1), stream(2)
			bench.Run(fmt.Sprintf("%s/%d", shape, n), func(bench *testing.B) {
				bench.ReportAllocs()
				for bench.Loop() {
					from, _ := manifest.Parse("a", before)
					to, _ := manifest.Parse("b", after)
					manifest.Diff(from, to)
				}
			})
		}
	}
}
