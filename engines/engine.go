// Package engines defines what runs a case, and opens the engines that kustcheck knows: the linked
// kustomize library, the reference implementation, real releases, local builds, and any program
// that speaks the protocol of docs/protocol.md.
package engines

import (
	"context"
	"io"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// Engine is an implementation under test. Run is called concurrently.
type Engine interface {
	Info() Info
	// Run performs one operation. Whatever the implementation does, failing included, is a Response.
	// An error means that it could not be asked, and ends the whole run.
	Run(ctx context.Context, request Request) (Response, error)
}

// Info identifies an engine. Only Name is required.
type Info struct {
	Name string `json:"name"`
	// KustomizeVersion is the kustomize release that the engine is or embeds. If empty, the engine
	// is taken to predate no feature.
	KustomizeVersion string `json:"kustomizeVersion,omitempty"`
	// Build is what the executable says of itself: its main module and Go version.
	Build  string `json:"build,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
	// Source is where an installed release came from: go, conda or release.
	Source string `json:"source,omitempty"`
	// Local marks an engine that the user supplied, so that its name alone does not say what it is.
	Local bool `json:"local,omitempty"`
	// Unrestricted marks a release of Flux, whose load restrictor is off unless a request asks for it.
	Unrestricted bool `json:"-"`
	// Hermetic promises that SHA256 covers all of the engine's behaviour, so results can be cached.
	Hermetic bool `json:"-"`
	// Extended promises that Run knows the commands operation, and runs the implementation with a Request's Env.
	// Any other engine is never sent an input with an OptionalPart: it could go to the real network.
	Extended bool `json:"-"`
}

// Request is one operation on files that lie in a private directory.
type Request struct {
	Operation cases.Operation
	// Root is the absolute path of the files. Its parent is private too, and free to use.
	Root string
	// Dir is the directory to work on, relative to Root.
	Dir     string
	Options cases.Options
	// Helm is the helm executable to use if Options.Helm is set.
	Helm string
	// Env holds variables, as NAME=value, that lead to what the served and functions options ask for.
	Env []string
	// AllowRemote lets the engine use the network, with the user's credentials.
	AllowRemote bool
	// Isolated asks for a process of its own, even from an engine that keeps workers.
	Isolated bool
	Limits   Limits
}

// Limits bound one Request.
type Limits struct {
	Time   time.Duration
	Memory int64
	Output int64
}

// Status is how an operation ended.
type Status string

// The statuses.
const (
	OK          Status = "ok"
	Failed      Status = "error" // an ordinary error
	Crashed     Status = "crash"
	TimedOut    Status = "timeout"
	Unsupported Status = "unsupported" // the engine lacks the operation or an option
)

// Response is what an engine did.
type Response struct {
	Status Status `json:"status"`
	// Output is the rendered YAML of a build. For a diff it is one document, {desired: [...],
	// live: [...]}, with the ignored fields removed. Set and commands change the files instead.
	Output string `json:"output,omitempty"`
	// Error is the cause, for every status but OK.
	Error string `json:"error,omitempty"`
	// Warnings is the rest of stderr. After a crash it holds the stack trace.
	Warnings string `json:"warnings,omitempty"`
	// Transient marks an ending that may be the machine's fault, such as a kill from outside. It is
	// confirmed by a second try and never cached.
	Transient bool `json:"-"`
}

// The errors of an engine that ran away. Which of them ends a runaway build depends on the machine.
const (
	OutOfTime     = failure.OutOfTime
	OutOfMemory   = failure.OutOfMemory
	StackOverflow = failure.StackOverflow
)

// Close frees the processes and files of engines that have any.
func Close(engines ...Engine) {
	for _, engine := range engines {
		if closer, ok := engine.(io.Closer); ok {
			_ = closer.Close() // only temporary files are at stake
		}
	}
}
