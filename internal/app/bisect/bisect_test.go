package bisect

import (
	"encoding/json"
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
	j := Job{From: from, To: to}
	if given == nil {
		given = j.matrix()
	}
	Expect(j.inOrder(given)).To(Equal(want))
},
	Entry("are of the ends' tool", "kubectl@1.23.6", "kubectl@1.34.3", nil, "kubectl@1.24.3", "kubectl@1.29.4"),
	Entry("are of both tools if the ends are", "kubectl@1.23.6", "kustomize@v4.5.7", nil, "kustomize@v4.5.3", "kubectl@1.24.3"),
	Entry("run backwards for a downgrade", "kustomize@5.5.0", "kustomize@v5.3.0", nil, "kustomize@v5.4.3", "kustomize@v5.4.2"),
	Entry("keep the user's order unless all are releases", "", "", []string{"kustomize@v5.8.2", "./mine", "kustomize@v4.5.7"},
		"kustomize@v5.8.2", "./mine", "kustomize@v4.5.7"),
)

var _ = It("masks a directory's Secrets in errors and in copies, unless asked not to", func() {
	input := cases.Input{Files: tree.FromStrings(map[string]string{"kustomization.yaml": "secretGenerator: [{literals: [k=shy-walrus]}]"})}
	outcome := func(status engines.Status, output, message string) runner.Outcome {
		return runner.Outcome{Response: engines.Response{Status: status, Output: output, Error: message}}
	}
	changes := []runner.Change{
		{Before: outcome(engines.OK, "{kind: A}", ""), After: outcome(engines.OK, "{kind: A, copy: shy-walrus}", "")},
		{Before: outcome(engines.OK, "{kind: A}", ""), After: outcome(engines.Failed, "", "cannot read shy-walrus")},
	}
	var j Job
	Expect(json.Marshal(j.newReport(input, nil, nil, changes))).NotTo(ContainSubstring("walrus"))
	j.ShowSecrets = true
	Expect(json.Marshal(j.newReport(input, nil, nil, changes))).To(MatchRegexp("copy.*shy-walrus.*cannot read shy-walrus"))
})
