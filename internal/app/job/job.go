// Package job holds what the work of every command shares: the console that it talks on, the harness
// that runs its builds, and the form of its result.
package job

import (
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/reports"
)

// Result is what a job hands back for the command line to write.
type Result struct {
	// Report is rendered in the formats that were asked for. A job with one format sets Data instead.
	Report reports.Report
	Data   []byte
	// Notes go to stderr after the output, where they are not scrolled away.
	Notes []string
	// Failed is the verdict: there is a difference, a failure or a finding.
	Failed bool
	// Reason says why the job Failed, if no report does. Without Failed, it says why the job ended early.
	Reason error
}

// Ignore names the ignore rules of a job that compares manifests: JSONPaths, and files of rules.
type Ignore struct{ Paths, Files []string }

// Load reads the rules.
func (i Ignore) Load() (*ignore.Set, error) { return ignore.Load(i.Paths, i.Files) }

// IsStdout reports whether the value of --output stands for stdout.
func IsStdout(file string) bool { return file == "" || file == "-" }

// Command is a shell command in the making, for a report to suggest.
type Command []string

// AddIf adds words if applies is true.
func (c *Command) AddIf(applies bool, words ...string) {
	if applies {
		*c = append(*c, words...)
	}
}

// AddFlag adds a flag once for each value that is not empty.
func (c *Command) AddFlag(flag string, values ...string) {
	for _, value := range values {
		c.AddIf(value != "", flag, value)
	}
}

func (c Command) String() string {
	words := make([]string, len(c))
	for i, word := range c {
		words[i] = text.ShellWord(word)
	}
	return strings.Join(words, " ")
}
