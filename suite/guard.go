package suite

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/kustcheck/kustcheck/engines"
)

// wallClockFactor is how many times its time limit an engine may take by the wall clock. An engine
// that runs a child process enforces the limit itself, in CPU time, long before that.
const wallClockFactor = 30

// guarded turns a panic or a hang of an engine that runs in this process into a verdict. It cannot
// stop os.Exit or runaway memory: an engine that may do either should run a child process.
type guarded struct{ engines.Engine }

func (g guarded) Run(ctx context.Context, request engines.Request) (engines.Response, error) {
	type answer struct {
		response engines.Response
		err      error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answered := make(chan answer, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				crash := engines.Response{Status: engines.Crashed, Error: fmt.Sprint("panic: ", cause), Warnings: string(debug.Stack())}
				answered <- answer{response: crash}
			}
		}()
		response, err := g.Engine.Run(ctx, request)
		answered <- answer{response: response, err: err}
	}()
	select {
	case a := <-answered:
		return a.response, a.err
	case <-time.After(wallClockFactor * request.Limits.Time):
		return engines.Response{Status: engines.TimedOut, Error: engines.OutOfTime}, nil
	}
}
