// Package build is the work of `kustcheck build`: it renders a directory with the reference
// implementation, in a child process under limits.
package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	reference "github.com/kustcheck/kustcheck/internal/reference/build"
)

// Job is one rendering, as the command's flags describe it.
type Job struct {
	// Request's KustomizationMerge and KustomizationPatch are each given inline or as a file's name.
	Request reference.Request
	// Patches are given likewise. Targets is empty, or has one entry for each of them.
	Patches, Targets []string
	// LovelyEnv takes the edits of the kustomization that Request lacks from lovely's variables.
	LovelyEnv   bool
	AllowRemote bool
	Timeout     time.Duration
	// Output is the value of --output. If it is a directory, the job writes a file there for each resource.
	Output string

	// log receives kustomize's warnings.
	log io.Writer
}

// Output is the rendered resources.
type Output struct {
	Stream []byte
	// Files holds each resource under the name that kustomize gives it in an output directory.
	Files map[string][]byte
}

// Failure is a build that failed, crashed or ran away. Any other error is bad input, or a
// build that could not be started.
type Failure struct{ error }

// Run renders the directory, which it never modifies. The job fails if the build does.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	j.log = console.Stderr
	built, err := j.build(ctx)
	if errors.As(err, new(Failure)) {
		return job.Result{Failed: true, Reason: err}, nil
	}
	if err != nil {
		return job.Result{}, err
	}
	if info, err := os.Stat(j.Output); err == nil && info.IsDir() {
		return job.Result{}, built.WriteFiles(j.Output)
	}
	return job.Result{Data: append([]byte{}, built.Stream...)}, nil
}

func (j Job) build(ctx context.Context) (Output, error) {
	if err := j.readEdits(); err != nil {
		return Output{}, err
	}
	j.chooseHelm()
	dir := j.Request.Dir
	if _, err := os.Stat(dir); err != nil && j.AllowRemote { // it may be a URL
		return j.runChild(ctx)
	}
	files, dirInFiles, reach, err := kustomization.Load(dir)
	switch {
	case err != nil:
		return Output{}, err
	case len(reach.Remotes) > 0 && !j.AllowRemote:
		return Output{}, fmt.Errorf("%s needs the network for %s; --allow-remote fetches it", dir, reach.Remotes[0])
	case len(reach.Remotes) == 0 || !reach.Helm:
		return j.runChild(ctx)
	}
	// Kustomize pulls a chart into the directory that it builds, so it gets a copy.
	copied, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		return Output{}, err
	}
	defer os.RemoveAll(copied)
	if err := files.Write(copied); err != nil {
		return Output{}, err
	}
	j.Request.Dir = filepath.Join(copied, dirInFiles)
	return j.runChild(ctx, copied, tree.HostPath(reach.Root(reach.Dir)))
}

// chooseHelm uses the installed helm if none is named and the PATH has none.
func (j *Job) chooseHelm() {
	o := &j.Request.Options
	if _, err := exec.LookPath(install.Helm); err != nil && o.Helm && o.HelmCommand == "" {
		if installed, ok := install.Cached(install.PinnedHelms()[0]); ok {
			o.HelmCommand = installed.Path
		}
	}
}

// WriteFiles writes a file for each resource into dir, as kustomize's --output does.
func (o Output) WriteFiles(dir string) error {
	files := map[string][]byte{}
	for name, content := range o.Files {
		if name != filepath.Base(name) {
			return fmt.Errorf("--output: %q is not a file name", name)
		}
		files[filepath.Join(dir, name)] = content
	}
	return atomicfile.WriteAll(files)
}
