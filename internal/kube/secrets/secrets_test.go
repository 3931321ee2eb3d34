package secrets_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

func TestSecrets(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "secrets")
}

func parse(text string) []any {
	GinkgoHelper()
	docs, err := manifest.Parse("in.yaml", []byte(text))
	Expect(err).NotTo(HaveOccurred())
	return docs
}

var _ = DescribeTable("Mask hides a value and keeps its change",
	func(text string) {
		docs := parse(text)
		masked := secrets.Mask(docs)
		Expect(manifest.Inline(masked)).NotTo(ContainSubstring("hunter2"))
		Expect(docs).To(Equal(parse(text)))
		Expect(manifest.Diff(masked, secrets.Mask(docs))).To(BeEmpty())
		Expect(manifest.Diff(masked, secrets.Mask(parse(strings.ReplaceAll(text, "hunter2", "hunter3"))))).To(HaveLen(1))
	},
	Entry("in data", `{kind: Secret, data: {a: hunter2, b: same}}`),
	Entry("in stringData", `{kind: Secret, stringData: {a: [hunter2]}}`),
	Entry("in data that is no mapping", `{kind: Secret, data: hunter2}`),
	Entry("in a CRD's example", `{kind: CustomResourceDefinition, example: {kind: Secret, data: {a: hunter2}}}`),
	Entry("in a List", `{kind: List, items: [{kind: Secret, data: {a: hunter2}}]}`),
	Entry("in kubectl's copy",
		`{kind: Secret, metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2}}}`),
	Entry("in kubectl's copy of an object that holds a Secret",
		`{kind: Template, metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: `+
			`'{"kind":"Secret","data":{"a":"hunter2"}}'}}}`),
)

var _ = It("leaves other resources alone", func() {
	docs := parse(`{kind: ConfigMap, data: {a: b}}`)
	Expect(secrets.Mask(docs)).To(Equal(docs))
})
