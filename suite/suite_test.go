package suite_test

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/runner"
	"github.com/kustcheck/kustcheck/suite"
)

// TestSuite runs the whole corpus on the default engines, against the committed goldens.
func TestSuite(t *testing.T) {
	RegisterFailHandler(Fail)
	if fault := os.Getenv(faultVariable); fault != "" {
		describeFaulty(t, fault)
		RunSpecs(t, "suite")
		return
	}
	for _, name := range []string{engines.Library, engines.Reference} {
		engine, err := engines.Open(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		suite.Describe(engine, suite.Options{})
	}
	RunSpecs(t, "suite")
}

// faultVariable makes this test binary run the suite on a faulty engine, so that it can be seen to fail.
const faultVariable = "SUITE_TEST_FAULT"

type faulty string

func (faulty) Info() engines.Info { return engines.Info{Name: "faulty"} }

func (f faulty) Run(ctx context.Context, _ engines.Request) (engines.Response, error) {
	switch f {
	case "panic":
		panic("boom")
	case "hang":
		<-ctx.Done()
	case "unsupported":
		return engines.Response{Status: engines.Unsupported, Error: "no"}, nil
	}
	return engines.Response{Status: engines.OK}, nil
}

func describeFaulty(t *testing.T, fault string) {
	corpus, err := cases.Load("../cases/replacements/wildcard-create.txtar")
	if err != nil {
		t.Fatal(err)
	}
	suite.Describe(faulty(fault), suite.Options{Cases: corpus, Runner: &runner.Runner{Timeout: 30 * time.Millisecond}})
}

var _ = DescribeTable("the suite fails",
	func(fault, want string) {
		cmd := exec.Command(os.Args[0], "-test.run=TestSuite", "-ginkgo.no-color",
			"-ginkgo.label-filter=feature: containsAny replacements && basis: containsAny documented")
		cmd.Env = append(os.Environ(), faultVariable+"="+fault)
		output, err := cmd.CombinedOutput()
		Expect(err).To(HaveOccurred())
		Expect(string(output)).To(ContainSubstring(want))
	},
	Entry("for an engine that prints nothing", "empty", "Pod worker"),
	Entry("for one that panics", "panic", "crash: panic: boom"),
	Entry("for one that hangs", "hang", "timeout: did not finish"),
	Entry("for one that supports nothing", "unsupported", "nothing was judged"),
)

var _ = Describe("MatchManifests", func() {
	const settings = "kind: ConfigMap\nmetadata: {name: a}\ndata: {port: \"80\"}\n"

	It("overlooks formatting", func() {
		Expect([]byte(`{"data": {"port": "80"}, "metadata": {"name": "a"}, "kind": "ConfigMap"}`)).To(suite.MatchManifests(settings))
	})

	It("names the field that differs", func() {
		matcher, actual := suite.MatchManifests(settings), "kind: ConfigMap\nmetadata: {name: a}\ndata: {port: 80}\n"
		Expect(matcher.Match(actual)).To(BeFalse())
		Expect(matcher.FailureMessage(actual)).To(HaveSuffix("ConfigMap a\n  ~ data.port: \"80\" → 80"))
	})

	It("is an error, even when negated, for what is not YAML", func() {
		Expect(suite.MatchManifests(settings).Match("a: [")).Error().To(HaveOccurred())
		Expect(suite.MatchManifests(settings).Match(7)).Error().To(HaveOccurred())
	})
})
