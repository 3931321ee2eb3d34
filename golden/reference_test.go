package golden

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/runner"
)

var _ = It("records no crash and no hang for the reference engine", func() {
	store, err := Builtin()
	Expect(err).NotTo(HaveOccurred())
	for id, g := range store {
		Expect(g.Records[engines.Reference].Verdict).NotTo(BeElementOf(runner.Crash, runner.Timeout), id)
	}
})

var _ = DescribeTable("a recorded death",
	func(engine, heldTo string, recorded, actual Record, departures int) {
		c := caseWith("area/a", "")
		gate := Gate{Store: Store{c.ID: {Digest: c.Digest(), Records: map[string]Record{heldTo: recorded}}}}
		standards := map[string]Standard{engine: {Engine: heldTo}}
		Expect(gate.Check([]*cases.Case{c}, standards, []runner.Result{resultOf(c, engine, actual)})).To(HaveLen(departures))
	},
	Entry("accepts reference's error", "reference", "reference", says(runner.Crash, "panic: x"), says(runner.Fail, "y"), 0),
	Entry("accepts it for a hang", "reference", "reference", timesOut, says(runner.Pass, "y"), 0),
	Entry("does not accept its output", "reference", "reference", timesOut, passes, 1),
	Entry("does not accept its other crash", "reference", "reference", timesOut, says(runner.Crash, "panic: x"), 1),
	Entry("does not accept another engine's error", "library", "library", timesOut, says(runner.Fail, "y"), 1),
	Entry("does not accept it against a baseline", "reference", "library", timesOut, says(runner.Fail, "y"), 1),
)
