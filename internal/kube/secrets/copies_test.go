package secrets_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

func secretOf(value string) string { return fmt.Sprintf("{kind: Secret, stringData: {a: %q}}", value) }

func replacing(options, target string) string {
	return "replacements: [{source: {kind: Secret, fieldPath: stringData.a, options: " + options + "}, targets: [" + target + "]}]"
}

var _ = Describe("a copy", func() {
	DescribeTable("is masked", func(kustomization, value, spec, clear string) {
		docs := parse("{kind: Pod, spec: " + spec + "}")
		Expect(manifest.Inline(docs)).To(ContainSubstring(clear))
		known := find(kustomization, secretOf(value))
		masked := known.Mask(docs)
		Expect(secrets.Blank(manifest.Inline(masked))).NotTo(ContainSubstring(clear))
		Expect(known.Mask(masked)).To(Equal(masked))
	},
		Entry("as a number", "", "73915528", "{pin: 73915528}", "73915528"),
		Entry("as a number in another base", "", "0xFFFFFF", "{pin: 0xFFFFFF}", "16777215"),
		Entry("as a key", "", "sea-otter", "{sea-otter: a}", "otter"),
		Entry("as a boolean that a replacement wrote", replacing("{}", "{fieldPaths: [spec.open]}"), "true", "{open: true}", "true"),
		Entry("as a short piece that a replacement wrote",
			replacing("{}", "{fieldPaths: ['spec.args.0'], options: {delimiter: '='}}"), "4821", "{args: [pin=4821]}", "4821"),
		Entry("as the part that a replacement cut", replacing("{delimiter: '|', index: 1}", "{}"), "a|sea-otter|b", "{x: sea-otter}", "otter"),
		Entry("as a part that was cut from a copy",
			replacing("{}", "{fieldPaths: [spec.y]}")+"\n---\n{source: {fieldPath: spec.y, options: {delimiter: '|'}}, targets: []}",
			"a|sea-otter", "{x: sea-otter}", "otter"),
		Entry("as the password of a URL", "", "postgres://app:sea%2Fotter@db/app", "{x: sea/otter}", "otter"),
		Entry("as a password in a file", "", "[db]\npassword: sea-otter\n", "{x: sea-otter}", "otter"),
		Entry("as a random part", "", "id=1 key=Zq81kPw3xx", "{x: Zq81kPw3xx}", "Zq81"),
		Entry("as the password in a Docker config", "", `{"auth":"YWRtaW46c2VhLW90dGVy"}`, "{x: sea-otter}", "otter"),
		Entry("where two overlap", replacing("{delimiter: '-', index: 1}", "{}"), "badger-badgers", "{x: badger-badgers}", "badger"),
	)

	DescribeTable("is not seen in", func(kustomization, value, doc string) {
		Expect(find(kustomization, secretOf(value)).Mask(parse(doc))).To(Equal(parse(doc)))
	},
		Entry("a short value", "", "admin", "{user: admin}"),
		Entry("a boolean that no replacement wrote", replacing("{}", "{fieldPaths: [spec.open]}"), "true", "{enabled: true}"),
		Entry("a resource's name", "", "postgres", "{kind: Service, metadata: {name: postgres-main}, host: postgres}"),
		Entry("a key that is a word", "", "password", "{password: {}}"),
		Entry("the ordinary parts of a file", "", "apiVersion: v1alpha1\nhost: db.example.com\npassword: ${PASSWORD}\n",
			"{a: v1alpha1, b: db.example.com, c: '${PASSWORD}'}"),
		Entry("the part that a replacement left", replacing("{delimiter: '|', index: 1}", "{}"), "sea-otter|b", "{x: sea-otter}"),
		Entry("a patch that names no kind", "patches: [{target: {name: c}, patch: 'data: {a: sea-otter}'}]", "x", "{x: sea-otter}"),
	)

	It("is masked in a name, if nobody would choose that", func() {
		docs := parse(secretOf("k3j9x02mq8zt71") + "\n---\n{kind: Pod, metadata: {name: k3j9x02mq8zt71}}")
		Expect(manifest.Inline(secrets.FindIn(docs).Mask(docs))).NotTo(ContainSubstring("k3j9"))
	})

	It("still differs from another value, and from itself in another type or encoding", func() {
		known := secrets.Find(nil, secretOf("73915528"), secretOf("73915529"))
		seen := map[string]bool{}
		for _, value := range []string{"73915528", "73915529", `"73915528"`, "NzM5MTU1Mjg=", "a73915528", "b73915528"} {
			seen[manifest.Inline(known.Mask(parse("x: "+value)))] = true
		}
		Expect(seen).To(HaveLen(6))
	})

	It("of an earlier value is found in a Secret's annotation", func() {
		docs := parse(`{kind: Secret, metadata: {annotations: {kapp.k14s.io/original: '{"data":{"a":"c2VhLW90dGVy"}}'}}}`)
		Expect(secrets.FindIn(docs).Hide("a sea-otter")).To(Equal("a (masked)"))
	})
})

var _ = Describe("a Masker", func() {
	It("learns from renderings, and leaves words and names alone", func() {
		var m secrets.Masker
		m.LearnBuild(tree.FromStrings(map[string]string{"my-database/a.yaml": ""}),
			"kind: Secret\nstringData:\n  name: sea-otter\n  b: changed\n  c: my-database\n")
		Expect(m.Hide("my-database changed: sea-otter")).To(Equal("my-database changed: (masked)"))
	})

	It("redacts an error from a file that does not parse, and keeps the file's name", func() {
		var m secrets.Masker
		m.LearnFile("otter.yaml", []byte("kind: Secret\nstringData:\n  a: *otter\n"))
		Expect(m.Redact("otter.yaml: unknown anchor 'otter'")).To(Equal("otter.yaml: unknown anchor '(masked)'"))
	})
})

func BenchmarkHide(b *testing.B) {
	text := strings.Repeat("      containers:\n      - image: registry.example.com/web:1.27 value-17\n", 1<<14)
	for _, values := range []int{100, 10_000} {
		known := secrets.Find(nil)
		for i := range values {
			known.Add(fmt.Sprintf("value-%d-of-a-secret", i))
		}
		known.Hide("")
		b.Run(fmt.Sprint(values), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				known.Hide(text)
			}
		})
	}
}
