// Package protocol is the JSON-lines engine protocol of docs/protocol.md, and the loop in which every
// guest answers requests.
//
// This file is compiled into every guest, so it may import only the standard library.
package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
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
	// Worker is set only for kustcheck's own long-lived processes. They put their warnings into the
	// Response, and answer a panic as Unsupported, which spares a restart.
	Worker bool `json:"survive,omitempty"`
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

// Check says how the Response breaks the protocol, if it does.
func (r Response) Check() error {
	if r.Status != OK && r.Status != Error && r.Status != Unsupported {
		return fmt.Errorf("unknown status %q", r.Status)
	}
	if (r.Status == OK) != (strings.TrimSpace(r.Error) == "") {
		return errors.New(`"error" must hold the cause unless the status is ok, and be empty if it is`)
	}
	return nil
}

// Reply makes the Response for an operation's output and error.
func Reply(output []byte, err error) Response {
	if err != nil {
		return Response{Status: Error, Error: err.Error()}
	}
	return Response{Status: OK, Output: string(output)}
}

// Loop answers each line of JSON on stdin with one on stdout, and exits when stdin ends.
func Loop[Q, A any](answer func(Q) A) {
	requests := json.NewDecoder(os.Stdin)
	answers := json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // a library that prints must not corrupt the protocol
	for requests.More() {
		var request Q
		exitOn(requests.Decode(&request))
		exitOn(answers.Encode(answer(request)))
	}
	os.Exit(0)
}

func exitOn(err error) {
	if err != nil {
		log.Fatalf("adapter: %v", err)
	}
}

// Main is the Loop of an engine. handle runs in the request's root directory.
func Main[O any](greeting Greeting, handle func(Request[O]) Response) {
	greeting.Protocol = Version
	Loop(func(request Request[O]) any {
		if request.Operation == Hello {
			return greeting
		}
		exitOn(os.Chdir(request.Root))
		if request.Worker {
			return handleInWorker(request, handle)
		}
		return handle(request)
	})
}

// handleInWorker collects what is printed or logged during one request. On the real stderr, the
// parent could not tell where one request's warnings end and the next one's begin. The Go runtime
// still writes there, so the stack trace of a dying worker is not lost.
func handleInWorker[O any](request Request[O], handle func(Request[O]) Response) (response Response) {
	reader, writer, err := os.Pipe()
	exitOn(err)
	defer reader.Close()
	printed := make(chan []byte)
	go func() {
		data, _ := io.ReadAll(reader) // it ends when the writer is closed
		printed <- data
	}()
	stderr := os.Stderr
	printTo(writer)
	defer func() {
		if recover() != nil {
			response = Response{Status: Unsupported, Error: "panicked"}
		}
		printTo(stderr)
		exitOn(writer.Close())
		response.Warnings += string(<-printed)
	}()
	return handle(request)
}

func printTo(file *os.File) {
	os.Stdout, os.Stderr = file, file
	log.SetOutput(file)
}
