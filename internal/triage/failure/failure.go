// Package failure reads how a build failed. It is the one parser of errors, crashes and hangs, and
// it decides when two failures are the same.
//
// A failure is stored, in goldens and in the cache, as a status and a message. This package writes
// the message of a crash (see stack.go), and reads every message back.
package failure

import (
	"regexp"
	"slices"
	"strings"
)

// Kind says how a build ended.
type Kind string

// The kinds.
const (
	None        Kind = ""            // it built
	Error       Kind = "error"       // an ordinary error
	Panic       Kind = "panic"       // a crash in a known function
	Exit        Kind = "exit"        // any other crash, such as log.Fatal or a signal
	Runaway     Kind = "runaway"     // a limit on time, memory or stack; which comes first depends on the machine
	Unsupported Kind = "unsupported" // the engine lacks the operation or an option
)

// The messages of a Runaway. Goldens store them.
const (
	OutOfTime     = "did not finish within the time limit"
	OutOfMemory   = "exceeded the memory limit"
	StackOverflow = "fatal error: stack overflow"
)

// The messages of an Exit that is no fault of the build's own.
const (
	TooMuchOutput = "exceeded the output limit"
	// Killed starts the message of a process that something else ended, such as the kernel when memory runs out.
	Killed = "ended with signal: killed"
)

// Died reports whether a build ended with neither output nor an ordinary error.
func (k Kind) Died() bool { return k == Panic || k == Exit || k == Runaway }

// Failure is how one build failed.
type Failure struct {
	Kind Kind
	// Cause says what went wrong, without the layers of context that led there. It has "…" in place
	// of paths, line numbers and long quotations.
	Cause string
	// Site is the function that crashed or did not end, as package.Function, if that is known.
	Site string
	// File is the innermost file or directory that kustomize says it was reading, if it names one.
	File string

	message string
}

// KindOf is the Kind that Parse gives, at little cost. status is an engines.Status.
func KindOf[Status ~string](status Status, message string) Kind {
	switch status {
	case "ok":
		return None
	case "error":
		return Error
	case "timeout":
		return Runaway
	case "unsupported":
		return Unsupported
	}
	// Any other status is a crash, so that a faulty engine cannot pass for one that built.
	message, site := cutSite(message)
	switch {
	case message == OutOfMemory || message == StackOverflow:
		return Runaway
	case site != "":
		return Panic
	}
	return Exit
}

// Parse reads the status and the error of an engine's response.
func Parse[Status ~string](status Status, message string) Failure {
	f := Failure{Kind: KindOf(status, message), message: message}
	if f.Kind == None {
		return Failure{}
	}
	if f.Kind.Died() {
		message, f.Site = cutSite(message)
	}
	message = unquoteComponents(message)
	f.Cause = causeOf(message)
	f.File = fileOf(message)
	return f
}

// Signature words the failure so that it is equal for all inputs that fail in one way.
func (f Failure) Signature() string {
	switch f.Kind {
	case Runaway:
		return strings.TrimSuffix("does not end in "+f.Site, " in ")
	case Panic: // one site has many messages
		return "panics in " + f.Site
	case Exit:
		opening, _, _ := strings.Cut(strings.TrimPrefix(f.shape(), fatalPrefix), ": ")
		return "exits: " + opening
	}
	return "fails: " + f.shape()
}

// Key is equal for one failure in a base and in the overlays above it. Unlike Signature it tells one
// unknown field from another, and does not depend on a site, which releases rename.
func (f Failure) Key() string {
	if f.Kind == Runaway {
		return string(Runaway)
	}
	return string(f.Kind) + " " + f.shape() + f.unknownField()
}

var unknownField = regexp.MustCompile(`unknown field "\w+"`)

func (f Failure) unknownField() string { return unknownField.FindString(f.Cause) }

// Same reports whether two engines failed on one input for one cause, though perhaps in other words:
// past the clauses that both start with, one has most of the other's words. In doubt they differ,
// which costs a needless finding where the opposite would hide a regression.
func Same(a, b Failure) bool {
	if a.Kind != b.Kind || a.unknownField() != b.unknownField() {
		return false
	}
	if a.Kind == Runaway || a.Kind == Unsupported {
		return true
	}
	x, y := strings.Split(a.shape(), ": "), strings.Split(b.shape(), ": ")
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	return len(x) == 0 || len(y) == 0 || mostlyShared(wordsOf(x), wordsOf(y))
}

var word = regexp.MustCompile(`[a-z]{3,}`)

func wordsOf(clauses []string) []string {
	words := word.FindAllString(strings.ToLower(strings.Join(clauses, " ")), -1)
	slices.Sort(words)
	return slices.Compact(words)
}

// mostlyShared reports whether the longer list holds seven in ten words of the shorter.
func mostlyShared(few, many []string) bool {
	if len(few) > len(many) {
		few, many = many, few
	}
	lacking := slices.DeleteFunc(slices.Clone(few), func(w string) bool { return slices.Contains(many, w) })
	return len(few) > 1 && 10*len(lacking) <= 3*len(few)
}
