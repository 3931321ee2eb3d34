// Command checkout is added to the main package of a kustomize source checkout, whose own main function
// becomes kustcheckMain. With one special argument it is a worker, which runs that function again and
// again. So a worker has the checkout's flags and printing too, and not only its library.
//
// This file may import only the standard library, and must compile as Go 1.16.
package main

import (
	"encoding/json"
	"io"
	"os"
)

// kustcheckRequest is a command line. One without arguments only asks whether the worker is ready.
type kustcheckRequest struct {
	Dir  string
	Args []string
}

// kustcheckAnswer is what a process would have done. Its Code is -1 if only a process can tell.
type kustcheckAnswer struct {
	Code           int
	Stdout, Stderr []byte
}

// kustcheckExit replaces os.Exit in the checkout's main.go.
var kustcheckExit = os.Exit

type kustcheckExitCode int

func main() {
	if len(os.Args) != 2 || os.Args[1] != "kustcheck-worker" {
		kustcheckMain()
		return
	}
	kustcheckExit = func(code int) { panic(kustcheckExitCode(code)) }
	requests := json.NewDecoder(os.Stdin)
	answers := json.NewEncoder(os.Stdout)
	for {
		var request kustcheckRequest
		if requests.Decode(&request) != nil || answers.Encode(kustcheckRun(request)) != nil {
			return
		}
	}
}

func kustcheckRun(request kustcheckRequest) (answer kustcheckAnswer) {
	if len(request.Args) == 0 || os.Chdir(request.Dir) != nil {
		return kustcheckAnswer{Code: -1}
	}
	os.Args = append(os.Args[:1], request.Args...)
	stdout := kustcheckCapture(os.Stdout)
	stderr := kustcheckCapture(os.Stderr)
	defer func() {
		switch ending := recover().(type) {
		case nil:
		case kustcheckExitCode:
			answer.Code = int(ending)
		default:
			answer.Code = -1
		}
		answer.Stdout = stdout()
		answer.Stderr = stderr()
	}()
	kustcheckMain()
	return answer
}

// kustcheckCapture collects what is written to a stream until finish is called. It changes the File in
// place, since packages such as log have kept the pointer.
func kustcheckCapture(stream *os.File) (finish func() []byte) {
	reader, writer, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	written := make(chan []byte)
	go func() {
		data, _ := io.ReadAll(reader) // it ends when the writer is closed
		reader.Close()
		written <- data
	}()
	original := *stream
	*stream = *writer
	return func() []byte {
		*stream = original
		writer.Close()
		return <-written
	}
}
