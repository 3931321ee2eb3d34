package compare

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
)

// costly is an engine whose every build needs so much time and memory.
type costly struct {
	time   time.Duration
	memory int64
	// killed says that the machine has less memory than the limit.
	killed bool
}

func (costly) Info() engines.Info { return engines.Info{Name: "costly"} }

func (c costly) Run(_ context.Context, request engines.Request) (engines.Response, error) {
	switch {
	case c.killed:
		return engines.Response{Status: engines.Crashed, Error: "ended with signal: killed", Transient: true}, nil
	case c.time > request.Limits.Time:
		return engines.Response{Status: engines.TimedOut, Error: engines.OutOfTime}, nil
	case c.memory > request.Limits.Memory:
		return engines.Response{Status: engines.Crashed, Error: engines.OutOfMemory}, nil
	}
	return engines.Response{Status: engines.OK, Output: withNull}, nil
}

var _ = Describe("a build that reaches a limit", func() {
	var (
		quick, slow, endless = costly{time: time.Millisecond}, costly{time: 4 * time.Second}, costly{time: time.Hour}
		large, tooLarge      = costly{memory: 2 << 30}, costly{memory: 4 << 30}
	)

	DescribeTable("is a failure only if the other side builds easily", func(from, to costly, want Status, reason string) {
		_, result := run(from, to, map[string]string{"Kustomization": ""})
		Expect(result.Targets).To(ConsistOf(SatisfyAll(HaveField("Status", want), HaveField("Reason", reason))))
		findings := 1
		if want == Skipped {
			findings = 0
		}
		Expect(result.Findings).To(HaveLen(findings))
	},
		Entry("a new hang", quick, endless, Broken, ""),
		Entry("an old hang", endless, quick, Fixed, ""),
		Entry("a runaway", quick, tooLarge, Broken, ""),
		Entry("slow before", endless, slow, Skipped, "costly reached the time limit of 10s, which --timeout raises"),
		Entry("slow now", slow, endless, Skipped, "costly reached the time limit of 10s, which --timeout raises"),
		Entry("large", large, tooLarge, Skipped, "costly reached the memory limit of 3 GiB"),
		Entry("killed", costly{killed: true}, large, Skipped, "costly was killed from outside, as happens when a machine runs out of memory"),
		Entry("on both sides", endless, tooLarge, Skipped, "neither engine finished: costly reached the memory limit of 3 GiB"),
	)
})
