package engines

import (
	"context"
	"os"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

// workers answers from long-lived processes, which load kustomize's schema once, and hands whatever
// they cannot do faithfully to the real engine.
type workers struct {
	real Engine
	ask  asker
	pool *proc.Pool
	home string
}

// asker puts a build to a worker. Its Response is empty if the real engine has to answer.
type asker func(ctx context.Context, pool *proc.Pool, request Request) (Response, proc.Result, error)

// newWorkers returns workers that call kustomize's library, and speak the protocol.
func newWorkers(real Engine, worker *adapter) (Engine, error) {
	return startWorkers(real, worker.command, worker.askWorker)
}

// newCheckoutWorkers returns workers for a binary that was built with guest.CheckoutWorker.
func newCheckoutWorkers(b *binary) (Engine, error) {
	return startWorkers(b, proc.Command{Path: b.path, Args: []string{guest.CheckoutWorkerArgument}}, b.askWorker)
}

func startWorkers(real Engine, command proc.Command, ask asker) (Engine, error) {
	home, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		Close(real)
		return nil, err
	}
	command.Dir = home
	command.Env = childEnv(home, Request{})
	return &workers{real: real, ask: ask, pool: proc.NewPool(command), home: home}, nil
}

// Info is the real engine's, but uncacheable: a worker's answer must never pass for a binary's.
func (w *workers) Info() Info {
	info := w.real.Info()
	info.Hermetic = false
	return info
}

func (w *workers) Run(ctx context.Context, request Request) (Response, error) {
	o := request.Options
	needsOwnProcess := request.Isolated || request.AllowRemote || len(o.Env)+len(request.Env) > 0 || o.Helm || o.Plugins
	if needsOwnProcess || request.Operation != cases.Build {
		return w.real.Run(ctx, request)
	}
	response, result, err := w.ask(ctx, w.pool, request)
	switch {
	case err != nil:
		return Response{}, err
	case result.Overrun == proc.CPU: // a hang stands, since earlier builds cannot make a build loop
		return death(result), nil
	case result.Exited || response.Status == "":
		return w.real.Run(ctx, request)
	}
	return response, nil
}

// Checkout is that of the real engine, if it has one.
func (w *workers) Checkout() *install.Checkout {
	if b, ok := w.real.(*binary); ok {
		return b.checkout
	}
	return nil
}

func (w *workers) Close() error {
	w.pool.Close()
	Close(w.real)
	return os.RemoveAll(w.home)
}

func (a *adapter) askWorker(ctx context.Context, pool *proc.Pool, request Request) (Response, proc.Result, error) {
	// kustomize's command warns that these flags are deprecated, and its library does not.
	commandWarns := request.Options.Reorder != "" || request.Options.ManagedByLabel
	if commandWarns || a.missing(request) != "" {
		return Response{}, proc.Result{}, nil
	}
	question := protocolRequest(request)
	question.Worker = true
	var answer protocol.Response
	result, err := pool.Ask(ctx, question, &answer, proc.Limits(request.Limits))
	if answer.Status == protocol.Unsupported || answer.Check() != nil {
		return Response{}, result, err
	}
	return responseOf(answer), result, err
}

func (b *binary) askWorker(ctx context.Context, pool *proc.Pool, request Request) (Response, proc.Result, error) {
	if request.Options.EditsFromOutside() {
		return Response{}, proc.Result{}, nil
	}
	question := guest.CheckoutRequest{Dir: request.Root, Args: b.arguments(request)}
	var answer guest.CheckoutAnswer
	result, err := pool.Ask(ctx, question, &answer, proc.Limits(request.Limits))
	response := readExit(proc.Result{Exited: true, Code: answer.Code, Stdout: answer.Stdout, Stderr: answer.Stderr})
	if response.Status == Crashed {
		return Response{}, result, err
	}
	return response, result, err
}
