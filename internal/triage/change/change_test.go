package change_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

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
	fromDocs, toDocs, err := change.ParseDiffering(from, to)
	Expect(err).NotTo(HaveOccurred())
	changes, err := change.BetweenEdited(fromDocs, toDocs, rules.Apply)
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
