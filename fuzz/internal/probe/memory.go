package probe

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/guest/probe/child"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/guest/trace"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/runner"
)

// limitsFor gives a build about thirty times what a usual one of its size takes, after the 100 ms before it is first
// looked at.
func limitsFor(in cases.Input) proc.Limits {
	const perByte = 40 * time.Microsecond
	return proc.Limits{Time: 60*time.Millisecond + time.Duration(in.Files.Size())*perByte, Memory: 1 << 30, Output: 16 << 20}
}

// sharedSchema finds the openapi field, which changes a schema that all builds of a process share.
var sharedSchema = regexp.MustCompile(`(?i)openapi["']?\s*:`)

// FitsMemory reports whether Build does with an input what the real binary does.
func FitsMemory(in cases.Input) bool {
	o := in.Options
	if in.Operation == cases.Commands || o.Helm || o.Plugins || o.NeedsStandIns() || len(o.Env) > 0 {
		return false
	}
	for _, f := range in.Files {
		if f.Symlink != "" || f.Directory || strings.Contains(strings.ToLower(string(f.Data)), "openapi") && sharedSchema.Match(f.Data) {
			return false
		}
	}
	return true
}

// Ask says what a build in memory is to do and to record.
type Ask struct {
	trace.Settings
	// Features asks for those that one of the probe's processes had not seen.
	Features bool
}

// Build builds an input in memory. The error of a build that ran away ends with where it did so, and the warnings
// of a crash are its stack.
func (p *Probe) Build(ctx context.Context, in cases.Input, ask Ask) (Run, error) {
	request := child.Request{Files: map[string][]byte{}, Dir: in.Dir, Trace: ask.Settings, Features: ask.Features, Options: stock.Options{
		LoadRestrictor: in.Options.LoadRestrictor, Reorder: in.Options.Reorder, ManagedByLabel: in.Options.ManagedByLabel,
	}}
	for name, f := range in.Files {
		request.Files[name] = f.Data
	}
	var answer child.Response
	result, err := p.servers.Ask(ctx, request, &answer, limitsFor(in))
	if err != nil || result.Exited {
		return Run{Response: death(result)}, err
	}
	response := engines.Response{Status: engines.OK, Output: answer.Output, Warnings: answer.Warnings}
	if answer.Error != "" {
		response.Status = engines.Failed
		response.Error = strings.ReplaceAll(answer.Error, child.Root, runner.RootMark)
	}
	response = runner.Normalize(response)
	if answer.Crashed {
		response.Status, response.Warnings = engines.Crashed, answer.Stack
	}
	if answer.Crashed && !answer.Fatal { // the real binary names no site for log.Fatal
		response.Error = failure.WithSite(response.Error, answer.Stack)
	}
	return Run{Response: response, Record: answer.Record}, nil
}

func death(result proc.Result) engines.Response {
	stderr := string(result.Stderr)
	if _, overflow, ok := strings.Cut(stderr, engines.StackOverflow); ok {
		_, stack, _ := strings.Cut(overflow, "\ngoroutine ")
		stack, _, _ = strings.Cut(stack, "\n\n")
		return engines.Response{Status: engines.TimedOut, Error: failure.WithEndlessSite(engines.StackOverflow, []string{stack})}
	}
	if result.Overrun == "" {
		return engines.Response{Status: engines.Crashed, Error: "ended with " + result.State, Transient: true}
	}
	// The first samples may be from before the loop began, and the last may be cut off.
	samples := strings.Split(stderr, child.Sample)
	samples = samples[len(samples)/4 : len(samples)-1]
	return engines.Response{Status: engines.TimedOut, Error: failure.WithEndlessSite(engines.OutOfTime, samples)}
}
