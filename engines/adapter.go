package engines

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// adapter is a program that speaks the protocol. Each request gets a process of its own.
type adapter struct {
	info     Info
	command  proc.Command
	greeting protocol.Greeting
	// goVersion is set for an adapter that kustcheck built, whose runtime it may tune.
	goVersion string
	// explain, if set, has the last word on a process that died.
	explain func(context.Context, Request, Response) (Response, error)
}

func (a *adapter) Info() Info { return extended(a.info) }

// commandFor returns the command that answers one request and ends.
func (a *adapter) commandFor(request Request) proc.Command {
	command := a.command
	command.Stdin, _ = json.Marshal(protocolRequest(request)) // only strings, numbers and booleans
	command.Stdin = append(command.Stdin, '\n')
	return command
}

func protocolRequest(request Request) protocol.Request[cases.Options] {
	return protocol.Request[cases.Options]{
		Protocol: protocol.Version, Operation: string(request.Operation),
		Root: request.Root, Dir: request.Dir, Options: request.Options, Helm: request.Helm,
	}
}

// greet asks the adapter what it is and what it can do.
func (a *adapter) greet(ctx context.Context) error {
	result, err := askAboutItself(ctx, a.info.Name, a.commandFor(Request{Operation: protocol.Hello}))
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
		// The harness itself sets the environment, picks the helm and places the functions.
		needsNoSupport := slices.Contains([]string{"env", "helmMajor", "functions", "commands"}, name)
		if !needsNoSupport && !slices.Contains(a.greeting.Options, name) {
			return "the " + name + " option"
		}
	}
	return ""
}

// Run takes a breach of the protocol for a crash, so that it can never satisfy an expected error.
func (a *adapter) Run(ctx context.Context, request Request) (Response, error) {
	if what := a.missing(request); what != "" {
		return lacks(what), nil
	}
	command := a.commandFor(request)
	command.Dir = request.Root
	command.Env = childEnv(privateHome(request), request)
	if a.goVersion != "" {
		command.Env = append(command.Env, proc.GoTuning(a.goVersion, request.Limits.Memory)...)
	}
	result, err := runChild(ctx, a.info.Name, command, request.Limits)
	if err != nil {
		return Response{}, err
	}
	if result.Overrun != "" || result.Code != 0 {
		if a.explain != nil {
			return a.explain(ctx, request, death(result))
		}
		return death(result), nil
	}
	var answer protocol.Response
	err = decodeAnswer(result.Stdout, &answer)
	if err == nil {
		err = answer.Check()
	}
	if err != nil {
		return Response{Status: Crashed, Error: "broke the protocol: " + err.Error(), Warnings: string(result.Stderr)}, nil
	}
	answer.Warnings += string(result.Stderr)
	return responseOf(answer), nil
}

func responseOf(answer protocol.Response) Response {
	return Response{Status: Status(answer.Status), Output: answer.Output, Error: answer.Error, Warnings: answer.Warnings}
}
