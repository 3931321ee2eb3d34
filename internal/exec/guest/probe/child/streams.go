package child

import (
	"io"
	"log"
	"os"
	"runtime"
	"strings"
)

// capture stands in for stdout or stderr. Kustomize writes to those as files, so it is one.
type capture struct{ *os.File }

func newCapture() capture {
	file, err := os.CreateTemp("", "stream")
	if err != nil {
		panic(err)
	}
	return capture{file}
}

// take returns what has been written since it was last called.
func (c capture) take() string {
	size, _ := c.Seek(0, io.SeekCurrent) // the file is the process's own, so nothing here fails
	if size == 0 {
		return ""
	}
	written := make([]byte, size)
	_, _ = c.ReadAt(written, 0)
	_, _ = c.Seek(0, io.SeekStart)
	return string(written)
}

// fatal is the message of a log.Fatal.
type fatal string

// fatalTrap passes log lines on, and turns log.Fatal into a panic before it can end the process.
type fatalTrap struct{ io.Writer }

func (t fatalTrap) Write(line []byte) (int, error) {
	callers := make([]uintptr, 8)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "log.Fatal") {
			panic(fatal(line))
		}
	}
	return t.Writer.Write(line)
}

// redirect sends all that kustomize prints or logs to the captures.
func redirect(stdout, stderr capture) {
	os.Stdout, os.Stderr = stdout.File, stderr.File
	log.SetFlags(0)
	log.SetOutput(fatalTrap{stderr})
}
