// Package protocol is the JSON-lines engine protocol of docs/protocol.md.
//
// This file is also compiled into the adapters that are built on demand, so it may import only the
// standard library.
package protocol

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
)

// Version is the protocol's version.
const Version = 1

// Hello is the operation that asks an adapter to describe itself.
const Hello = "hello"

// The statuses of a Response.
const (
	OK          = "ok"
	Error       = "error"
	Unsupported = "unsupported"
)

// Request is one line to an adapter. O holds the options that the reader knows.
type Request[O any] struct {
	Protocol  int    `json:"protocol"`
	Operation string `json:"operation"`
	Root      string `json:"root,omitempty"`
	Dir       string `json:"dir,omitempty"`
	Options   O      `json:"options"`
	Helm      string `json:"helm,omitempty"`
	// Survive is sent only to kustcheck's own workers: a panic is answered as Unsupported, which
	// spares a restart.
	Survive bool `json:"survive,omitempty"`
}

// Greeting answers Hello.
type Greeting struct {
	Protocol         int      `json:"protocol"`
	Name             string   `json:"name"`
	Version          string   `json:"version,omitempty"`
	KustomizeVersion string   `json:"kustomizeVersion,omitempty"`
	Operations       []string `json:"operations"`
	// Options names the options that the adapter honours. It is asked nothing that needs another.
	Options []string `json:"options,omitempty"`
}

// Response answers any other request.
type Response struct {
	Status   string `json:"status"`
	Output   string `json:"output,omitempty"`
	Error    string `json:"error,omitempty"`
	Warnings string `json:"warnings,omitempty"`
}

// Reply makes the Response for an operation's output and error.
func Reply(output []byte, err error) Response {
	if err != nil {
		return Response{Status: Error, Error: err.Error()}
	}
	return Response{Status: OK, Output: string(output)}
}

// Serve answers requests from stdin until it ends. handle runs in the request's root directory.
func Serve[O any](greeting Greeting, handle func(Request[O]) Response) error {
	greeting.Protocol = Version
	requests, responses := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // a library that prints must not corrupt the protocol
	for {
		var request Request[O]
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var answer any = greeting
		if request.Operation != Hello {
			if err := os.Chdir(request.Root); err != nil {
				return err
			}
			answer = respond(request, handle)
		}
		if err := responses.Encode(answer); err != nil {
			return err
		}
	}
}

func respond[O any](request Request[O], handle func(Request[O]) Response) (response Response) {
	if request.Survive {
		defer func() {
			if recover() != nil {
				response = Response{Status: Unsupported, Error: "panicked"}
			}
		}()
	}
	return handle(request)
}

// Main is Serve as a program's whole life.
func Main[O any](greeting Greeting, handle func(Request[O]) Response) {
	if err := Serve(greeting, handle); err != nil {
		log.Fatalf("%s adapter: %v", greeting.Name, err)
	}
	os.Exit(0)
}
