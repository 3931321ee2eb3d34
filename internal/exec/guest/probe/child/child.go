// Package child is the program inside a probe. Without a special argument it is kustomize's own command, which leaves
// a record of what ran. As a server it builds trees in memory, and survives most crashes.
//
// It is compiled against each release, so it may import only the standard library, protocol, stock and
// trace, and what every kustomize since v4.5 has.
package child

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/guest/trace"
)

// Request is one line to the probe. One without Files only asks whether it is ready.
type Request struct {
	Files   map[string][]byte
	Dir     string
	Options stock.Options
	Trace   trace.Settings
	// Features asks for those of the Response's Record.
	Features bool
}

// Response answers a Request.
type Response struct {
	Output, Warnings string
	// Error is an ordinary error, or the message of a crash. Fatal says that the crash was a log.Fatal.
	Error          string
	Crashed, Fatal bool
	// Stack is where a crash began.
	Stack  string
	Record trace.Record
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

// serve answers requests until stdin ends.
func serve() {
	refuse := func(*http.Request) (*url.URL, error) { return nil, errors.New("the probe has no network") }
	http.DefaultTransport = &http.Transport{Proxy: refuse}
	debug.SetMaxStack(maxStack)
	// What kustomize sets up once is set up now, so that no build is charged for it and no forced condition spoils it.
	openapi.Schema()
	build(Request{Files: map[string][]byte{"kustomization.yaml": []byte("configMapGenerator: [{name: a}]")}})
	sampler := time.NewTicker(time.Hour) // it is set going for each build
	go sampleStacks(sampler.C, os.Stderr)
	stdout, stderr := newCapture(), newCapture()
	protocol.Loop(func(request Request) (response Response) {
		if request.Files == nil {
			return response
		}
		redirect(stdout, stderr)
		sampler.Reset(sampleInterval)
		trace.Start(request.Trace)
		response = build(request)
		response.Record = trace.Stop(request.Features)
		sampler.Stop()
		response.Output = stdout.take() + response.Output
		response.Warnings = stderr.take()
		return response
	})
}

func build(request Request) (response Response) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		stack := string(debug.Stack())
		response = Response{Crashed: true, Error: fmt.Sprint("panic: ", cause), Stack: stack[strings.LastIndex(stack, "\npanic(")+1:]}
		if message, isFatal := cause.(fatal); isFatal {
			response.Error, response.Fatal = "fatal: "+string(message), true
			response.Stack = stack[strings.LastIndex(stack, "\nlog.Fatal")+1:]
		}
	}()
	output, err := stock.AsYAML(stock.Build(newFileSystem(request.Files), path.Join(Root, request.Dir), request.Options))
	if err != nil {
		return Response{Error: err.Error() + "\n"}
	}
	return Response{Output: string(output)}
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
