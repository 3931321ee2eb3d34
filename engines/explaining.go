package engines

import (
	"context"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines/internal/translate"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/reference/crash"
)

// explained turns the death of one of the reference engine's builds into an ordinary error. A crash of
// kustcheck's own stays a crash, and a build that is merely slow or large stays one that hit a limit.
func explained(ctx context.Context, request Request, died Response) (Response, error) {
	reported, warnings := crash.Reported(died.Warnings)
	ranAway := died.Error == OutOfMemory || died.Error == StackOverflow
	if request.Operation != cases.Build || reported == nil && !ranAway {
		return died, nil
	}
	scene := crash.Scene{
		Request: translate.Build(protocolRequest(request)),
		Dir:     request.Root, Env: childEnv(privateHome(request), request), Limits: proc.Limits(request.Limits),
	}
	message, err := scene.Explain(ctx, reported)
	if reported == nil {
		warnings = "" // the runtime's dump
	}
	if err == nil {
		return Response{Status: Failed, Error: message, Warnings: warnings}, nil
	}
	if reported != nil {
		died.Warnings = warnings + reported.Trace
	}
	return died, ctx.Err()
}
