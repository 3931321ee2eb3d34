// Package guest holds the sources that are compiled into other programs, against modules and versions
// that go.mod does not have.
//
// Each program is a folder with a main.go. Of this project it may import only protocol and stock. The programs
// under external import modules outside go.mod, which therefore ignores that folder; `make lint-guests` compiles
// and lints them. Those in checkout and probe are no programs of their own, but parts of kustomize's command.
package guest

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

//go:embed protocol/protocol.go stock/stock.go stock/linked.go
var libraries embed.FS

//go:embed */main.go external/*/main.go
var mains embed.FS

// home is this package's folder in the module.
const home = "internal/exec/guest/"

// Guest is a program that is built against one module of another project.
type Guest struct {
	dir string
	// module is spelled as the source imports it. A major version in it gives way to the one asked for.
	module string
	// instrumented lists the packages that get coverage counters.
	instrumented []string
}

// Requiring the module of kustomize's command, not only that of its library, selects the same
// dependencies as the release has.
const kustomize = install.KustomizeModule + "/v5"

var (
	// Worker answers build requests with a kustomize release's library.
	Worker = Guest{dir: "worker", module: kustomize}
	// Coverage is a Worker that writes coverage counters to the directory in its argument.
	Coverage = Guest{dir: "coverage", module: kustomize, instrumented: []string{"sigs.k8s.io/kustomize/api/..."}}
	// StrategicMerge applies patches with Kubernetes' own code. It is built at KubernetesVersion.
	StrategicMerge = Guest{dir: "external/strategic-merge", module: "k8s.io/api"}
)

// KubernetesVersion is the version of k8s.io/api that the fuzzer's merge oracle uses.
const KubernetesVersion = "v0.36.6"

// Adapters make engines of other projects' code. The key is the NAME of --engine NAME@VERSION.
var Adapters = map[string]*Guest{
	"argocd": {dir: "external/argocd", module: "github.com/argoproj/argo-cd/v3"},
	"flux":   {dir: "external/flux", module: "github.com/fluxcd/pkg/kustomize"},
	"apply-setters": {
		dir:    "external/apply-setters",
		module: "github.com/GoogleContainerTools/kpt-functions-catalog/functions/go/apply-setters",
	},
}

// Program assembles the guest for a version of its module.
func (g Guest) Program(version string) install.GoProgram {
	required := moduleAt(g.module, version)
	// Embedded files are always readable, and the compiler would report one that was missing.
	main, _ := mains.ReadFile(g.dir + "/main.go")
	files := tree.Tree{"main.go": {Data: []byte(strings.ReplaceAll(string(main), g.module, required))}}
	_ = fs.WalkDir(libraries, ".", func(name string, _ fs.DirEntry, _ error) error {
		if source, err := libraries.ReadFile(name); err == nil {
			files[home+name] = tree.File{Data: source}
		}
		return nil
	})

	flags := []string{"-ldflags=-s -w"}
	if g.module == kustomize {
		flags[0] += " " + install.VersionFlag(version) + " -X " + install.Module + "/" + home + "stock.release=" + version
	}
	if g.instrumented != nil { // the runtime keeps counters only if the main package has some
		flags = append(flags, "-covermode=atomic", "-coverpkg=.,"+strings.Join(g.instrumented, ","))
	}
	return install.GoProgram{Name: path.Base(g.dir) + "@" + version, Files: files, Requires: required + "@" + version, BuildFlags: flags}
}

// moduleAt gives a module's path the major version of version, if it has one at all.
func moduleAt(path, version string) string {
	prefix, major, _ := module.SplitPathVersion(path)
	if major == "" {
		return path
	}
	return prefix + "/" + semver.Major(version)
}
