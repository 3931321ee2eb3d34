package proc

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// hello is a worker's first request. Any line in answer says that it is ready.
const hello = `{"operation":"hello"}`

// startLimits bound a worker's start, which is not charged to its first request.
var startLimits = Limits{Time: 30 * time.Second, Memory: 2 << 30, Output: 16 << 20}

// Pool keeps workers: long-lived Go programs that answer one line of JSON with another. It starts as
// many as there are callers at once, and replaces those that end.
type Pool struct {
	command Command
	mu      sync.Mutex
	idle    []*process
}

// NewPool returns a pool that has started nothing yet. The caller must Close it.
func NewPool(command Command) *Pool {
	command.Env = slices.Concat(command.Env, steadyTuning)
	return &Pool{command: command}
}

// Ask sends request to a worker and decodes its reply into answer. If the Result says Exited, the
// worker died or was ended instead, and Stderr is complete.
func (p *Pool) Ask(ctx context.Context, request, answer any, limits Limits) (Result, error) {
	line, err := json.Marshal(request)
	if err != nil {
		return Result{}, err
	}
	worker, err := p.take(ctx)
	if err != nil {
		return Result{}, err
	}
	result, err := worker.exchange(ctx, line, limits)
	if err == nil && !result.Exited {
		err = json.Unmarshal(result.Stdout, answer)
	}
	if err != nil || result.Exited {
		worker.close()
		return result, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, worker)
	return result, nil
}

func (p *Pool) take(ctx context.Context) (*process, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		worker := p.idle[last]
		p.idle = p.idle[:last]
		return worker, nil
	}
	p.mu.Unlock()
	worker, err := start(p.command, startLimits)
	if err != nil {
		return nil, err
	}
	result, err := worker.exchange(ctx, []byte(hello), startLimits)
	if err == nil && result.Exited {
		err = fmt.Errorf("%s ended with %s as it started: %s", p.command.Path, result.State, text.Tail(string(result.Stderr), 500))
	}
	if err != nil {
		worker.close()
		return nil, err
	}
	return worker, nil
}

// Close ends the idle workers.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, worker := range p.idle {
		worker.close()
	}
	p.idle = nil
}
