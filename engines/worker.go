package engines

import (
	"context"
	"os"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

// workers answers from long-lived processes, which load kustomize's schema once, and hands whatever
// they cannot do faithfully to the real engine.
type workers struct {
	real   Engine
	worker *adapter
	pool   *proc.Pool
	home   string
}

func newWorkers(real Engine, worker *adapter) (Engine, error) {
	home, err := os.MkdirTemp("", "kustcheck-")
	command := worker.command
	command.Dir = home
	command.Env = childEnv(home, Request{})
	return &workers{real: real, worker: worker, pool: proc.NewPool(command), home: home}, err
}

// Info is the real engine's, but uncacheable: a worker's answer must never pass for a binary's.
func (w *workers) Info() Info {
	info := w.real.Info()
	info.Hermetic = false
	return info
}

func (w *workers) Run(ctx context.Context, request Request) (Response, error) {
	o := request.Options
	needsOwnProcess := request.Isolated || request.AllowRemote || len(o.Env) > 0 || o.Helm || o.Plugins
	commandWarns := o.Reorder != "" || o.ManagedByLabel // of a deprecated flag, which a worker does not see
	if needsOwnProcess || commandWarns || request.Operation != cases.Build || w.worker.missing(request) != "" {
		return w.real.Run(ctx, request)
	}
	question := protocolRequest(request)
	question.Worker = true
	var answer protocol.Response
	result, err := w.pool.Ask(ctx, question, &answer, proc.Limits(request.Limits))
	switch {
	case err != nil:
		return Response{}, err
	case result.Overrun == proc.CPU: // a hang stands, since earlier builds cannot make a build loop
		return death(result), nil
	case result.Exited || answer.Status == protocol.Unsupported || answer.Check() != nil:
		return w.real.Run(ctx, request)
	}
	return responseOf(answer), nil
}

func (w *workers) Close() error {
	w.pool.Close()
	Close(w.real)
	return os.RemoveAll(w.home)
}
