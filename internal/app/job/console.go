package job

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/runner"
)

// Console is where a job reads piped input and says what it is doing. Results do not go here.
type Console struct {
	Stdin  io.Reader
	Stderr io.Writer
	// Secrets learns from all that the job reads and builds. Whatever is printed passes it.
	Secrets secrets.Masker

	// shown is when the status was last shown, and drawn says that it is still on the screen.
	shown time.Time
	drawn bool
}

// IsTerminal reports whether a stream is a terminal that understands escape codes.
func IsTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Logf writes one line.
func (c *Console) Logf(format string, args ...any) {
	fmt.Fprintln(c.Stderr, text.Line(c.Secrets.Hide(fmt.Sprintf(format, args...))))
}

// Read returns the bytes of a file or, for "-", of stdin, and what errors should call it.
func (c *Console) Read(file string) (name string, data []byte, err error) {
	if file == "-" {
		name = "stdin"
		data, err = text.ReadAll(name, c.Stdin)
	} else {
		name = file
		data, err = text.ReadFile(file)
	}
	c.Secrets.LearnFile(name, data)
	return name, data, err
}

// learnBuild is a runner's Observe.
func (c *Console) learnBuild(input cases.Input, outcome runner.Outcome) {
	if outcome.Skipped == "" {
		c.Secrets.LearnBuild(input.Files, outcome.Output)
	}
}

// Status shows progress: redrawn in place on a terminal, and as an occasional line in a log, so that a
// long CI job does not look stuck. Call it from one goroutine at a time.
func (c *Console) Status(status string) { c.show(c.Secrets.Hide(status)) }

func (c *Console) show(status string) {
	const redraw, logLine = 80 * time.Millisecond, 30 * time.Second
	if c.shown.IsZero() {
		c.shown = time.Now()
	}
	waited := time.Since(c.shown)
	switch {
	case waited >= redraw && IsTerminal(c.Stderr):
		fmt.Fprint(c.Stderr, "\r"+status+"\x1b[K")
		c.shown, c.drawn = time.Now(), true
	case waited >= logLine:
		fmt.Fprintln(c.Stderr, text.Line(status))
		c.shown = time.Now()
	}
}

// ClearStatus takes the status off the screen.
func (c *Console) ClearStatus() {
	if c.drawn {
		fmt.Fprint(c.Stderr, "\r\x1b[K")
		c.drawn = false
	}
}

// progress is a runner's Progress.
func (c *Console) progress(done, total int) {
	const width = 30
	status := fmt.Sprintf("%d/%d", done, total)
	if filled := width * done / total; IsTerminal(c.Stderr) {
		status = strings.Repeat("█", filled) + strings.Repeat("░", width-filled) + " " + status
	}
	c.show(status)
	if done == total {
		c.ClearStatus()
	}
}
