package engines

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/google/shlex"
	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/inputs"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// Opener opens engines by their spelling. The zero value is ready to use.
type Opener struct {
	// Log receives the progress of installs and builds.
	Log io.Writer
	// Workers makes engines keep long-lived processes where they can, which is several times faster.
	Workers bool
	// Stamp is the version to link into a source checkout, as a release has its own. It shows in the managed-by
	// label. Without one, the label says "(devel)" or "unknown".
	Stamp string
}

func (o Opener) logf(format string, args ...any) {
	if o.Log != nil {
		fmt.Fprintf(o.Log, format+"\n", args...)
	}
}

func (o Opener) logNoWorker(name string, cause error) {
	o.logf("%s: using the binary, since there is no worker: %v", name, cause)
}

func (o Opener) installer() install.Installer { return install.Installer{Log: o.Log} }

// Open is Opener.Open with no log and no workers.
func Open(ctx context.Context, spec string) (Engine, error) { return Opener{}.Open(ctx, spec) }

// alias names a local engine, so that its goldens do not depend on where it lies.
var alias = regexp.MustCompile(`^([A-Za-z][\w.-]*)=(.+)$`)

// splitAlias reads NAME=SPELLING. An engine without a name is named by its spelling.
func splitAlias(spec string) (name, spelling string) {
	if m := alias.FindStringSubmatch(spec); m != nil {
		return m[1], m[2]
	}
	return spec, spec
}

// NameOf returns the name that the engine of a spec has in results and goldens.
func NameOf(spec string) string {
	name, _ := splitAlias(spec)
	return Describe(name).Name
}

// Open returns the engine that spec names (see docs/engines.md), installing it if need be. Pass it
// to Close when done.
func (o Opener) Open(ctx context.Context, spec string) (Engine, error) {
	if spec == "" {
		return nil, errors.New("an engine's name is empty")
	}
	if spec == Library || spec == Reference {
		a, err := openLinked(spec)
		if err != nil || !o.Workers {
			return a, err
		}
		return newWorkers(a, a)
	}
	if strings.HasPrefix(spec, install.Kustomize+"@") || strings.HasPrefix(spec, install.Kubectl+"@") {
		return o.openRelease(ctx, spec)
	}
	product, err := Product(spec)
	switch {
	case err != nil:
		return nil, err
	case product != nil:
		return o.openProduct(ctx, spec, product)
	}
	if name, version, ok := neighbour(spec); ok {
		if semver.Canonical(version) != version {
			return nil, fmt.Errorf("%s@%s: give a full version, such as v1.2.3", name, version)
		}
		return o.openGuest(ctx, guest.Adapters[name].Program(version))
	}
	name, spec := splitAlias(spec)
	if name == Library || name == Reference {
		return nil, fmt.Errorf("the name %q is taken by a built-in engine", name)
	}
	if command, ok := strings.CutPrefix(spec, "exec:"); ok {
		return openCommand(ctx, name, command)
	}
	if path, ok := strings.CutPrefix(spec, "lovely:"); ok {
		return o.openLovely(ctx, name, path)
	}
	return o.openPath(ctx, name, spec)
}

func (o Opener) openRelease(ctx context.Context, spec string) (Engine, error) {
	r, err := install.ParseRelease(spec)
	if err != nil {
		return nil, err
	}
	b, err := o.openBinary(ctx, r)
	if err != nil {
		return nil, err
	}
	if !o.Workers || !r.Importable() {
		return b, nil
	}
	worker, err := o.openGuest(ctx, guest.Worker.Program(r.Version))
	if err != nil {
		if ctx.Err() == nil {
			o.logNoWorker(r.String(), err)
		}
		return b, ctx.Err()
	}
	return newWorkers(b, worker)
}

// openGuest builds an adapter program if the cache lacks it, and greets it.
func (o Opener) openGuest(ctx context.Context, source install.GoProgram) (*adapter, error) {
	program, err := o.installer().Build(ctx, source)
	if err != nil {
		return nil, err
	}
	a := &adapter{command: proc.Command{Path: program.Path}, goVersion: runtime.Version(), info: Info{
		Name: source.Name, Build: source.Requires, SHA256: program.SHA256, Source: program.Source, Hermetic: true,
	}}
	return a, a.greet(ctx)
}

func (o Opener) openBinary(ctx context.Context, r install.Release) (*binary, error) {
	program, err := o.installer().Release(ctx, r)
	if err != nil {
		return nil, err
	}
	build := buildOf(program.Path)
	info := Describe(r.String())
	info.Build = describeBuild(build)
	info.SHA256 = program.SHA256
	info.Source = program.Source
	info.Hermetic = true
	return &binary{info: info, path: program.Path, kubectl: r.Tool == install.Kubectl, goVersion: build.GoVersion}, nil
}

func (o Opener) openPath(ctx context.Context, name, spec string) (Engine, error) {
	path, err := filepath.Abs(spec)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil && !strings.ContainsAny(spec, `/\`):
		return nil, fmt.Errorf("unknown engine %q: use library, reference, kustomize@VERSION, kubectl@VERSION, "+
			"exec:COMMAND, a path, or another in docs/engines.md%s", spec, text.Suggest(spec, []string{Library, Reference}))
	case err != nil:
		return nil, fmt.Errorf("engine %w", text.FileError(spec, err))
	case !info.IsDir():
		if err := inputs.Check(path); err != nil {
			return nil, err
		}
		return identify(ctx, name, path)
	}
	return o.openCheckout(ctx, name, spec)
}

func openCommand(ctx context.Context, name, command string) (Engine, error) {
	words, err := shlex.Split(command)
	if _, statErr := os.Stat(command); statErr == nil { // a lone path needs no quotes
		words, err = []string{command}, nil
	}
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("%s: expected a command after exec:, with its quotes closed", name)
	}
	if words[0], err = exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// The command runs in each case's directory, so the files that it names need absolute paths.
	for i, word := range words {
		if err := inputs.Check(word); err != nil {
			return nil, err
		}
		if info, err := os.Stat(word); err == nil && (!info.IsDir() || strings.ContainsAny(word, `/\`)) {
			if words[i], err = filepath.Abs(word); err != nil {
				return nil, err
			}
		}
	}
	a := &adapter{command: proc.Command{Path: words[0], Args: words[1:]}, info: Info{Name: name, Local: true}}
	if a.info.SHA256, err = install.FileSHA256(words[0]); err != nil {
		return nil, err
	}
	if err := a.greet(ctx); err != nil {
		return nil, err
	}
	a.info.Build = joinWords(a.greeting.Name, a.greeting.Version, describeBuild(buildOf(words[0])))
	return a, nil
}
