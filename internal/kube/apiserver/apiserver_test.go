package apiserver_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/kube/apiserver"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

func TestAPIServer(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "apiserver")
}

// describe puts two values in turn into a template, and words what differs once both are normalised.
func describe(template, from, to string) string {
	GinkgoHelper()
	var sides [2][]any
	for i, value := range []string{from, to} {
		docs, err := manifest.ParseObjects("in.yaml", fmt.Appendf(nil, template, value))
		Expect(err).NotTo(HaveOccurred())
		before := manifest.Inline(docs)
		sides[i] = apiserver.Normalize(docs)
		Expect(manifest.Inline(docs)).To(Equal(before))
	}
	return manifest.Describe(manifest.Diff(sides[0], sides[1]))
}

const (
	secret = "{apiVersion: v1, kind: Secret, %s}"
	limit  = "{apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {containers: [{resources: {limits: {x.io/r: %s}}}]}}}}"
)

var _ = DescribeTable("Normalize makes equal",
	func(template, from, to string) { Expect(describe(template, from, to)).To(BeEmpty()) },
	Entry("stringData and data", secret, "stringData: {k: v}", "data: {k: dg==}"),
	Entry("stringData over data", secret, "stringData: {k: v}, data: {k: eA==, j: eA==}", "data: {k: dg==, j: eA==}"),
	Entry("base64 in lines", secret, `data: {k: "dg\n==\n"}`, "data: {k: dg==}"),
	Entry("an empty Secret", secret, "stringData: {}", "data: {}"),
	Entry("null and absent", "{kind: A, spec: [{a: 1%s}]}", ", b: null", ""),
	Entry("millis", limit, "1000m", "1"),
	Entry("a fraction", limit, "0.5", "500m"),
	Entry("a number and its text", limit, "2", `"2"`),
	Entry("binary suffixes", limit, "1.5Gi", "1536Mi"),
	Entry("binary and decimal", limit, "1Gi", "1073741824"),
	Entry("an exponent", limit, `"129e6"`, "129M"),
	Entry("a CronJob's volume", "{apiVersion: batch/v1, kind: CronJob, "+
		"spec: {jobTemplate: {spec: {template: {spec: {volumes: [{emptyDir: {sizeLimit: %s}}]}}}}}}", "1024Mi", "1Gi"),
	Entry("a StatefulSet's claim", "{apiVersion: apps/v1, kind: StatefulSet, "+
		"spec: {volumeClaimTemplates: [{spec: {resources: {requests: {storage: %s}}}}]}}", "1024Mi", "1Gi"),
	Entry("a quota", "{apiVersion: v1, kind: ResourceQuota, spec: {hard: {requests.cpu: %s}}}", "1000", "1k"),
	Entry("an autoscaler's target", "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, "+
		"spec: {metrics: [{pods: {target: {averageValue: %s}}}]}}", "0.1", "100m"),
)

var _ = DescribeTable("Normalize keeps apart",
	func(template, from, to, want string) { Expect(describe(template, from, to)).To(HaveSuffix(want)) },
	Entry("other values of a Secret", secret, "stringData: {k: v}", "data: {k: eA==}", `"dg==" → "eA=="`),
	Entry("a number in stringData, which the server refuses", secret, "stringData: {k: 1}", `stringData: {k: "1"}`, "- stringData: {k: 1}"),
	Entry("stringData in another group", "{apiVersion: x.io/v1, kind: Secret, %s}", "stringData: {k: v}", "data: {k: dg==}", `{k: "v"}`),
	Entry("null and empty", "{kind: A, emptyDir: %s}", "null", "{}", "+ emptyDir: {}"),
	Entry("a null in a list", "{kind: A, args: [a%s]}", ", null", "", "- args[1]: null"),
	Entry("a null among a chart's values", "{kind: HelmRelease, spec: {values: {%s}}}", "probe: null", "", "- spec.values.probe: null"),
	Entry("other amounts", limit, "1G", "1024Mi", `"1G" → "1Gi"`),
	Entry("amounts beyond the largest suffix", limit, "1000E", "1", `"1e21" → "1"`),
	Entry("huge exponents", limit, `"1e999999999"`, `"1e-999999999"`, `"1e999999999" → "1e-999999999"`),
	Entry("what is no quantity", limit, "1GB", "1G", `"1GB" → "1G"`),
	Entry("text in a ConfigMap", "{apiVersion: v1, kind: ConfigMap, data: {cpu: %s}}", "1000m", `"1"`, `"1000m" → "1"`),
	Entry("a variable", "{apiVersion: v1, kind: Pod, spec: {containers: [{env: [{value: %s}]}]}}", "1000m", `"1"`, `"1000m" → "1"`),
	Entry("a custom resource", "{apiVersion: x.io/v1, kind: Pod, spec: {overhead: {cpu: %s}}}", "1000m", `"1"`, `"1000m" → "1"`),
)
