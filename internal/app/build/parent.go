package build

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/reference/crash"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// The limits lie far above the largest real kustomizations.
const (
	memoryLimit = 8 << 30
	outputLimit = 1 << 30
)

func (j Job) limits() proc.Limits {
	if j.Timeout == 0 {
		const year = 365 * 24 * time.Hour
		return proc.Limits{Time: year, Memory: math.MaxInt64, Output: math.MaxInt64}
	}
	return proc.Limits{Time: j.Timeout, Memory: memoryLimit, Output: outputLimit}
}

// stockError is an ordinary error of kustomize's.
type stockError struct{ error }

// runChild renders the job's Request in a child process. renames are pairs of an old and a new path,
// which are replaced in its error.
func (j Job) runChild(ctx context.Context, renames ...string) (Output, error) {
	var encoded bytes.Buffer
	command, err := child.Command()
	o := order{Request: j.Request, Shown: j.shown, Files: j.writesFiles(), AllowRemote: j.AllowRemote}
	if err := errors.Join(err, gob.NewEncoder(&encoded).Encode(o)); err != nil {
		return Output{}, err
	}
	command.Stdin = encoded.Bytes()
	command.Env = os.Environ()
	if !j.AllowRemote {
		command.Env = append(command.Env, proc.Offline()...)
	}
	result, err := proc.Run(ctx, command, j.limits())
	if err != nil {
		return Output{}, err
	}
	rename := strings.NewReplacer(renames...).Replace
	if result.Overrun != "" || result.Code != 0 {
		message, err := j.explain(ctx, crash.Scene{Request: j.Request, Shown: j.shown, Env: command.Env, Limits: j.limits()}, result)
		if err != nil {
			return Output{}, err
		}
		return Output{}, Failure{errors.New(rename(message))}
	}
	var a answer
	if err := gob.NewDecoder(bytes.NewReader(result.Stdout)).Decode(&a); err != nil {
		return Output{}, err
	}
	_, warnings := crash.Reported(string(result.Stderr))
	j.print(warnings)
	for _, name := range a.Read {
		a.Output.read = append(a.Output.read, rename(name))
	}
	if a.Error == "" {
		return a.Output, nil
	}
	if err := j.checkDir(); err != nil && len(a.Read) == 0 {
		return Output{}, err
	}
	err = stockError{errors.New(rename(crash.Masker(j.Request, a.Read, j.shown)(a.Error)))}
	if a.NotBuilt {
		return Output{}, err
	}
	return Output{}, Failure{err}
}

func (j Job) print(stderr string) {
	for line := range strings.Lines(text.Head(stderr, 20_000)) {
		j.console.Logf("%s", text.Line(line))
	}
}

// checkDir says plainly why kustomize found nothing to build.
func (j Job) checkDir() error {
	dir := j.Request.Dir
	_, err := os.Stat(dir)
	holds := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	switch {
	case err != nil && j.AllowRemote: // it may be a URL
		return nil
	case err != nil && strings.ContainsAny(dir, ":@?"):
		return fmt.Errorf("%w; a URL needs --allow-remote", text.FileError(dir, err))
	case err != nil:
		return text.FileError(dir, err)
	case !slices.ContainsFunc(kustomization.FileNames, holds):
		return text.FileError(dir, errors.New("not a directory with a kustomization.yaml"))
	}
	return nil
}

// explain words the end of a child that did not answer. The error is for one that the input did not cause.
func (j Job) explain(ctx context.Context, scene crash.Scene, result proc.Result) (string, error) {
	stderr := string(result.Stderr)
	last, warnings := crash.Reported(stderr)
	whereabouts := ""
	died := last
	if last != nil && last.Kind == crash.Running {
		whereabouts, died = "\n"+scene.Whereabouts(last), nil
	}
	const lifted = "; --timeout 0 lifts the limit"
	var message string
	switch {
	case result.Overrun == proc.CPU || result.Overrun == proc.Idle:
		j.print(warnings)
		return fmt.Sprintf("the build did not finish in %s; --timeout raises the limit%s", j.Timeout, whereabouts), nil
	case result.Overrun == proc.Output:
		return "the build exceeded the output limit" + lifted + whereabouts, nil
	case result.Overrun == proc.Memory:
		message = "the build exceeded the memory limit" + lifted
	case died != nil:
		j.print(warnings)
	case outOfMemory.MatchString(stderr) || strings.Contains(stderr, failure.StackOverflow):
		message = "the build ran out of memory"
	case result.Code < 0:
		return "the build was ended from outside: " + result.State + whereabouts, nil
	default:
		return "", fmt.Errorf("%w\n%s", crash.ErrOurs, text.Head(stderr, 4000))
	}
	explanation, err := scene.Explain(ctx, died)
	if died != nil && (j.StackTrace || errors.Is(err, crash.ErrOurs)) {
		j.print(died.Trace)
	}
	if errors.Is(err, crash.ErrUnexplained) {
		return message + whereabouts, nil
	}
	return explanation, err
}

// outOfMemory is how Go ends a process that the system refuses more memory.
var outOfMemory = regexp.MustCompile(`(?m)^fatal error: .*(out of memory|cannot allocate memory)`)
