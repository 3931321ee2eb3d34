package install

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

const (
	// Module is this project's module path, which every GoProgram has too.
	Module = "github.com/kustcheck/kustcheck"
	// KustomizeModule is the module of kustomize's command, without its major version.
	KustomizeModule = "sigs.k8s.io/kustomize/kustomize"
)

// runTool runs one of the user's own tools, with the user's environment and extra on top.
func runTool(ctx context.Context, dir string, extra []string, name string, args ...string) (stdout []byte, err error) {
	return proc.RunTool(ctx, proc.Command{Path: name, Args: args, Dir: dir, Env: append(os.Environ(), extra...)})
}

// goEnv builds for this machine whatever the user's shell is set up for.
var goEnv = []string{"CGO_ENABLED=0", "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GO111MODULE=on", "GOFLAGS=-buildvcs=false"}

func runGo(ctx context.Context, dir string, extra []string, args ...string) error {
	_, err := runTool(ctx, dir, append(extra, goEnv...), "go", args...)
	if err != nil && strings.Contains(err.Error(), "GOTOOLCHAIN=local") {
		err = fmt.Errorf("%w\nset GOTOOLCHAIN to that Go version, or to auto, for this command", err)
	}
	return err
}

// Go runs the user's go command in dir and returns its output.
func Go(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return runTool(ctx, dir, goEnv, "go", args...)
}

// fromGo builds kustomize from its module, which the go command checks against the checksum database.
func (in Installer) fromGo(ctx context.Context, r Release, dest, scratch string) error {
	module, main := KustomizeModule+"/"+semver.Major(r.Version), "."
	switch {
	case r.Tool != Kustomize:
		return errors.New("does not offer this tool")
	case r.before(firstModule):
		return errors.New("offers no release before " + firstModule)
	case r.before(firstPrefixedTag):
		module, main = "sigs.k8s.io/kustomize/v3", "./cmd/kustomize"
	}
	in.logf("%s: building from its Go module, which takes about a minute", r)
	env := []string{"GOBIN=" + filepath.Dir(dest), "GOWORK=off"}
	install := []string{"install", "-trimpath", "-ldflags=-s -w " + VersionFlag(r.Version)}
	if !r.before(firstInstallable) {
		return runGo(ctx, scratch, env, append(install, module+"@"+r.Version)...)
	}
	source := filepath.Join(scratch, "source")
	if err := copyModule(ctx, module+"@"+r.Version, scratch, source); err != nil {
		return err
	}
	return runGo(ctx, source, env, append(install, "-mod=mod", main)...)
}

const (
	// firstModule is the oldest kustomize whose go.mod has its major version.
	firstModule = "v3.0.0"
	// firstInstallable is the oldest from which on `go install MODULE@VERSION` works. It refuses a go.mod with
	// exclude lines, so an earlier release is built as the main module, where they apply as they did upstream.
	firstInstallable = "v4.5.2"
)

// copyModule writes the sources of MODULE@VERSION, or of a MODULE that the one in scratch requires, to the new directory dest.
func copyModule(ctx context.Context, module, scratch, dest string) error {
	env := append([]string{"GOWORK=off"}, goEnv...)
	if err := runGo(ctx, scratch, env, "mod", "download", module); err != nil {
		return err
	}
	dir, err := runTool(ctx, scratch, env, "go", "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return err
	}
	return os.CopyFS(dest, os.DirFS(strings.TrimSpace(string(dir))))
}

// GoProgram is a main package that is built against other people's modules, outside go.mod.
type GoProgram struct {
	// Name is the program's name in the cache and in messages.
	Name string
	// Files are the sources of a module with this project's path, so that they can import copies of
	// its packages. The main package is at the root.
	Files tree.Tree
	// Requires is the MODULE@VERSION that it is built against.
	Requires   string
	BuildFlags []string
	// Main is a main package of the required module, to build in place of the one in Files.
	Main string
	// Patch may be nil. The cache knows nothing of it, so Files have to change whenever it does.
	Patch *Patch
}

// Build returns the program, building it unless the cache has it from the same sources.
func (in Installer) Build(ctx context.Context, p GoProgram) (Program, error) {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %q %q", p.Files.Digest(), p.Requires, p.BuildFlags))
	s, err := newSlot(fmt.Sprintf("%s+%x", p.Name, sum[:6]), builtProgram)
	if err != nil {
		return Program{}, err
	}
	return in.ensure(ctx, s, func(dest, scratch string) (string, error) {
		in.logf("%s: building against %s; the first build can take minutes", p.Name, p.Requires)
		if err := p.Compile(ctx, scratch, dest); err != nil {
			return "", fmt.Errorf("cannot build %s: %w", p.Name, err)
		}
		return "go", nil
	})
}

// Compile makes the empty directory dir the program's module, and builds it as the file dest.
func (p GoProgram) Compile(ctx context.Context, dir, dest string) error {
	if err := p.Files.Write(dir); err != nil {
		return err
	}
	env := []string{"GOWORK=off"}
	for _, args := range [][]string{{"mod", "init", Module}, {"get", p.Requires}} {
		if err := runGo(ctx, dir, env, args...); err != nil {
			return err
		}
	}
	main := cmp.Or(p.Main, ".")
	if p.Patch != nil {
		if err := p.Patch.apply(ctx, dir, main); err != nil {
			return err
		}
	}
	return runGo(ctx, dir, env, slices.Concat([]string{"build", "-mod=mod", "-trimpath", "-o", dest}, p.BuildFlags, []string{main})...)
}
