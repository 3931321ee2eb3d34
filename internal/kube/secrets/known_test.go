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
	DescribeTable("finds a value", func(kustomization, other string) {
		Expect(find(kustomization, other).Redact("bad [hunter2] or aHVudGVyMg== here")).To(MatchRegexp(`^bad \[\(masked\)\] or \(masked\)=* here$`))
	},
		Entry("in stringData", "", "kind: Secret\nstringData: {a: hunter2}"),
		Entry("in data, as JSON", "", `{"kind": "Secret", "data": {"a": "aHVudGVyMg=="}}`),
		Entry("behind an alias", "", "kind: Secret\nx: &x hunter2\nstringData: {a: *x}"),
		Entry("in a malformed Secret", "", "kind: Secret\nstringData:\n  a: hunter2\n\tb: ["),
		Entry("in a literal", `secretGenerator: [{literals: ['a="hunter2"']}]`, ""),
		Entry("in a literal with no key", "SecretGenerator: [{Literals: [hunter2]}]", ""),
		Entry("in an env file", "secretGenerator: [{envs: [other]}]", "A=1\r\nB=hunter2\r\n"),
		Entry("in a file", "secretGenerator: [{files: [key=other]}]", "user: me\npin: hunter2\n"),
		Entry("in an inline plugin config", "generators:\n- |\n  kind: SecretGenerator\n  files: [other]", "hunter2"),
		Entry("in an inline patch", "patches:\n- patch: |\n    kind: Secret\n    stringData: {a: hunter2}", ""),
		Entry("in a JSON patch", "", "- {op: add, path: /data/a, value: aHVudGVyMg==}"),
		Entry("in a patch with a Secret as its target", "patches: [{path: other, target: {kind: Secret}}]", "kind: Any\ndata: {a: aHVudGVyMg==}"),
	)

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

	It("change with the value and with the key", func() {
		pin := func(docs []any) string { return manifest.Text(docs[0], "data", "pin") }
		Expect(pin(masked("", text))).NotTo(BeElementOf(pin(masked("key", text)), pin(masked("", strings.ReplaceAll(text, "Mg==", "Mw==")))))
	})
})
