package pin_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
	"github.com/kustcheck/kustcheck/runner"
)

func TestPin(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "pin")
}

var _ = DescribeTable("a pinned case passes on what was pinned, unless the build died, and fails on anything else",
	func(pinned engines.Response, verdict runner.Verdict, basis cases.Basis, other engines.Response) {
		c := pin.NewCase("title", cases.Input{})
		pin.Expect(c, pinned)
		Expect(c.Basis).To(Equal(basis))
		Expect(runner.Judge(c, engines.Info{}, runner.Outcome{Response: pinned}).Verdict).To(Equal(verdict))
		Expect(runner.Judge(c, engines.Info{}, runner.Outcome{Response: other}).Verdict).NotTo(Equal(verdict))
	},
	Entry("an output", built("kind: A\n"), runner.Pass, cases.Observed, built("kind: B\n")),
	Entry("no output", built(""), runner.Pass, cases.Observed, built("kind: B\n")),
	Entry("an error, by its cause", notLoaded("missing Resource metadata"), runner.Pass, cases.Observed, notLoaded("missing kind")),
	Entry("a crash", engines.Response{Status: engines.Crashed, Error: "panic: no"}, runner.Crash, cases.Confirmed, notLoaded("no")),
)

var _ = It("gives a hang a short time limit, and keeps a basis that the user chose", func() {
	c := &cases.Case{Basis: cases.Documented}
	pin.Expect(c, engines.Response{Status: engines.TimedOut, Error: engines.OutOfTime})
	Expect(c).To(Equal(&cases.Case{Basis: cases.Documented, Timeout: pin.HangTimeout, Expect: cases.Expect{NoCrash: true}}))
})

func built(output string) engines.Response {
	return engines.Response{Status: engines.OK, Output: output}
}

func notLoaded(cause string) engines.Response {
	return engines.Response{Status: engines.Failed, Error: "accumulating resources: accumulation err='accumulating resources from 'a': " +
		cause + "': must build at directory: '<root>/a': file is not directory"}
}
