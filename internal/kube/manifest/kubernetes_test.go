package manifest_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

func objects(text string) []any {
	GinkgoHelper()
	docs, err := manifest.ParseObjects("in.yaml", []byte(text))
	Expect(err).NotTo(HaveOccurred())
	return docs
}

// stored is JSON as the API machinery reads it and writes it again.
func stored(data []byte) string {
	GinkgoHelper()
	var v any
	Expect(kubejson.Unmarshal(data, &v)).To(Succeed())
	data, err := json.Marshal(v)
	Expect(err).NotTo(HaveOccurred())
	return string(data)
}

// expectKubernetesReading holds ParseObjects to the library, and reports whether both accept the text.
func expectKubernetesReading(text string) bool {
	GinkgoHelper()
	docs, err := manifest.ParseObjects("in.yaml", []byte(text))
	want, refusal := kubeyaml.YAMLToJSON([]byte(text))
	if refusal != nil {
		// JSON lacks .inf and .nan, which ParseObjects keeps, and then they do not encode either.
		if err == nil {
			_, err = json.Marshal(docs)
		}
		Expect(err).To(HaveOccurred(), "Kubernetes refuses this with %v:\n%s", refusal, text)
		return false
	}
	Expect(err).NotTo(HaveOccurred(), text)
	got, err := json.Marshal(docs[0])
	Expect(err).NotTo(HaveOccurred(), text)
	Expect(stored(got)).To(Equal(stored(want)), text)
	// Where no digit is lost, the JSON and the YAML are one value, so that diff sees no difference.
	if !longDigits.MatchString(strings.ReplaceAll(text, "_", "")) {
		Expect(objects(string(want))).To(Equal(docs), text)
	}
	return true
}

var longDigits = regexp.MustCompile(`\d{19}`)

// yamlWriter writes YAML at random. Each choice is made where readings of YAML are known to differ.
type yamlWriter struct {
	*rand.Rand
	// anchors are those of the mappings written so far.
	anchors []string
}

func (w *yamlWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *yamlWriter) scalar() string {
	spelling := w.pick("on", "Off", "y", "N", "yes", "NO", "oN", "true", "False", "null", "Null", "~", "nULL", "text", "é", "<<", "=",
		"1.10", "1.0", "-0.0", ".5", "1e3", "1e21", "1e999", "0.30000000000000001", "3.14159265358979", ".inf", "-.Inf", "+.INF", ".NaN",
		"0x10", "0o17", "0o-17", "0755", "089", "0b11", "0b-1", "1_000", "1:20", "9007199254740993", "9007199254740993.0",
		"18446744073709551615", "-123456789012345678901234567890", "2024-01-02", "2024-1-2T3:4:5Z", "aGk=", "//8=")
	if w.IntN(2) == 0 {
		spelling = w.pick("", "", "-", "+", "0", "0x", "0b", "0o", ".") + w.pick("0", "1", "7", "9")
		for range w.IntN(4) {
			spelling += w.pick("0", "1", "8", "00", "_", ".", "e", "E-", "f", "9999999")
		}
	}
	quote := w.pick("", "", "", "", "", `"`, "'")
	tag := ""
	if w.IntN(5) == 0 {
		tag = w.pick("!!str ", "!!int ", "!!float ", "!!bool ", "!!null ", "!!binary ", "!!timestamp ", "!!map ", "!!merge ",
			"!!set ", "!own ", "! ", "&s ! ", "!<tag:yaml.org,2002:str> ")
	}
	return tag + quote + spelling + quote
}

func (w *yamlWriter) value(depth int) string {
	choice := w.IntN(2 + min(depth, 1)*3)
	switch choice {
	case 0, 1:
		return w.scalar()
	case 2:
		return w.pick("", "!own ", "!!seq ") + "[" + w.value(depth-1) + ", " + w.value(depth-1) + "]"
	}
	return w.mapping(depth - 1)
}

// mapping draws from few keys, so that merges collide. None has two spellings: the library then picks at random.
func (w *yamlWriter) mapping(depth int) string {
	if len(w.anchors) > 0 && w.IntN(4) == 0 {
		return "*" + w.pick(w.anchors...) + " "
	}
	var entries []string
	for _, i := range w.Perm(6)[:w.IntN(4)] {
		key := []string{"a", "on", "1.10", `"<<"`, "<<", "<<"}[i]
		switch {
		case key == "<<" && depth > 0 && w.IntN(2) == 0:
			entries = append(entries, "<<: ["+w.mapping(depth-1)+", "+w.mapping(depth-1)+"]")
		case key == "<<" && depth > 0:
			entries = append(entries, "<<: "+w.mapping(depth-1))
		case key != "<<":
			entries = append(entries, key+": "+w.value(depth))
		}
	}
	anchor := fmt.Sprint("m", len(w.anchors))
	w.anchors = append(w.anchors, anchor)
	return "&" + anchor + w.pick(" ", " ", " !own ") + "{" + strings.Join(entries, w.pick(", ", ",\n  ", ",\r\n  ")) + "}"
}

var _ = Describe("ParseObjects", func() {
	DescribeTable("agrees with sigs.k8s.io/yaml",
		func(write func(*yamlWriter) string) {
			const trials = 2000
			random, accepted := rand.New(rand.NewPCG(5, 6)), 0
			for range trials {
				if expectKubernetesReading(write(&yamlWriter{Rand: random})) {
					accepted++
				}
			}
			Expect(accepted).To(BeNumerically(">", trials/2))
		},
		Entry("on values", func(w *yamlWriter) string { return "v: " + w.scalar() }),
		Entry("on keys", func(w *yamlWriter) string { return w.scalar() + ": {k: v}" }),
		Entry("on keys that are aliases", func(w *yamlWriter) string {
			return "a: &k " + strings.TrimPrefix(w.scalar(), "&s ") + "\nb: {*k : {k: v}}"
		}),
		Entry("on merges, aliases and tags", func(w *yamlWriter) string { return "a: " + w.mapping(2) + "\nb: " + w.mapping(2) }),
	)

	DescribeTable("reads",
		func(text, want string) { Expect(manifest.Inline(objects(text))).To(Equal(want)) },
		Entry("keys", "{on: a, 1.10: b, 0x10: c, 'no': d}", `[{1.1: "b", 16: "c", no: "d", true: "a"}]`),
		Entry("a late merge", "{k: own, <<: {k: merged}}", `[{k: "merged"}]`),
		Entry("whole floats", "[1.0, 1e3, -0.0]", "[[1, 1000, 0]]"),
		Entry("every digit", "[9007199254740993, -1_23456789012345678901234567891]", "[[9007199254740993, -123456789012345678901234567891]]"),
		Entry("tags", "[!own 1, !!str 1, !!int '1', !!binary aGk=]", `[["1", "1", 1, "hi"]]`),
	)

	DescribeTable("refuses",
		func(text, want string) {
			Expect(manifest.ParseObjects("f", []byte(text))).Error().To(MatchError(HavePrefix(want)))
		},
		Entry("two spellings of a key", "on: 1\nyes: 2", `f:2: key "true" is given twice`),
		Entry("a key given twice around a merge", "k: 1\n<<: {k: 2}\nk: 3", `f:3: key "k" is given twice`),
		Entry("a null key", "a: 1\nnull: 2", "f:2: Kubernetes refuses a key that is null"),
		Entry("a wrong tag", "a: !!int hunter2", "f:1: the value does not fit its tag, !!int"),
		Entry("text", "a: 1\n---\nkind:\u00a0A", "f:3: document 2 is plain text, not a manifest; the line has a no-break space"),
	)

	const item = "{kind: A}"
	DescribeTable("replaces a list by its items, and nothing else",
		func(text, want string) { Expect(objects(text)).To(Equal(parse(cmp.Or(want, text)))) },
		Entry("a List", "{apiVersion: v1, kind: List, metadata: {name: l}, items: [{kind: List, items: ["+item+"]}]}", item),
		Entry("an empty List", "{apiVersion: v1, kind: List, items: null}\n---\nkind: List\n---\n"+item, item),
		Entry("a typed list",
			"{apiVersion: x/v1, kind: AList, metadata: {resourceVersion: '1'}, items: [{metadata: {}}, {apiVersion: x/v2, metadata: {}}]}",
			"{apiVersion: x/v1, kind: A, metadata: {}}\n---\n{apiVersion: x/v2, kind: A, metadata: {}}"),
		Entry("a List with a field of its own", "{kind: List, spec: 1, items: ["+item+"]}", item+"\n---\n{kind: List, spec: 1}"),
		Entry("a typed list with labels", "{kind: AList, metadata: {labels: {a: b}}, items: ["+item+"]}",
			item+"\n---\n{kind: AList, metadata: {labels: {a: b}}}"),
		Entry("a List with no items but a field", "{apiVersion: v1, kind: List, spec: 1}", ""),
		Entry("a custom List", "{apiVersion: x/v1, kind: List, metadata: {name: a}, spec: 1}", ""),
		Entry("a custom List with items", "{apiVersion: x/v1, kind: List, metadata: {name: a}, items: ["+item+"]}", ""),
		Entry("a custom List with no name", "{apiVersion: x/v1, kind: List}", ""),
		Entry("a generateName", "{apiVersion: x/v1, kind: AllowList, metadata: {generateName: a-}, items: []}", ""),
		Entry("items that are no objects", "{apiVersion: x/v1, kind: AllowList, items: [a, {cidr: b}]}", ""),
	)
})

var _ = It("Parse keeps the reading that stored cases and snapshots were made with", func() {
	Expect(manifest.Inline(parse("{y: 1.0, 1.10: !own a, null: own, <<: {null: merged}}"))).
		To(Equal(`[{1.10: {"!own": "a"}, null: "own", y: 1.0}]`))
})
