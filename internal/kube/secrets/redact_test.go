package secrets_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

var _ = DescribeTable("Redact removes a value from a build's files, and nothing else",
	func(kustomization, side string) {
		const other = "# kept as written\nkind:   ConfigMap\ndata: {a: visible}\n"
		files := tree.FromStrings(map[string]string{"app/kustomization.yaml": kustomization, "app/side": side, "app/other.yaml": other})
		before := files.Digest()
		redacted := secrets.Redact(files)
		all := string(redacted["app/kustomization.yaml"].Data) + string(redacted["app/side"].Data)
		Expect(all).To(And(ContainSubstring("redacted"), Not(ContainSubstring("hunter2"))))
		Expect(string(redacted["app/other.yaml"].Data)).To(Equal(other))
		Expect(files.Digest()).To(Equal(before))
	},
	Entry("in an object", "", "kind: Secret\ndata:\n  a: hunter2 # was hunter2\n"),
	Entry("behind an alias", "", "kind: Secret\nx: &x {a: hunter2}\nstringData: *x\n"),
	Entry("in a List saved with a BOM", "", "\uFEFFkind: List\r\nitems: [{kind: Secret, stringData: {a: hunter2}}]\r\n"),
	Entry("in YAML that does not parse", "", "kind: Secret\ndata:\n  a: hunter2\n\tb: |\n    hunter2\nstringData: {a: hunter2\n"),
	Entry("in a literal", "secretGenerator: [{literals: [a=hunter2]}]", ""),
	Entry("in a generator's file", "secretGenerator: [{files: [key=side]}]", "hunter2"),
	Entry("in an env file", "secretGenerator: [{envs: [side]}]", "# hunter2\nA=hunter2\nhunter2==\n"),
	Entry("in an inline generator config", `generators: ["{kind: SecretGenerator, literals: [a=hunter2]}"]`, ""),
	Entry("in an inline merge patch", `patches: [{patch: "{kind: Secret, data: {a: hunter2}}"}]`, ""),
	Entry("in a merge patch that only its target ties to a Secret", "patches: [{path: side, target: {name: a}}]", "{kind: Any, data: {a: hunter2}}"),
	Entry("in a JSON patch", "patches: [{path: side, target: {kind: Secret}}]", "[{op: add, path: /data/a, value: hunter2}]"),
	Entry("in a replacement", "replacements: [{sourceValue: hunter2, targets: [{select: {kind: Secret}}]}]", ""),
)
