package change_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

func TestChange(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "change")
}

func between(from, to string, ignored ...string) []change.Cause {
	GinkgoHelper()
	rules, err := ignore.Load(ignored, nil)
	Expect(err).NotTo(HaveOccurred())
	renderings, err := change.Read(from, to)
	Expect(err).NotTo(HaveOccurred())
	changes, err := renderings.Between(rules.Apply)
	Expect(err).NotTo(HaveOccurred())
	return changes.Causes()
}

func titles(causes []change.Cause) string {
	var list []string
	for _, cause := range causes {
		list = append(list, cause.Title)
	}
	return strings.Join(list, "; ")
}

// app is a ConfigMap and a Pod that refers to it twice.
func app(name, reference, value string) string {
	return "{kind: ConfigMap, metadata: {name: " + name + "}, data: {k: " + value + "}}\n---\n" +
		"{kind: Pod, metadata: {name: p}, spec: {volume: " + reference + ", args: [--config=" + reference + "]}}\n"
}

const hashed, rehashed = "a-f7cbh6d2dk", "a-6ct58987ht"

var _ = Describe("Between", func() {
	It("folds a hash cascade into the change that started it", func() {
		causes := between(app(hashed, hashed, "old"), app(rehashed, rehashed, "new"))
		Expect(causes).To(HaveLen(1))
		Expect(change.DescribeCauses(causes...)).To(Equal(`ConfigMap a-f7cbh6d2dk
  ~ metadata.name: "a-f7cbh6d2dk" → "a-6ct58987ht", followed by 2 references
  ~ data.k: "old" → "new"`))
	})

	It("keeps a lost hash apart from other changes, and from ignore rules", func() {
		from, to := app(hashed, hashed, "old"), app("a", "a", "new")
		Expect(titles(between(from, to))).To(Equal("A generated name loses its hash suffix; data.* is changed"))
		Expect(between(from, to, "$.metadata", "$.data", "$.spec")).To(ConsistOf(HaveField("LostHash", true)))
	})

	It("does not fold a reference that goes elsewhere", func() {
		Expect(titles(between(app(hashed, hashed, "v"), app(rehashed, "other", "v")))).To(ContainSubstring("spec.volume is changed"))
	})

	It("gives a change one key in any resource", func() {
		one := between("{kind: Job, spec: {containers: [{name: a, image: old}]}}", "{kind: Job, spec: {containers: [{name: a, image: new}]}}")
		two := between("{kind: Pod, spec: {containers: [{name: b, image: u}]}}", "{kind: Pod, spec: {containers: [{name: b, image: v}]}}")
		Expect(one[0].Key).To(Equal(two[0].Key))
	})

	DescribeTable("names", func(want, from, to string) { Expect(titles(between(from, to))).To(Equal(want)) },
		Entry("nothing for order and formatting", "", "kind: A\n---\nkind: B\n", "{kind: B}\n---\nkind: A"),
		Entry("a hash alone", "A hash suffix changes although the content does not", app(hashed, hashed, "v"), app(rehashed, rehashed, "v")),
		Entry("a reference alone", "A reference to a generated name loses its hash suffix",
			"{kind: Pod, volume: "+hashed+"}", "{kind: Pod, volume: a}"),
		Entry("a rename", "A resource is renamed", "{kind: A, metadata: {name: a}}", "{kind: A, metadata: {name: b}}"),
		Entry("a move", "A resource's namespace changes", "{kind: A, metadata: {name: a}}", "{kind: A, metadata: {name: a, namespace: b}}"),
		Entry("no rename for other content", "A resource of kind A is removed; A resource of kind A is added",
			"{kind: A, metadata: {name: a}, v: 1}", "{kind: A, metadata: {name: b}, v: 2}"),
		Entry("a second copy", "A resource of kind A is added", "kind: A\n", "kind: A\n---\nkind: A\n"),
		Entry("nulls", "A null that was dropped now stays in the output", "{kind: A}", "{kind: A, a: null, b: {c: null}}"),
		Entry("a type", "A value changes from a number to a string", "{kind: A, v: 1}", "{kind: A, v: '1'}"),
		Entry("the end of a block scalar", "v is changed", "kind: A\nv: |+\n  a\n\n---\nkind: B\n", "kind: B\n---\nkind: A\nv: |+\n  a\n"),
	)
})

func fields(from, to string) []string {
	GinkgoHelper()
	fromDocs, toDocs, err := change.Parse(from, to)
	Expect(err).NotTo(HaveOccurred())
	var lines []string
	for _, c := range change.Between(fromDocs, toDocs).Fields() {
		first, _, _ := strings.Cut(c.String(), "\n")
		lines = append(lines, c.Resource.Name+" "+first)
	}
	return lines
}

// objects writes a stream of one kind, each document given as "name, fields".
func objects(docs ...string) string {
	for i, doc := range docs {
		name, rest, _ := strings.Cut(doc, ",")
		docs[i] = "{kind: A, metadata: {name: " + name + "}," + rest + "}"
	}
	return strings.Join(docs, "\n---\n")
}

var _ = DescribeTable("the rename pairing", func(from, to string, want ...string) { Expect(fields(from, to)).To(Equal(want)) },
	Entry("finds a prefix beside an edit", objects("web, a: 1"), objects("x-web, a: 1, b: 2"),
		`web ~ metadata.name: "web" → "x-web"`, "web + b: 2"),
	Entry("takes the longest name that an affix leaves",
		objects("web, a: 1", "web-db, a: 1"), objects("x-web-db-y, a: 1, b: 2", "x-web-y, a: 1, b: 3"),
		`web ~ metadata.name: "web" → "x-web-y"`, "web + b: 3", `web-db ~ metadata.name: "web-db" → "x-web-db-y"`, "web-db + b: 2"),
	Entry("pairs the last two of a kind if they are similar", objects("one, a: 1, b: 2"), objects("two, a: 1, b: 3"),
		`one ~ metadata.name: "one" → "two"`, "one ~ b: 2 → 3"),
	Entry("needs some value in common for that", objects("one, a: 1"), objects("two"), "one - removed", "two + added"),
	Entry("does not pair on a name alone", objects("web, a: 1"), objects("web-canary, a: 2"), "web - removed", "web-canary + added"),
	Entry("does not guess between two", objects("web, a: 1"), objects("x-web, a: 1", "y-web, a: 1"),
		"web - removed", "x-web + added", "y-web + added"),
	Entry("keeps the type of a name", objects("1, a: 1"), objects("2, a: 1"), "1 ~ metadata.name: 1 → 2"),
	Entry("lists the references too", objects(hashed+", a: 1", "user, ref: "+hashed), objects("a, a: 1", "user, ref: a"),
		hashed+` ~ metadata.name: "`+hashed+`" → "a"`, `user ~ ref: "`+hashed+`" → "a"`),
)

var _ = It("never loses a change, in any view", func() {
	random := rand.New(rand.NewPCG(11, 0))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	stream := func() []any {
		var docs []string
		for range 1 + random.IntN(3) {
			docs = append(docs, pick("a", "x-a", "b", hashed, rehashed)+", v: "+pick("1", "a", hashed, rehashed)+", w: "+pick("1", "2"))
		}
		parsed, err := manifest.Parse("stream", []byte(objects(docs...)))
		Expect(err).NotTo(HaveOccurred())
		return parsed
	}
	same := 0
	for range 3000 {
		from, to := stream(), stream()
		differs := len(manifest.Diff(from, to)) > 0
		set := change.Between(from, to)
		views := []bool{len(set.Fields()) > 0, len(set.Causes()) > 0, len(set.Symptoms()) > 0, change.Describe(from, to, false) != ""}
		Expect(views).To(HaveEach(differs), "%v → %v", from, to)
		if !differs {
			same++
		}
	}
	Expect(same).To(BeNumerically(">", 0))
})
