//go:build linux

package proc_test

import (
	"context"
	"os"
	"strings"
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
		Entry("that floods stdout", "yes", limits, proc.Output),
		Entry("that floods stderr", "yes >&2", limits, proc.Output),
		Entry("that eats memory", `s=x; while :; do s=$s$s; sleep 0.01; done`, proc.Limits{Time: time.Minute, Memory: 32 << 20, Output: 1}, proc.Memory),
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

var _ = Describe("Exchange", func() {
	It("keeps the process between requests, and reports its death", func(ctx context.Context) {
		p, err := proc.Start(shell(`read -r a; echo "$a"; read -r b; echo "$a$b"; read -r c; exit 4`), limits)
		Expect(err).NotTo(HaveOccurred())
		defer p.Close()
		Expect(p.Exchange(ctx, []byte("x\n"), limits)).To(HaveField("Stdout", []byte("x\n")))
		Expect(p.Exchange(ctx, []byte("y\n"), limits)).To(HaveField("Stdout", []byte("xy\n")))
		Expect(p.Exchange(ctx, []byte("z\n"), limits)).To(And(HaveField("Exited", true), HaveField("Code", 4)))
	})
})
