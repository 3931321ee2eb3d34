//go:build linux

package proc_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

func TestProc(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "proc")
}

var limits = proc.Limits{Time: 300 * time.Millisecond, Memory: 1 << 30, Output: 1 << 20}

// patient leaves the time that a slow machine needs to reach another limit.
var patient = proc.Limits{Time: time.Minute, Memory: 1 << 30, Output: 1 << 20}

func shell(script string) proc.Command {
	return proc.Command{Path: "/bin/sh", Args: []string{"-c", script}, Env: []string{"PATH=" + os.Getenv("PATH")}}
}

func run(ctx context.Context, script string, limits proc.Limits) proc.Result {
	GinkgoHelper()
	result, err := proc.Run(ctx, shell(script), limits)
	Expect(err).NotTo(HaveOccurred())
	return result
}

// expectGone waits for the process whose ID is in stdout to end.
func expectGone(stdout []byte) {
	GinkgoHelper()
	pid := strings.TrimSpace(string(stdout))
	Expect(pid).To(MatchRegexp(`^\d+$`))
	Eventually(func() string {
		status, _ := os.ReadFile("/proc/" + pid + "/status")
		return string(status)
	}).WithTimeout(time.Minute).ShouldNot(MatchRegexp(`State:\s+[RSD]`))
}

var _ = Describe("Run", func() {
	It("returns both streams and the exit code, and passes on no variable", func(ctx context.Context) {
		GinkgoT().Setenv("SECRET", "x")
		result := run(ctx, `echo "out$SECRET"; echo err >&2; exit 3`, limits)
		Expect(result).To(Equal(proc.Result{Stdout: []byte("out\n"), Stderr: []byte("err\n"), Exited: true, Code: 3, State: "exit status 3"}))
	})

	DescribeTable("ends a process",
		func(ctx context.Context, script string, limits proc.Limits, want proc.Overrun) {
			Expect(run(ctx, script, limits).Overrun).To(Equal(want))
		},
		Entry("that loops", "while :; do :; done", limits, proc.CPU),
		Entry("whose child loops", "(while :; do :; done); true", limits, proc.CPU),
		Entry("that sleeps and ignores SIGTERM", "trap '' TERM; sleep 600", limits, proc.Idle),
		Entry("that closes its output and stays", "exec >&- 2>&-; sleep 600", limits, proc.Idle),
		Entry("that floods stdout", "yes", patient, proc.Output),
		Entry("that floods stderr", "yes >&2", patient, proc.Output),
		Entry("that eats memory", `s=x; while :; do s=$s$s; sleep 0.01; done`,
			proc.Limits{Time: time.Minute, Memory: 32 << 20, Output: 1}, proc.Memory),
	)

	It("ends a child that outlives its parent", func(ctx context.Context) {
		result := run(ctx, "sleep 600 & echo $!", limits)
		Expect(result.Overrun).To(BeEmpty())
		expectGone(result.Stdout)
	})

	It("ends a child that left the process group", func(ctx context.Context) {
		expectGone(run(ctx, "setsid sleep 600 & echo $!; wait", limits).Stdout)
	})

	It("stops when cancelled", func(ctx context.Context) {
		cancelled, cancel := context.WithCancel(ctx)
		cancel()
		_, err := proc.Run(cancelled, shell("sleep 600"), proc.Limits{Time: time.Hour, Memory: 1 << 30, Output: 1})
		Expect(err).To(MatchError(context.Canceled))
	})
})

var _ = Describe("a Pool", func() {
	// After hello, this worker runs each request, a JSON string, as a shell command.
	const worker = `read -r hello; echo ready; while read -r line; do eval eval "$line"; done`
	var pool *proc.Pool
	BeforeEach(func() {
		pool = proc.NewPool(shell(worker))
		DeferCleanup(pool.Close)
	})
	workerID := func(ctx context.Context) (pid json.RawMessage) {
		GinkgoHelper()
		Expect(pool.Ask(ctx, `echo $$`, &pid, limits)).To(HaveField("Exited", false))
		return pid
	}

	It("keeps a worker between requests, and ends it on Close", func(ctx context.Context) {
		first := workerID(ctx)
		Expect(workerID(ctx)).To(Equal(first))
		pool.Close()
		expectGone(first)
	})

	It("reports a death with all of stderr, and replaces the worker", func(ctx context.Context) {
		first := workerID(ctx)
		result, err := pool.Ask(ctx, "echo trace | tee /dev/stderr | read -r _; exit 4", nil, limits)
		Expect(result, err).To(Equal(proc.Result{Stderr: []byte("trace\n"), Exited: true, Code: 4, State: "exit status 4"}))
		Expect(workerID(ctx)).NotTo(Equal(first))
	})

	It("ends a worker whose answer is not JSON", func(ctx context.Context) {
		first := workerID(ctx)
		_, err := pool.Ask(ctx, "echo noise", new(int), limits)
		Expect(err).To(MatchError(ContainSubstring("invalid character")))
		expectGone(first)
	})

	It("holds each request to its own limits", func(ctx context.Context) {
		tight := limits
		tight.Output = 4
		Expect(pool.Ask(ctx, "echo 123456", new(int), limits)).To(HaveField("Overrun", BeEmpty()))
		Expect(pool.Ask(ctx, "echo 123456", new(int), tight)).To(HaveField("Overrun", proc.Output))
		Expect(pool.Ask(ctx, "while :; do :; done", nil, limits)).To(HaveField("Overrun", proc.CPU))
	})

	It("gives each of many callers its own answer", func(ctx context.Context) {
		var callers sync.WaitGroup
		for i := range 8 {
			callers.Go(func() {
				defer GinkgoRecover()
				var answer int
				Expect(pool.Ask(ctx, fmt.Sprint("echo ", i), &answer, limits)).To(HaveField("Exited", false))
				Expect(answer).To(Equal(i))
			})
		}
		callers.Wait()
	})

	It("says why a worker did not start", func(ctx context.Context) {
		_, err := proc.NewPool(shell("echo broken >&2; exit 3")).Ask(ctx, "", nil, limits)
		Expect(err).To(MatchError(ContainSubstring("exit status 3 as it started: broken")))
	})
})

var _ = DescribeTable("GoTuning sets a memory limit only where Go obeys one",
	func(goVersion string, want ...string) { Expect(proc.GoTuning(goVersion, 2000)).To(Equal(want)) },
	Entry(nil, "go1.19 X:boringcrypto", "GOMAXPROCS=1", "GOGC=1600", "GOMEMLIMIT=1000"),
	Entry(nil, "go1.18.3", "GOMAXPROCS=1", "GOGC=400"),
	Entry(nil, "", "GOMAXPROCS=1", "GOGC=400"),
)
