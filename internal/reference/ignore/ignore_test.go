package ignore_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
)

func TestIgnore(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "ignore")
}

func parse(text string) []any {
	GinkgoHelper()
	docs, err := manifest.Parse("in.yaml", []byte(text))
	Expect(err).NotTo(HaveOccurred())
	return docs
}

func setOf(rules ...ignore.Rule) *ignore.Set {
	GinkgoHelper()
	var s ignore.Set
	Expect(s.Add("test", rules...)).To(Succeed())
	return &s
}

// strip applies a set to one side, and checks that the argument is left alone.
func strip(s *ignore.Set, text string) []any {
	GinkgoHelper()
	docs := parse(text)
	_, rest, err := s.Apply(nil, docs)
	Expect(err).NotTo(HaveOccurred())
	Expect(docs).To(Equal(parse(text)))
	return rest
}

func path(expressions ...string) ignore.Rule    { return ignore.Rule{JSONPaths: expressions} }
func pointer(expressions ...string) ignore.Rule { return ignore.Rule{JSONPointers: expressions} }
func jq(expressions ...string) ignore.Rule      { return ignore.Rule{JQPathExpressions: expressions} }

var _ = Describe("an expression", func() {
	DescribeTable("removes and counts what it selects",
		func(rule ignore.Rule, before, after string, matches int) {
			s := setOf(rule)
			Expect(strip(s, before)).To(Equal(parse(after)))
			Expect(s.Usage()[0].Matches).To(Equal(matches))
		},
		Entry("bare words", path(`$.w[?(@.name == webhook.cert-manager.io)].m[?(@.key == control-plane)]`),
			`w: [{name: other, m: [{key: control-plane}]}, {name: webhook.cert-manager.io, m: [{key: a}, {key: control-plane}]}]`,
			`w: [{name: other, m: [{key: control-plane}]}, {name: webhook.cert-manager.io, m: [{key: a}]}]`, 1),
		Entry("bare words beside operators", path(`$.a[?@.i==r.io/x:1.2&&@.k!=b||@.k==1.2.3]`),
			`a: [{i: "r.io/x:1.2", k: a}, {i: "r.io/x:1.2", k: b}, {k: 1.2.3}]`, `a: [{i: "r.io/x:1.2", k: b}]`, 2),
		Entry("literals keep their type", path(`$.a[?@ == 1 || @ == true || @ == null]`), `a: [1, "1", true, "true", null]`,
			`a: ["1", "true"]`, 3),
		Entry("a comparison inside a string", path(`$.a[?@ == 'x == y']`), `a: ["x == y", z]`, `a: [z]`, 1),
		Entry("a function after a comparison", path(`$.a[?2 == length(@)]`), `a: [ab, c]`, `a: [c]`, 1),
		Entry("more than ten elements", path(`$.a[1,10,2,2,-1]`), `a: [0,1,2,3,4,5,6,7,8,9,10,11]`, `a: [0,3,4,5,6,7,8,9]`, 4),
		Entry("a value and its descendant", path(`$..x`), `{x: {x: 1}, b: [{x: 2}]}`, `b: [{}]`, 3),
		Entry("JSONPaths, all at once", path(`$.a[0]`, `$.a[1]`), `a: [p, q, r]`, `a: [r]`, 1),
		Entry("keys with / and ~", path(`$.a['b/c~1']`), `a: {b/c~1: 1, b/c/: 2}`, `a: {b/c/: 2}`, 1),
		Entry("pointers one after the other", pointer("/a/0", "/a/1"), `a: [p, q, r]`, `a: [q]`, 1),
		Entry("a pointer's * is a key", pointer("/a/*"), `a: [p]`, `a: [p]`, 0),
		Entry("jq, all at once", jq(`.a[0], .a[1], .a[9], .b.c`), `a: [p, q, r]`, `a: [r]`, 2),
		Entry("jq keeps every digit", jq(`.a[] | select(. == 1)`), `a: [1, 12345678901234567890123, 2.0]`,
			`a: [12345678901234567890123, 2.0]`, 1),
	)

	It("removes by pointer what Argo CD's JSON Patch library does", func() {
		const doc = `{"a": [{"b": [1, 2], "": 3}, null, [4]], "b": {"0": 5, "a/b": 6, "~": null, "-": {"a": 7}}}`
		tokens := []string{"a", "b", "0", "1", "2", "3", "-1", "-3", "-4", "-", "*", "01", "a~1b", "~0"}
		random, removed := rand.New(rand.NewPCG(1, 2)), 0
		for range 3000 {
			p := "/" + tokens[random.IntN(2)]
			for range random.IntN(4) {
				p += "/" + tokens[random.IntN(len(tokens))]
			}
			patch, err := jsonpatch.DecodePatch(fmt.Appendf(nil, `[{"op": "remove", "path": %q}]`, p))
			Expect(err).NotTo(HaveOccurred())
			want, err := patch.Apply([]byte(doc))
			removed++
			if err != nil {
				want, removed = []byte(doc), removed-1
			}
			Expect(json.Marshal(strip(setOf(pointer(p)), doc)[0])).To(MatchJSON(want), p)
		}
		Expect(removed).To(BeNumerically(">", 500))
	})

	DescribeTable("is refused with its position and cause",
		func(rule ignore.Rule, message string) {
			var s ignore.Set
			Expect(s.Add("test", path("$.fine"), rule)).To(MatchError(MatchRegexp(message)))
			Expect(s.Empty()).To(BeTrue())
		},
		Entry(nil, path(`$.a[?@.b == c-d].%`), `^test: invalid JSONPath .* at position 18$`),
		Entry(nil, path(`$.a[?@.b ===c]`), `invalid JSONPath`),
		Entry(nil, path(`.spec`), `starts with \$`),
		Entry(nil, path(`$.labels.app-name`), `in brackets`),
		Entry(nil, pointer(`spec/replicas`), `must start with /`),
		Entry(nil, jq(`.a | | .b`), `unexpected token "\|" at position 6`),
		Entry(nil, jq(`.a[`), `ends too early, at position 4`),
		Entry(nil, jq(`nosuch(1)`), `function not defined`),
		Entry(nil, ignore.Rule{Kind: "Pod"}, `the rule ignores nothing`),
	)

	DescribeTable("may not remove a whole resource",
		func(rule ignore.Rule) {
			_, _, err := setOf(rule).Apply(parse(`{kind: Pod, metadata: {name: a}}`), nil)
			Expect(err).To(MatchError(ContainSubstring("removes the kind of Pod a")))
		},
		Entry(nil, path("$")), Entry(nil, path("$.*")), Entry(nil, pointer("/kind")), Entry(nil, jq(`select(.kind == "Pod")`)),
	)

	DescribeTable("is skipped, with a warning, if it fails",
		func(expression, doc, warning string) {
			s := setOf(jq(expression))
			Expect(strip(s, doc)).To(Equal(parse(doc)))
			Expect(s.Usage()[0].Warning()).To(HaveSuffix(warning))
		},
		Entry(nil, `.w[].m[]`, `{kind: A, w: [{m: [1]}, {}]}`,
			"was skipped for A: cannot iterate over: null; write []? for a list that may be missing"),
		Entry(nil, `until(false; .)`, `kind: A`, "was skipped for A: it did not end within 1s"),
		Entry(nil, `.data.p[]`, `{kind: Secret, data: {p: hunter2}}`, "it failed, with an error that may quote the Secret"),
	)
})

var _ = DescribeTable("a list or mapping that a rule empties",
	func(rule ignore.Rule, desired, live, want string) {
		d, l, err := setOf(rule).Apply(parse(desired), parse(live))
		Expect(err).NotTo(HaveOccurred())
		Expect(manifest.Inline(append(d, l...))).To(Equal(want))
	},
	Entry("goes if the other side lacks it", path("$..k"), `{z: 1}`, `{z: 1, a: {b: {k: 1}}}`, `[{z: 1}, {z: 1}]`),
	Entry("goes from a list's element", path("$.c[*].e[0]"), `{c: [{e: [1]}]}`, `{c: [{}]}`, `[{c: [{}]}, {c: [{}]}]`),
	Entry("stays if the other side has it", path("$..k"), `{a: {}}`, `{a: {k: 1}}`, `[{a: {}}, {a: {}}]`),
	Entry("does not take along what was always empty", path("$..k"), `{}`, `{a: {b: {}, k: 1}}`, `[{}, {a: {b: {}}}]`),
	Entry("stays after a pointer, as in Argo CD", pointer("/a/k"), `{}`, `{a: {k: 1}}`, `[{}, {a: {}}]`),
)

var _ = DescribeTable("a rule's scope",
	func(rule ignore.Rule, covered bool, warning string) {
		rule.JSONPointers = []string{"/spec"}
		s := setOf(rule)
		rest := strip(s, `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: 1}`)
		Expect(manifest.Field(rest[0], "spec") == nil).To(Equal(covered))
		Expect(s.Usage()[0].Warning()).To(MatchRegexp(warning))
	},
	Entry(nil, ignore.Rule{}, true, `^$`),
	Entry(nil, ignore.Rule{Group: new("apps")}, true, `^$`),
	Entry(nil, ignore.Rule{Group: new("*"), Kind: "{Deployment,StatefulSet}", Name: "web", Namespace: "shop"}, true, `^$`),
	Entry(nil, ignore.Rule{Group: new("")}, false, `matched nothing: the rule's group is "", and that of Deployment is "apps"`),
	Entry(nil, ignore.Rule{Kind: "Deployment"}, false, `matched nothing: the rule's group is "", and that of Deployment is "apps"`),
	Entry(nil, ignore.Rule{Group: new("apps"), Kind: "deployment"}, false, `matched nothing$`),
	Entry(nil, ignore.Rule{Group: new("apps"), Kind: "[Deployment"}, false, `malformed glob`),
	Entry(nil, ignore.Rule{Name: "w*"}, false, `matched nothing$`),
	Entry(nil, ignore.Rule{Namespace: "other"}, false, `matched nothing$`),
)

var _ = DescribeTable("a trusted manager's fields",
	func(desired, live, owned, others, remaining string) {
		s := setOf(ignore.Rule{ManagedFieldsManagers: []string{"bot"}, JSONPointers: []string{"/metadata/managedFields"}})
		d, l, err := s.Apply(
			parse(fmt.Sprintf(`{kind: A, metadata: {}, spec: %s}`, desired)),
			parse(fmt.Sprintf(`{kind: A, spec: %s, metadata: {managedFields: [
				{manager: bot, fieldsV1: {"f:spec": %s}}, {manager: bottle, fieldsV1: {"f:spec": %s}}]}}`, live, owned, others)))
		Expect(err).NotTo(HaveOccurred())
		var paths []string
		for _, change := range manifest.Diff(d, l) {
			paths = append(paths, change.Path.String())
		}
		Expect(fmt.Sprint(paths)).To(Equal(remaining))
	},
	Entry("go, and another's stay", `{a: 1, b: 1}`, `{a: 2, b: 2}`, `{"f:a": {}}`, `{"f:b": {}}`, "[spec.b]"),
	Entry("stay if one side lacks them", `{}`, `{a: 2}`, `{"f:a": {}}`, `{}`, "[spec.a]"),
	Entry("go as a whole if owned so", `{s: {a: [1]}}`, `{s: {a: [1, 2], b: 3}}`, `{"f:s": {}}`, `{}`, "[]"),
	Entry("stay if another owns the part", `{s: {a: 1}}`, `{s: {a: 2}}`, `{"f:s": {}}`, `{"f:s": {"f:a": {}}}`, "[spec.s.a]"),
	Entry("are found in a keyed list", `{c: [{name: p, i: 1}, {name: q, i: 1}]}`, `{c: [{name: p, i: 2}, {name: q, i: 2}]}`,
		`{"f:c": {'k:{"name":"q"}': {".": {}, "f:i": {}}}}`, `{}`, "[spec.c[name=p].i]"),
)

var _ = Describe("a set", func() {
	It("ignores nothing at first", func() {
		var s ignore.Set
		Expect(s.Empty()).To(BeTrue())
		Expect(strip(&s, "a: 1")).To(Equal(parse("a: 1")))
	})

	It("counts right when it is used concurrently", func() {
		s, docs := setOf(path("$.a"), jq(".b")), parse("{a: 1, b: 2, c: 3}")
		var group sync.WaitGroup
		for range 20 {
			group.Go(func() { _, _, _ = s.Apply(docs, docs) })
		}
		group.Wait()
		Expect(s.Usage()).To(HaveEach(HaveField("Matches", 40)))
	})
})
