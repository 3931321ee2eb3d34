package build

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
	reference "github.com/kustcheck/kustcheck/internal/reference/build"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// child renders one request. The request and the answer travel as gob, which unlike JSON keeps file
// names and patches that are not UTF-8.
const child proc.Role = "build"

func init() { child.Serve(serve) }

// answer is what the child writes.
type answer struct {
	Output Output
	Error  string
	// NotBuilt says that Error is no Failure: kustomize was given nothing that it could build.
	NotBuilt bool
}

func serve() {
	var request reference.Request
	if err := gob.NewDecoder(os.Stdin).Decode(&request); err != nil {
		log.Fatal(err)
	}
	answers := gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // a library that prints must not corrupt the answer
	output, err := render(request)
	a := answer{Output: output}
	if err != nil {
		a.Error = err.Error()
		a.NotBuilt = errors.As(err, new(reference.InputError)) || errors.Is(err, reference.ErrNoExtension) || failure.IsUnparsable(a.Error)
	}
	if err := answers.Encode(a); err != nil {
		log.Fatal(err)
	}
}

func render(request reference.Request) (Output, error) {
	resources, err := request.Run()
	if err != nil {
		return Output{}, err
	}
	output := Output{Files: map[string][]byte{}}
	severalNamespaces := len(resources.GroupedByCurrentNamespace()) > 1
	for i, resource := range resources.Resources() {
		content, err := resource.AsYAML()
		if err != nil {
			_, err = resources.AsYaml() // for its wording of the error
			return Output{}, err
		}
		name := resource.GetGvk().StringWoEmptyField() + "_" + resource.GetName() + ".yaml"
		if id := resource.CurId(); severalNamespaces && !id.IsClusterScoped() {
			name = id.EffectiveNamespace() + "_" + name
		}
		if i > 0 {
			output.Stream = append(output.Stream, "---\n"...)
		}
		output.Stream = append(output.Stream, content...)
		output.Files[strings.ToLower(name)] = content
	}
	return output, nil
}

// The limits lie far above the largest real kustomizations.
const (
	memoryLimit = 8 << 30
	outputLimit = 1 << 30
)

// runChild renders the job's Request in a child process. renames are pairs of an old and a new path,
// which are replaced in its error.
func (j Job) runChild(ctx context.Context, renames ...string) (Output, error) {
	var request bytes.Buffer
	command, err := child.Command()
	if err := errors.Join(err, gob.NewEncoder(&request).Encode(j.Request)); err != nil {
		return Output{}, err
	}
	command.Stdin = request.Bytes()
	command.Env = os.Environ()
	if !j.AllowRemote {
		command.Env = append(command.Env, proc.Offline()...)
	}
	result, err := proc.Run(ctx, command, proc.Limits{Time: j.Timeout, Memory: memoryLimit, Output: outputLimit})
	if err != nil {
		return Output{}, err
	}
	for line := range strings.Lines(text.Head(string(result.Stderr), 20_000)) {
		fmt.Fprintln(j.log, text.Line(line))
	}
	var a answer
	switch {
	case result.Overrun == proc.CPU || result.Overrun == proc.Idle:
		a.Error = fmt.Sprintf("the build did not finish in %s; --timeout raises the limit", j.Timeout)
	case result.Overrun != "":
		a.Error = fmt.Sprintf("the build exceeded the %s limit", result.Overrun)
	case result.Code != 0:
		a.Error = "kustomize crashed: " + result.State
	default:
		err = gob.NewDecoder(bytes.NewReader(result.Stdout)).Decode(&a)
	}
	if a.Error == "" {
		return a.Output, err
	}
	err = errors.New(strings.NewReplacer(renames...).Replace(a.Error))
	if a.NotBuilt {
		return Output{}, err
	}
	return Output{}, Failure{err}
}
