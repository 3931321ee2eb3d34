// Package child is the program inside a probe: it builds trees in memory with an instrumented
// kustomize, and survives most crashes.
//
// It is compiled against each release, so it may import only the standard library, protocol and
// stock, and what every kustomize since v4.5 has.
package child

import (
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/url"
	"os"
	"path"
	"runtime"
	counters "runtime/coverage"
	"runtime/debug"
	"strings"
	"time"

	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
)

// Request is one line to the probe. One without Files only asks whether it is ready.
type Request struct {
	Files   map[string][]byte
	Dir     string
	Options stock.Options
	// Cover asks for the Response's Blocks.
	Cover bool
}

// Response answers a Request.
type Response struct {
	Output string
	// Error is an ordinary error, or the message of a crash.
	Error   string
	Crashed bool
	// Stack is where a panic began.
	Stack string
	// Blocks are those that this process had not reached before.
	Blocks []uint64
}

// Root is where the files seem to lie.
const Root = "/probe/case"

// Sample starts each stack trace that a slow build leaves on stderr.
const Sample = "--- sample\n"

const (
	sampleInterval = 15 * time.Millisecond
	// maxStack ends an endless recursion in milliseconds, where Go's own limit takes many seconds.
	maxStack = 4 << 20
)

// Serve answers requests until stdin ends.
func Serve() {
	stderr := os.Stderr
	os.Stderr = nil // writes to it fail quietly
	log.SetFlags(0)
	log.SetOutput(fatalTrap{})
	refuse := func(*http.Request) (*url.URL, error) { return nil, errors.New("the probe has no network") }
	http.DefaultTransport = &http.Transport{Proxy: refuse}
	debug.SetMaxStack(maxStack)
	openapi.Schema()                     // loaded now, so that no build is charged for it
	sampler := time.NewTicker(time.Hour) // it is set going for each build
	go sampleStacks(sampler.C, stderr)
	reached := coverage{seen: map[uint64]bool{}}
	protocol.Loop(func(request Request) (response Response) {
		if request.Cover {
			_ = counters.ClearCounters() // fails only if nothing is instrumented
		}
		if request.Files != nil {
			sampler.Reset(sampleInterval)
			response = build(request)
			sampler.Stop()
		}
		if request.Cover {
			response.Blocks = reached.fresh()
		}
		return response
	})
}

func build(request Request) (response Response) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fatal:
			response = Response{Crashed: true, Error: "fatal: " + string(cause)}
		default:
			response = Response{Crashed: true, Error: fmt.Sprint("panic: ", cause), Stack: string(debug.Stack())}
			response.Stack = response.Stack[strings.LastIndex(response.Stack, "\npanic(")+1:]
		}
	}()
	output, err := stock.AsYAML(stock.Build(newFileSystem(request.Files), path.Join(Root, request.Dir), request.Options))
	if err != nil {
		return Response{Error: err.Error() + "\n"}
	}
	return Response{Output: string(output)}
}

// fatal is the message of a log.Fatal.
type fatal string

// fatalTrap drops log lines, and turns log.Fatal into a panic before it can end the process.
type fatalTrap struct{}

func (fatalTrap) Write(line []byte) (int, error) {
	callers := make([]uintptr, 8)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "log.Fatal") {
			panic(fatal(line))
		}
	}
	return len(line), nil
}

// sampleStacks writes the main goroutine's stack at each tick, which shows where a build that has to
// be killed was stuck.
func sampleStacks(ticks <-chan time.Time, to *os.File) {
	all := make([]byte, 1<<16)
	for range ticks {
		_, stack, _ := strings.Cut(string(all[:runtime.Stack(all, true)]), "\ngoroutine 1 ")
		stack, _, _ = strings.Cut(stack, "\n\n")
		fmt.Fprint(to, Sample+stack+"\n")
	}
}
