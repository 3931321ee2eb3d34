package set_test

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/set"
)

func TestSet(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "set")
}

var _ = DescribeTable("bad assignments are refused before any file is read", func(message string, assignments ...string) {
	Expect(set.Job{Path: "absent", Assignments: assignments}.Run(&job.Console{})).Error().To(MatchError(HavePrefix(message)))
},
	Entry("none", "no setters"),
	Entry("no value", `"a" is not NAME=VALUE`, "a"),
	Entry("no name", `"=1" is not NAME=VALUE`, "=1"),
	Entry("two values", `the setter "a" is given two values`, "a=1", "a=2"),
)

var _ = It("masks a Secret in its listing, and writes nothing in a dry run", func() {
	const secret = "kind: Secret\nstringData:\n  k: old # kpt-set: ${k}\n"
	file := filepath.Join(GinkgoT().TempDir(), "s.yaml")
	Expect(os.WriteFile(file, []byte(secret), 0o666)).To(Succeed())
	Expect(set.Job{Path: file, Assignments: []string{"k=new"}, DryRun: true}.Run(&job.Console{})).
		To(HaveField("Report.Fields", ConsistOf(SatisfyAll(HaveField("From", "(masked)"), HaveField("To", "(masked)")))))
	Expect(os.ReadFile(file)).To(BeEquivalentTo(secret))
})
