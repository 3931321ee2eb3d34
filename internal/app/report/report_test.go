package report_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/report"
)

func TestReport(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "report")
}

var _ = DescribeTable("a bad results file is named, with its line", func(content, message string) {
	console := &job.Console{Stdin: strings.NewReader(content)}
	Expect(report.Job{Files: []string{"-"}}.Run(console)).Error().To(MatchError(HavePrefix(message)))
},
	Entry("not JSON", "{\n\"schema\": 1,\n]", "stdin:3: invalid character"),
	Entry("a wrong type", "{\"schema\": 1,\n\"ok\": 1}", "stdin:2: unexpected number in ok"),
	Entry("another report", "{}", `stdin:1: "schema": 1 is missing`),
	Entry("a later format", `{"schema": 2}`, "stdin: schema 2 needs a newer kustcheck"),
)

var _ = It("renders the goldens of the chosen cases and engines, however those are spelt", func() {
	j := report.Job{Engines: []string{"kustomize@5.8.2"}}
	j.Focus = "^replacements/wildcard-create$"
	Expect(j.Run(&job.Console{})).To(HaveField("Report.Results", ConsistOf(HaveField("Engine", "kustomize@v5.8.2"))))
	j.Engines = []string{"kustomize@v1.0.0"}
	Expect(j.Run(&job.Console{})).Error().To(MatchError(HavePrefix("there are no goldens for kustomize@v1.0.0")))
})
