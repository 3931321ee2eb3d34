package cli

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/kustomize/api/resmap"

	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/reference/build"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// buildChild is the hidden command that does build's work, in a process that can be limited.
const buildChild = "__build"

// builtOutput is the child's answer.
type builtOutput struct {
	Stream []byte
	// Files holds each resource under the name that kustomize gives it in an output directory.
	Files    map[string][]byte
	Error    string
	BadInput bool
}

func newBuildChildCommand() *cobra.Command {
	return &cobra.Command{Use: buildChild, Hidden: true, RunE: func(*cobra.Command, []string) error {
		var request build.Request
		if err := gob.NewDecoder(os.Stdin).Decode(&request); err != nil {
			return err
		}
		answer := gob.NewEncoder(os.Stdout)
		os.Stdout = os.Stderr // a library that prints must not corrupt the answer
		var r builtOutput
		resources, err := request.Run()
		if err == nil {
			r, err = render(resources)
		}
		if err != nil {
			r = builtOutput{Error: err.Error(), BadInput: errors.As(err, new(build.InputError)) || failure.IsUnparsable(err.Error())}
		}
		return answer.Encode(r)
	}}
}

func render(resources resmap.ResMap) (builtOutput, error) {
	r := builtOutput{Files: map[string][]byte{}}
	severalNamespaces := len(resources.GroupedByCurrentNamespace()) > 1
	for i, resource := range resources.Resources() {
		content, err := resource.AsYAML()
		if err != nil {
			_, err = resources.AsYaml() // for its wording of the error
			return r, err
		}
		name := resource.GetGvk().StringWoEmptyField() + "_" + resource.GetName() + ".yaml"
		if id := resource.CurId(); severalNamespaces && !id.IsClusterScoped() {
			name = id.EffectiveNamespace() + "_" + name
		}
		if i > 0 {
			r.Stream = append(r.Stream, "---\n"...)
		}
		r.Stream, r.Files[strings.ToLower(name)] = append(r.Stream, content...), content
	}
	return r, nil
}

// The limits of build lie far above the largest real kustomizations.
const (
	buildMemory = 8 << 30
	buildOutput = 1 << 30
)

func buildInChild(ctx context.Context, request build.Request, allowRemote bool, timeout time.Duration) (builtOutput, error) {
	env := os.Environ()
	if !allowRemote {
		env = append(env, proc.Offline()...)
	}
	if _, err := exec.LookPath(install.Helm); err != nil && request.Options.Helm && request.Options.HelmCommand == "" {
		if installed, ok := install.Cached(install.PinnedHelms()[0]); ok {
			request.Options.HelmCommand = installed.Path
		}
	}
	var copied, original string
	if _, err := os.Stat(request.Dir); err == nil || !allowRemote { // otherwise it may be a URL
		files, dir, reach, err := kustomization.Load(request.Dir)
		if err != nil {
			return builtOutput{}, err
		}
		if len(reach.Remotes) > 0 && !allowRemote {
			return builtOutput{}, fmt.Errorf("%s needs the network for %s; --allow-remote fetches it", request.Dir, reach.Remotes[0])
		}
		// Kustomize pulls a chart into the directory that it builds, so it gets a copy.
		if reach.Helm && len(reach.Remotes) > 0 {
			if copied, err = os.MkdirTemp("", "kustcheck-"); err != nil {
				return builtOutput{}, err
			}
			defer os.RemoveAll(copied)
			if err := files.Write(copied); err != nil {
				return builtOutput{}, err
			}
			request.Dir, original = filepath.Join(copied, dir), tree.HostPath(reach.Root(reach.Dir))
		}
	}
	r, err := askBuildChild(ctx, request, env, timeout)
	if copied != "" {
		r.Error = strings.ReplaceAll(r.Error, copied, original)
	}
	switch {
	case err != nil || r.Error == "":
		return r, err
	case r.BadInput:
		return r, errors.New(r.Error)
	}
	return r, resultError{errors.New(r.Error)}
}

func askBuildChild(ctx context.Context, request build.Request, env []string, timeout time.Duration) (r builtOutput, err error) {
	var encoded bytes.Buffer
	self, err := os.Executable()
	if err = errors.Join(err, gob.NewEncoder(&encoded).Encode(request)); err != nil {
		return r, err
	}
	child, err := proc.Start(proc.Command{Path: self, Args: []string{buildChild}, Env: env}, proc.Limits{Time: timeout, Memory: buildMemory, Output: buildOutput})
	if err != nil {
		return r, err
	}
	defer child.Close()
	result, err := child.Finish(ctx, encoded.Bytes())
	if err != nil {
		return r, err
	}
	for line := range strings.Lines(text.Head(string(result.Stderr), 20_000)) {
		logf("%s", line)
	}
	switch {
	case result.Overrun == proc.CPU || result.Overrun == proc.Idle:
		r.Error = fmt.Sprintf("the build did not finish in %s; --timeout raises the limit", timeout)
	case result.Overrun != "":
		r.Error = fmt.Sprintf("the build exceeded the %s limit", result.Overrun)
	case result.Code != 0:
		r.Error = "kustomize crashed: " + result.State
	default:
		err = gob.NewDecoder(bytes.NewReader(result.Stdout)).Decode(&r)
	}
	return r, err
}
