package engines

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// adapter is a program that speaks the protocol. Each request gets a process of its own.
type adapter struct {
	info     Info
	path     string
	args     []string
	greeting protocol.Greeting
	// goVersion is set for an adapter that kustcheck built, whose runtime it may tune.
	goVersion string
	// resident marks one of our own that serves many requests.
	resident bool
}

func (a *adapter) Info() Info { return a.info }

func (a *adapter) start(dir, home string, request Request) (*proc.Process, error) {
	env := childEnv(home, request)
	switch {
	case a.resident: // fresh memory costs it more than collecting does
		env = append(env, "GOMAXPROCS=1", "GOGC=400")
	case a.goVersion != "":
		env = append(env, goTuning(a.goVersion, request.Limits)...)
	}
	p, err := proc.Start(proc.Command{Path: a.path, Args: a.args, Dir: dir, Env: env}, proc.Limits(request.Limits))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.info.Name, err)
	}
	return p, nil
}

// ask sends one request to a new process.
func (a *adapter) ask(ctx context.Context, request Request) (proc.Result, error) {
	p, err := a.start(request.Root, privateHome(request), request)
	if err != nil {
		return proc.Result{}, err
	}
	defer p.Close()
	return p.Finish(ctx, a.requestLine(request))
}

func (a *adapter) requestLine(request Request) []byte {
	line, _ := json.Marshal(protocol.Request[cases.Options]{ // only strings, numbers and booleans
		Protocol: protocol.Version, Operation: string(request.Operation),
		Root: request.Root, Dir: request.Dir, Options: request.Options, Helm: request.Helm, Survive: a.resident,
	})
	return append(line, '\n')
}

// greet asks the adapter what it is and what it can do.
func (a *adapter) greet(ctx context.Context) error {
	home, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	request := Request{Operation: protocol.Hello, Limits: Limits(probeLimits)}
	p, err := a.start(home, home, request)
	if err != nil {
		return err
	}
	defer p.Close()
	result, err := p.Finish(ctx, a.requestLine(request))
	switch {
	case err != nil:
		return err
	case result.Overrun != "" || result.Code != 0:
		err = errors.New(text.Tail(death(result).Error, 500))
	default:
		err = decodeAnswer(result.Stdout, &a.greeting)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%s: no answer to hello (see docs/protocol.md): %w", a.info.Name, err)
	case a.greeting.Protocol != protocol.Version:
		return fmt.Errorf("%s: speaks protocol %d, and this kustcheck speaks %d", a.info.Name, a.greeting.Protocol, protocol.Version)
	case len(a.greeting.Operations) == 0:
		return fmt.Errorf("%s: its answer to hello lists no operations", a.info.Name)
	case a.greeting.KustomizeVersion != "" && !releaseVersion.MatchString(a.greeting.KustomizeVersion):
		return fmt.Errorf("%s: its kustomizeVersion %q is not a version such as v5.8.2", a.info.Name, a.greeting.KustomizeVersion)
	}
	a.info.KustomizeVersion = a.greeting.KustomizeVersion
	return nil
}

func decodeAnswer(stdout []byte, answer any) error {
	if len(bytes.TrimSpace(stdout)) == 0 {
		return errors.New("it printed nothing")
	}
	if json.Unmarshal(stdout, answer) != nil {
		return fmt.Errorf("expected one JSON object, got %q", text.Head(string(stdout), 120))
	}
	return nil
}

// missing names what the request needs and the adapter did not declare, or returns "".
func (a *adapter) missing(request Request) string {
	if !slices.Contains(a.greeting.Operations, string(request.Operation)) {
		return "the " + string(request.Operation) + " operation"
	}
	for _, name := range request.Options.Names() {
		// The harness itself sets the environment and picks the helm.
		if name != "env" && name != "helmMajor" && !slices.Contains(a.greeting.Options, name) {
			return "the " + name + " option"
		}
	}
	return ""
}

func (a *adapter) Run(ctx context.Context, request Request) (Response, error) {
	if what := a.missing(request); what != "" {
		return lacks(what), nil
	}
	result, err := a.ask(ctx, request)
	if err != nil {
		return Response{}, err
	}
	return interpret(result), nil
}

// interpret reads an adapter's answer. Breaking the protocol is a crash, so that it can never
// satisfy an expected error.
func interpret(result proc.Result) Response {
	if result.Overrun != "" || result.Code != 0 {
		return death(result)
	}
	var answer protocol.Response
	err := decodeAnswer(result.Stdout, &answer)
	switch {
	case err != nil:
	case !slices.Contains([]string{protocol.OK, protocol.Error, protocol.Unsupported}, answer.Status):
		err = fmt.Errorf("unknown status %q", answer.Status)
	case (answer.Status == protocol.OK) != (strings.TrimSpace(answer.Error) == ""):
		err = errors.New(`"error" must hold the cause unless the status is ok, and be empty if it is`)
	}
	if err != nil {
		return Response{Status: Crashed, Error: "broke the protocol: " + err.Error(), Warnings: string(result.Stderr)}
	}
	return Response{Status: Status(answer.Status), Output: answer.Output, Error: answer.Error, Warnings: answer.Warnings + string(result.Stderr)}
}
