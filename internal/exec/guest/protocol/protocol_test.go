package protocol_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

func TestProtocol(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "protocol")
}

const role proc.Role = "noisy"

// The test binary serves as an engine that prints in every way, and then does what Operation says.
func init() {
	role.Serve(func() {
		log.SetFlags(0)
		protocol.Main(protocol.Greeting{}, func(request protocol.Request[string]) protocol.Response {
			fmt.Fprintln(os.Stderr, "stderr", request.Options)
			log.Print("log")
			fmt.Println("stdout")
			switch request.Operation {
			case "panic":
				panic("in the handler")
			case "die":
				go panic("in another goroutine")
				select {}
			}
			return protocol.Reply([]byte("done"), nil)
		})
	})
}

var _ = Describe("a worker", func() {
	var pool *proc.Pool
	BeforeEach(func() {
		command, err := role.Command()
		Expect(err).NotTo(HaveOccurred())
		pool = proc.NewPool(command)
		DeferCleanup(pool.Close)
	})
	ask := func(ctx context.Context, operation, warning string) (answer protocol.Response, result proc.Result) {
		GinkgoHelper()
		request := protocol.Request[string]{Operation: operation, Root: os.TempDir(), Options: warning, Worker: true}
		result, err := pool.Ask(ctx, request, &answer, proc.Limits{Time: time.Minute, Memory: 1 << 30, Output: 16 << 20})
		Expect(err).NotTo(HaveOccurred())
		return answer, result
	}

	It("puts what each request printed into its reply, even if it is more than a pipe holds", func(ctx context.Context) {
		for _, warning := range []string{"first", strings.Repeat("long", 1<<18), "last"} {
			answer, _ := ask(ctx, "build", warning)
			Expect(answer).To(Equal(protocol.Response{Status: protocol.OK, Output: "done", Warnings: "stderr " + warning + "\nlog\nstdout\n"}))
		}
	})

	It("survives a panic, whose warnings do not reach the next reply", func(ctx context.Context) {
		answer, _ := ask(ctx, "panic", "first")
		Expect(answer.Status).To(Equal(protocol.Unsupported))
		answer, _ = ask(ctx, "build", "second")
		Expect(answer.Warnings).To(Equal("stderr second\nlog\nstdout\n"))
	})

	It("leaves a stack trace when it dies", func(ctx context.Context) {
		_, result := ask(ctx, "die", "")
		Expect(result.Exited).To(BeTrue())
		Expect(string(result.Stderr)).To(MatchRegexp(`panic: in another goroutine\n\ngoroutine \d+ `))
	})
})

var _ = DescribeTable("a response breaks the protocol",
	func(response protocol.Response, want string) {
		Expect(response.Check()).To(MatchError(ContainSubstring(want)))
	},
	Entry("with an unknown status", protocol.Response{Status: "fine"}, `unknown status "fine"`),
	Entry("with an error that has no cause", protocol.Response{Status: protocol.Error, Error: " "}, "must hold the cause"),
	Entry("with a success that has one", protocol.Response{Status: protocol.OK, Error: "oops"}, "be empty if it is"),
)
