package bisect

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/runner"
)

func TestBisect(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "bisect")
}

var _ = DescribeTable("the engines between two ends", func(from, to string, given []string, want ...string) {
	got := between(describe(from), describe(to))
	if given != nil {
		got = inOrder(describe(from), describe(to), given)
	}
	Expect(got).To(HaveExactElements(want))
},
	Entry("are of the ends' tool", "kubectl@1.23.6", "kubectl@1.34.3", nil, "kubectl@1.24.3", "kubectl@1.29.4"),
	Entry("are of both tools if the ends are", "kubectl@1.23.6", "kustomize@v4.5.7", nil, "kustomize@v4.5.3", "kubectl@1.24.3"),
	Entry("run backwards for a downgrade", "kustomize@5.5.0", "kustomize@v5.3.0", nil,
		"kustomize@v5.4.3", "kustomize@v5.4.2", "kustomize@v5.4.0"),
	Entry("are those between Argo CD's", "argocd@v2.9", "argocd@v2.13.4", nil, "kustomize@v5.3.0", "kustomize@v5.4.0", "kustomize@v5.4.2"),
	Entry("are those between Flux's", "flux@v2.2", "flux@v2.4", nil, "kustomize@v5.4.0", "kustomize@v5.4.2"),
	Entry("end with the release that is linked in", "kustomize@v5.8.1", "library", nil, "kustomize@v5.8.2"),
	Entry("end with the newest for any other engine", "kustomize@v5.8.2", "./mine", nil, "kustomize@v5.8.3"),
	Entry("keep the user's order unless all are releases", "", "", []string{"kustomize@v5.8.2", "./mine", "kustomize@v4.5.7"},
		"kustomize@v5.8.2", "./mine", "kustomize@v4.5.7"),
)

var _ = It("masks a directory's Secrets in errors and in copies, unless asked not to", func() {
	input := cases.Input{Files: tree.FromStrings(map[string]string{"kustomization.yaml": "secretGenerator: [{literals: [k=shy-walrus]}]"})}
	outcome := func(status engines.Status, output, message string) runner.Outcome {
		return runner.Outcome{Response: engines.Response{Status: status, Output: output, Error: message}}
	}
	list := []engines.Info{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	outcomes := []runner.Outcome{
		outcome(engines.OK, "{kind: A}", ""), outcome(engines.OK, "{kind: A, copy: shy-walrus}", ""),
		outcome(engines.Failed, "", "cannot read shy-walrus"),
	}
	var j Job
	Expect(json.Marshal(j.newReport(subject{input: input}, list, outcomes))).NotTo(ContainSubstring("walrus"))
	j.ShowSecrets = true
	Expect(json.Marshal(j.newReport(subject{input: input}, list, outcomes))).To(MatchRegexp("copy.*shy-walrus.*cannot read shy-walrus"))
})

var _ = DescribeTable("a bisection without a change", func(summary string, source *cases.Case, outcomes ...runner.Outcome) {
	list := []engines.Info{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	report := Job{}.newReport(subject{source: source}, list, outcomes)
	Expect(report.Summary()).To(Equal(summary))
	Expect(report.OK).To(Equal(strings.HasPrefix(summary, "No change")))
},
	Entry(nil, "No change across 3 engines.", nil, built, built, built),
	Entry(nil, "No change across 2 engines, with 1 more not verified.", nil, built, skipped, built),
	Entry(nil, "Not verified: c could not be compared.", nil, built, built, skipped),
	Entry(nil, "Not verified: no build finished.", nil, skipped, skipped, skipped),
	Entry(nil, "Not verified: it renders nothing.", nil, empty, empty, empty),
	Entry(nil, "Not verified: no engine builds it.", nil, failed, failed, failed),
	Entry(nil, "Not verified: no engine builds it.", &cases.Case{Expect: cases.Expect{Error: "other"}}, failed, failed, failed),
	Entry(nil, "No change across 3 engines.", &cases.Case{Expect: cases.Expect{Error: "refused"}}, failed, failed, failed),
)

var (
	built   = runner.Outcome{Response: engines.Response{Status: engines.OK, Output: "kind: A"}}
	empty   = runner.Outcome{Response: engines.Response{Status: engines.OK}}
	failed  = runner.Outcome{Response: engines.Response{Status: engines.Failed, Error: "refused"}}
	skipped = runner.Outcome{Skipped: "reached a limit"}
)
