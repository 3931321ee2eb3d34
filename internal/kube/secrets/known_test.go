package secrets_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

func find(kustomization, other string) *secrets.Known {
	return secrets.Find(tree.FromStrings(map[string]string{"app/kustomization.yaml": kustomization, "app/other": other}))
}

var _ = Describe("Redact", func() {
	It("finds a value however an error spells it", func() {
		const value = "it's <very>\n\tsecret \"indeed\", пароль and long"
		asJSON, _ := json.Marshal(value)
		encoded := base64.StdEncoding.EncodeToString([]byte(value))
		known := find("secretGenerator: [{files: [other]}]", value)
		for _, spelling := range []string{
			value, fmt.Sprintf("%q", fmt.Sprintf("%q", value)), string(asJSON), strings.ReplaceAll(value, " ", "\n    "),
			encoded[:30] + "\n  " + encoded[30:], fmt.Sprintf("%d", []byte(value)), value[:10] + "…", "`" + value[:7] + "...`",
		} {
			Expect(known.Redact("no: "+spelling)).To(MatchRegexp(`^no: (\(masked\)|[^\pL\d]|it's)+$`), spelling)
		}
	})

	It("finds a value in base64, and in a JSON patch that nothing ties to a Secret", func() {
		known := find("", "- {op: add, path: /data/a, value: aHVudGVyMg==}")
		Expect(known.Redact("bad [hunter2] or aHVudGVyMg== here")).To(Equal("bad [(masked)] or (masked) here"))
	})

	It("keeps the names of fields that follow a Secret which does not parse, and an address", func() {
		known := find("", "kind: Secret\ndata: {{ .Values\n  pin: otter\nspec:\n  template:\n    spec:\n      containers: []\n")
		Expect(known.Redact("spec/template/spec/containers at 0x…: otter")).To(Equal("spec/template/spec/containers at 0x…: (masked)"))
	})

	It("hides what looks like a password, and leaves the rest", func() {
		known := find("configMapGenerator: [{literals: [a=plain]}]\nsecretGenerator: [{literals: [b=sour]}]", "")
		Expect(known.Redact("plain resource, adminPassword: abc, https://me:xyz@example.com")).
			To(Equal("plain resource, adminPassword: (masked), https://me:(masked)@example.com"))
	})
})

var _ = Describe("Fingerprints", func() {
	const text = "{kind: Secret, metadata: {name: db-f7cbh6d2dk}, data: {pin: aHVudGVyMg==}}\n---\n" +
		"{kind: Pod, metadata: {name: p}, secret: db-f7cbh6d2dk, args: [--pin=hunter2]}"
	masked := func(key, text string) []any {
		return (&secrets.Fingerprints{Key: key}).Mask(secrets.Find(nil, text), parse(text))
	}

	It("hide the value, its copies and its hash, the same way in every process", func() {
		docs := masked("", text)
		Expect(manifest.Inline(docs)).NotTo(MatchRegexp("hunter2|aHVudGVyMg|f7cbh6d2dk"))
		Expect(manifest.Text(docs[1], "secret")).To(Equal(manifest.Identify(docs[0]).Name))
		// PBKDF2-HMAC-SHA256 as Python's hashlib computes it. Users' snapshots depend on it.
		Expect(manifest.Text(docs[0], "data", "pin")).To(Equal("(masked 6f62c086622b98a1)"))
	})

	// The released version gave each of these results, so snapshots hold them.
	DescribeTable("first cover the copies of certain values only", func(certain bool, kustomization, other string) {
		docs := secrets.Released(&secrets.Fingerprints{}, find(kustomization, other), parse("{kind: Pod, arg: hunter2}"))
		fingerprinted := manifest.Text(docs[0], "arg") != "hunter2"
		Expect(fingerprinted).To(Equal(certain))
	},
		Entry("a literal", true, "secretGenerator: [{Literals: [a=hunter2]}]", ""),
		Entry("a value that is merged into stringData", true, "", "kind: Secret\nx: &x {a: hunter2}\nstringData: {<<: *x}"),
		Entry("a patch for the kind Secret", true, "patches: [{path: other, target: {kind: Secret}}]", "stringData: {a: hunter2}"),
		Entry("a generator under a name", true, "", "secretGenerator: {db: {literals: [a=hunter2]}}"),
		Entry("merged literals", false, "x: &x {literals: [a=hunter2]}\nsecretGenerator: [{<<: *x}]", ""),
		Entry("generators behind an alias", false, "x: &x [{literals: [a=hunter2]}]\nsecretGenerator: *x", ""),
		Entry("a key in capitals", false, "SECRETGENERATOR: [{literals: [a=hunter2]}]", ""),
		Entry("a kind with an anchor", false, "", "kind: &k Secret\nstringData: {a: hunter2}"),
		Entry("a patch for a pattern", false, "patches: [{path: other, target: {kind: Sec.*}}]", "stringData: {a: hunter2}"),
		Entry("a JSON patch", false, "patches: [{path: other, target: {kind: Secret}}]", "[{op: add, path: /stringData/a, value: hunter2}]"),
		Entry("a comment in an env file", false, "secretGenerator: [{envs: [other]}]", "#A=hunter2"),
		Entry("a file of the same name elsewhere", false, "secretGenerator: [{files: [sub/other]}]", "hunter2"),
	)

	It("leave a Secret's values in a string as they are stored", func() {
		docs := parse(`{kind: ConfigMap, data: {a: "{kind: Secret, stringData: {pin: abc}}"}}`)
		Expect((&secrets.Fingerprints{}).Mask(secrets.Find(nil), docs)).To(Equal(docs))
	})

	It("change with the value and with the key", func() {
		pin := func(docs []any) string { return manifest.Text(docs[0], "data", "pin") }
		otherValue := strings.ReplaceAll(text, "Mg==", "Mw==")
		Expect(pin(masked("", text))).NotTo(BeElementOf(pin(masked("key", text)), pin(masked("", otherValue))))
	})
})
