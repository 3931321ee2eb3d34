// Package resident keeps processes that answer one line of JSON with another.
package resident

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// startLimits bound a process's start, which is not charged to its first request.
var startLimits = proc.Limits{Time: 30 * time.Second, Memory: 2 << 30, Output: 16 << 20}

// Pool starts as many processes as there are callers at once, and replaces those that end.
type Pool struct {
	command proc.Command
	mu      sync.Mutex
	idle    []*proc.Process
}

// New returns a pool of a program that answers the request {} with any line.
func New(command proc.Command) *Pool { return &Pool{command: command} }

// Ask sends a request as JSON. If the Result says Exited, the process died over it.
func (p *Pool) Ask(ctx context.Context, request any, limits proc.Limits) (proc.Result, error) {
	line, err := json.Marshal(request)
	if err != nil {
		return proc.Result{}, err
	}
	process, err := p.take(ctx)
	if err != nil {
		return proc.Result{}, err
	}
	result, err := process.Exchange(ctx, append(line, '\n'), limits)
	if err != nil || result.Exited {
		process.Close()
		return result, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, process)
	return result, nil
}

func (p *Pool) take(ctx context.Context) (*proc.Process, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		process := p.idle[last]
		p.idle = p.idle[:last]
		return process, nil
	}
	p.mu.Unlock()
	process, err := proc.Start(p.command, startLimits)
	if err != nil {
		return nil, err
	}
	result, err := process.Exchange(ctx, []byte("{}\n"), startLimits)
	if err == nil && result.Exited {
		err = fmt.Errorf("%s ended with %s as it started: %s", p.command.Path, result.State, text.Tail(string(result.Stderr), 500))
	}
	if err != nil {
		process.Close()
		return nil, err
	}
	return process, nil
}

// Close ends the idle processes.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, process := range p.idle {
		process.Close()
	}
	p.idle = nil
}
