// Package crash turns a build on which kustomize panics, exits, exhausts memory or never ends into an
// ordinary error that names a file and a field.
//
// The process that builds runs a Watch, which notices the Death and reports it on stderr. Its parent
// then builds again with less and less of the input (see Scene), to find the part that it takes.
package crash

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Kind says how a build died.
type Kind string

// The kinds, each worded as what kustomize does.
const (
	Panics    Kind = "panics"
	Exits     Kind = "exits"
	NeverEnds Kind = "never ends"
	Exhausts  Kind = "runs out of memory"
	// Running is no death yet: it tells a parent that may end the build where the build is.
	Running Kind = "is still running"
)

// Death is what a Watch knows of a build that gave neither output nor an error.
type Death struct {
	Kind Kind
	// Message may quote the input, Secrets included, unless it is from Go's runtime.
	Message     string
	FromRuntime bool
	// Trace is the goroutine's stack as Go prints it, from the call that died outwards.
	Trace string
	// Read lists the files that the build read, in order, each once.
	Read []string
	// Last is the file that it read last.
	Last string
	// Place is set if the files alone show the cause.
	Place *Place
}

// Place is a field of a file. Field and Line are empty for the file as a whole.
type Place struct {
	File  string
	Line  int
	Field string
}

// reportMark starts the line of stderr that holds a Death as JSON.
const reportMark = "\x00kustcheck-death "

func (d *Death) report() {
	line, _ := json.Marshal(d) // only strings and numbers
	fmt.Fprintf(realStderr, "%s%s\n", reportMark, line)
}

// realStderr stays the process's own while a worker collects a request's warnings from os.Stderr.
var realStderr = os.Stderr

// Exit reports the death to the parent and ends the process, as a Go program that panics does.
func (d *Death) Exit() {
	d.report()
	fmt.Fprintf(realStderr, "panic: %s\n\ngoroutine 1 [running]:\n%s", d.Message, d.Trace)
	os.Exit(2)
}

// Reported splits a child's stderr into the last Death that it reported, if any, and its warnings.
func Reported(stderr string) (last *Death, warnings string) {
	for {
		before, after, found := strings.Cut(stderr, reportMark)
		warnings += before
		if !found {
			return last, warnings
		}
		var line string
		line, stderr, _ = strings.Cut(after, "\n")
		var d Death
		if json.Unmarshal([]byte(line), &d) != nil {
			continue
		}
		last = &d
		if d.Kind != Running {
			return last, warnings
		}
	}
}

// frame is a call outside the standard library.
type frame struct{ function, line string }

var (
	frameLines = regexp.MustCompile(`(?m)^([^\s/]+\.[^\s/]+/\S+)\(.*\)\n\t.*:(\d+)`)
	elided     = regexp.MustCompile(`(?m)^\.\.\.(\d+) frames elided`)
)

// frames lists the calls of a trace, innermost first. Of a deep stack, Go prints only both ends.
func frames(trace string) []frame {
	var list []frame
	for _, match := range frameLines.FindAllStringSubmatch(trace, -1) {
		list = append(list, frame{function: strings.ReplaceAll(match[1], "%2e", "."), line: match[2]})
	}
	return list
}

// hiddenDepth counts the calls that Go left out of a trace.
func hiddenDepth(trace string) int {
	match := elided.FindStringSubmatch(trace)
	if match == nil {
		return 0
	}
	depth, _ := strconv.Atoi(match[1]) // digits
	return depth
}

func (f frame) name() string { return f.function[strings.LastIndex(f.function, "/")+1:] }

// calls counts the frames of a function, which is given as package.Function.
func calls(stack []frame, name string) (n int) {
	for _, f := range stack {
		if f.name() == name {
			n++
		}
	}
	return n
}

// site is the call to blame: the innermost one or, in an endless recursion, the one that repeats.
func (d *Death) site() frame {
	stack := frames(d.Trace)
	if len(stack) == 0 {
		return frame{}
	}
	if d.Kind != NeverEnds {
		return stack[0]
	}
	for _, rule := range endlessRules {
		if at := slices.IndexFunc(stack, func(f frame) bool { return f.name() == rule.function }); at >= 0 && rule.shows(d.Trace, stack) {
			return stack[at]
		}
	}
	// A sample may end anywhere in a cycle of calls, so a tie goes by name.
	return slices.MaxFunc(stack, func(a, b frame) int {
		return cmp.Or(calls(stack, a.name())-calls(stack, b.name()), strings.Compare(a.function, b.function))
	})
}

// isOurs reports whether the code that died is kustcheck's own.
func (d *Death) isOurs() bool {
	return strings.HasPrefix(d.site().function, "github.com/kustcheck/kustcheck/")
}

// signature is equal for builds that die in one way.
func (d *Death) signature() string {
	switch d.Kind {
	case Panics, Exits:
		stack := frames(d.Trace)
		return fmt.Sprint(d.Kind, stack[:min(len(stack), 3)])
	case NeverEnds:
		return fmt.Sprint(d.Kind, d.site().function)
	}
	return string(d.Kind)
}
