package cases_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/kustcheck/kustcheck/cases"
)

func TestCases(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "cases")
}

const (
	head = "title: T\nbasis: observed\n"
	body = "-- kustomization.yaml --\nresources: []\n-- want.yaml --\n"
)

func parse(text string) *cases.Case {
	GinkgoHelper()
	c, err := cases.Parse("a/b", "b.txtar", []byte(text))
	Expect(err).NotTo(HaveOccurred())
	return c
}

var _ = Describe("Parse", func() {
	It("keeps want.yaml out of the input, and tells an empty one from none", func() {
		c := parse(head + body)
		Expect(c.Files.Paths()).To(Equal([]string{"kustomization.yaml"}))
		Expect(c.Want).To(And(BeEmpty(), Not(BeNil())))
		Expect(parse(head + "expect: {noCrash: true}\n-- kustomization.yaml --\n").Want).To(BeNil())
	})

	DescribeTable("reads a file as people save it like a clean one",
		func(save func(string) string) {
			Expect(parse(save(head + body)).Digest()).To(Equal(parse(head + body).Digest()))
		},
		Entry("BOM", func(s string) string { return "\uFEFF" + s }),
		Entry("CRLF", func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }),
		Entry("blanks after the file markers", func(s string) string { return strings.ReplaceAll(s, " --\n", " --  \n") }),
		Entry("a leading ---", func(s string) string { return "---\n# why\n---\n" + s }),
		Entry("a JSON header", func(string) string { return `{"title": "T", "basis": "observed"}` + "\n" + body }),
		Entry("no final newline", func(s string) string { return strings.TrimSuffix(s, "\n") }),
		Entry("UTF-16", func(s string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
			return encoded
		}),
	)

	It("gives inputs the forms that the header declares", func() {
		c := parse(head + "files:\n  a: {crlf: true, bom: true, noFinalNewline: true}\n" +
			"  b: {base64: true, executable: true}\n  c: {symlink: a}\n" +
			"-- a --\n1\n2\n-- b --\nAP8=\n" + body)
		Expect(c.Files["a"]).To(Equal(cases.File{Data: []byte("\uFEFF1\r\n2")}))
		Expect(c.Files["b"]).To(Equal(cases.File{Data: []byte{0, 255}, Executable: true}))
		Expect(c.Files["c"]).To(Equal(cases.File{Symlink: "a"}))
	})

	DescribeTable("refuses, with the line",
		func(text, want string) {
			Expect(cases.Parse("b", "b.txtar", []byte(text))).Error().To(MatchError(MatchRegexp("^b.txtar" + want)))
		},
		Entry("no title", "basis: observed\n"+body, ":1: the header needs a title"),
		Entry("an unknown basis", "title: T\nbasis: maybe\n"+body, `:2: unknown basis "maybe"`),
		Entry("an unknown nested key", head+"options:\n  heml: true\n"+body, `:4: unknown key "heml"`),
		Entry("an unknown key in an assertion", head+"expect:\n  assert: [{path: $, equal: 1}]\n"+body, `:4: unknown key "equal"`),
		Entry("a repeated key", head+"title: U\n"+body, `:3: .*"title"`),
		Entry("a wrong shape", head+"sources: one\n"+body, ":3: expected a list"),
		Entry("a second header", head+"---\nexpect: {error: x}\n"+body, ":3: a second YAML document"),
		Entry("a bad regular expression", head+"expect:\n  error: (\n-- a --\n", ":4: expect.error: error parsing regexp"),
		Entry("a bad JSONPath", head+"expect:\n  assert: [{path: kind, count: 1}]\n-- a --\n", ":4: assertion 1: "),
		Entry("an assertion with no claim", head+"expect:\n  assert: [{path: $}]\n-- a --\n", ":4: assertion 1: give exactly one"),
		Entry("an error beside an output", head+"expect: {error: x}\n"+body, ":3: a case that expects an error can expect nothing else"),
		Entry("no input", head+"-- want.yaml --\n", ":1: the case has no input file"),
		Entry("a repeated file", head+body+"-- kustomization.yaml --\n", ":6: .*given twice, first on line 3"),
		Entry("an absolute name", head+body+"-- /etc/a --\n", ":6: .*escapes"),
		Entry("a name that climbs out", head+body+"-- a/../../b --\n", ":6: .*escapes"),
		Entry("a backslash", head+body+"-- ..\\a --\n", ":6: .*backslash"),
		Entry("a directory that escapes", head+"dir: ..\n"+body, ":3: dir: .*escapes"),
		Entry("a directory that is not there", head+"dir: app\n"+body, `:3: dir: the case has no file under "app"`),
		Entry("an absolute link", head+"files:\n  l: {symlink: /etc}\n"+body, ":4: .*link that escapes"),
		Entry("links that escape together", head+"files:\n  a: {symlink: .}\n  b: {symlink: a/..}\n"+body, ":5: .*link that escapes"),
		Entry("a file under a link", head+"files:\n  l: {symlink: .}\n"+body+"-- l/a --\n", `:8: .*lies under "l"`),
		Entry("a variable that runs code", head+"options:\n  env: {LD_PRELOAD: ./x}\n"+body, `:3: .*"LD_PRELOAD" cannot be set`),
		Entry("an oversized case", head+body+strings.Repeat("#", 9<<20), ": larger than the limit"),
	)
})

var _ = Describe("Digest", func() {
	It("stays what stored goldens hold", func() {
		Expect(parse(head + body).Digest()).To(Equal("3a83e3359a540501"))
	})

	It("changes with whatever can change a verdict, and not with the prose", func() {
		seen := map[string]bool{parse(head + body).Digest(): true}
		for _, text := range []string{
			head + body + "a: 1\n", head + "-- more --\n" + body, head + "expect: {order: true}\n" + body,
			head + "options: {reorder: none}\n" + body,
			head + "features: [labels]\n" + body, head + "files: {kustomization.yaml: {crlf: true}}\n" + body,
			head + "expect: {assert: [{path: $, equals: 1}]}\n" + body, head + "expect: {assert: [{path: $, equals: '1'}]}\n" + body,
		} {
			Expect(seen).NotTo(HaveKey(parse(text).Digest()), text)
			seen[parse(text).Digest()] = true
		}
		Expect(seen).To(HaveKey(parse("title: Other\nbasis: requested\nnote: N\n" + body).Digest()))
	})
})

var _ = Describe("Format", func() {
	It("gives every built-in case back", func() {
		corpus, err := cases.Builtin()
		Expect(err).NotTo(HaveOccurred())
		for _, c := range corpus {
			text, err := c.Format()
			Expect(err).NotTo(HaveOccurred())
			Expect(parse(string(text)).Digest()).To(Equal(c.Digest()), c.ID)
		}
	})

	It("gives any bytes back", func() {
		random := rand.New(rand.NewPCG(3, 4))
		pieces := []string{"a", "\n", "\r\n", "\r", "-- x --", "\x00", "\xff", "\uFEFF", " "}
		for range 1000 {
			c, content := parse(head+body), ""
			for range random.IntN(6) {
				content += pieces[random.IntN(len(pieces))]
			}
			c.Files["a file"] = cases.File{Data: []byte(content)}
			text, err := c.Format()
			Expect(err).NotTo(HaveOccurred())
			Expect(string(parse(string(text)).Files["a file"].Data)).To(Equal(content))
		}
	})
})

var _ = Describe("Load", func() {
	It("follows a link to a directory, and refuses a loop", func() {
		root, elsewhere := GinkgoT().TempDir(), GinkgoT().TempDir()
		Expect(os.WriteFile(filepath.Join(elsewhere, "é b.txtar"), []byte(head+body), 0o600)).To(Succeed())
		Expect(os.Symlink(elsewhere, filepath.Join(root, "area"))).To(Succeed())
		Expect(cases.Load(root)).To(ConsistOf(HaveField("ID", "area/é b")))
		Expect(os.Symlink(root, filepath.Join(elsewhere, "loop"))).To(Succeed())
		Expect(cases.Load(root)).Error().To(MatchError(ContainSubstring("loop: a symbolic link")))
	})
})

func FuzzParse(f *testing.F) {
	f.Add([]byte(head + body))
	f.Add([]byte(head + "dir: a\nfiles: {a/l: {symlink: ../b}, b: {base64: true}}\n" +
		"expect: {assert: [{path: '$[0].a', equals: [1]}]}\n-- b --\nAA==\n"))
	f.Add([]byte(head + "operation: set\noptions: {setters: {a: b}}\n-- a --\nk: 1\n-- want/a --\nk: b\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := cases.Parse("a", "a.txtar", data)
		if err != nil {
			return
		}
		if err := c.Files.Check(); err != nil {
			t.Fatalf("an unsafe tree was accepted: %v", err)
		}
		cases.Linter{}.Lint([]*cases.Case{c})
		text, err := c.Format()
		if err != nil {
			return
		}
		if again, err := cases.Parse("a", "a.txtar", text); err != nil || again.Digest() != c.Digest() {
			t.Fatalf("Format changed the case (%v):\n%s", err, text)
		}
	})
}
