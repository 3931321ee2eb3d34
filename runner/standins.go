package runner

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/git"
	"github.com/kustcheck/kustcheck/runner/internal/function"
	"github.com/kustcheck/kustcheck/runner/internal/loopback"
)

// The stand-ins are a server in place of the network, and a function in place of an input's plugins.

// gitProgram is the git that serves repositories, and that kustomize then runs too.
type gitProgram struct {
	once          sync.Once
	path, version string
}

var gitRelease = regexp.MustCompile(`\d+\.\d+`)

// missingForStandIns returns the reason to skip an input on this machine, or "".
func (r *Runner) missingForStandIns(ctx context.Context, o cases.Options) string {
	if len(o.Functions) > 0 && runtime.GOOS == "windows" {
		return "needs a shell, to start kustcheck's function"
	}
	if o.Served == nil {
		return ""
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return "needs a system on which Go programs trust SSL_CERT_FILE, such as Linux"
	}
	r.git.once.Do(func() {
		r.git.path, _ = exec.LookPath("git")
		r.git.version, _ = git.Version(ctx)
	})
	// An older git ignores the variables that redirect SSH and file URLs.
	if semver.Compare("v"+gitRelease.FindString(r.git.version), "v2.31") < 0 {
		return "needs git 2.31 or later on the PATH"
	}
	return ""
}

// withFunctions returns the files with kustcheck's function at each of the paths.
func withFunctions(files cases.Tree, paths []string) (cases.Tree, error) {
	if len(paths) == 0 {
		return files, nil
	}
	script, err := function.Script()
	files = maps.Clone(files)
	for _, name := range paths {
		files[name] = cases.File{Data: script, Executable: true}
	}
	return files, err
}

// ErrNotServed is in the error for an input whose served files do not make what it declares.
var ErrNotServed = errors.New("the case is at fault, not the engine")

// startStandIns returns the variables that lead an engine to the stand-ins of the input under root.
func startStandIns(ctx context.Context, root string, o cases.Options, served cases.Tree) (env []string, stop func(), err error) {
	stop = func() {}
	if len(o.Functions) > 0 {
		// This PATH keeps the real docker out of reach.
		bin := filepath.Dir(filepath.Join(root, cases.Docker))
		env = []string{"KUSTOMIZE_PLUGIN_HOME=" + filepath.Join(root, cases.PluginHome), "PATH=" + bin}
	}
	if o.Served == nil {
		return env, stop, nil
	}
	dir := filepath.Join(filepath.Dir(root), "stand-ins")
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, nil, err
	}
	server, err := loopback.Start(ctx, dir, *o.Served, served)
	if err != nil {
		return nil, nil, fmt.Errorf("%w (%w)", err, ErrNotServed)
	}
	return server.Env, func() { _ = server.Close() }, nil // its clients have ended
}
