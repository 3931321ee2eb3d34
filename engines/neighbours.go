package engines

import (
	"embed"
	"fmt"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// adapterSources are main packages that wrap other projects' code. They are built on demand, which
// keeps those projects out of go.mod.
//
//go:embed adapters/*.go
var adapterSources embed.FS

// neighbourModules gives the Go module of each neighbour, whose adapter is adapters/NAME.go.
// MAJOR stands for the release's major version, in the module's path and in the adapter's imports.
var neighbourModules = map[string]string{
	"argocd":        "github.com/argoproj/argo-cd/MAJOR",
	"apply-setters": "github.com/GoogleContainerTools/kpt-functions-catalog/functions/go/apply-setters",
	"flux":          "github.com/fluxcd/pkg/kustomize",
}

// neighbour parses NAME@VERSION, where NAME is a neighbour's.
func neighbour(spec string) (name, version string, ok bool) {
	name, version, versioned := strings.Cut(spec, "@")
	return name, "v" + strings.TrimPrefix(version, "v"), versioned && neighbourModules[name] != ""
}

func neighbourProgram(name, version string) (install.GoProgram, error) {
	if semver.Canonical(version) != version {
		return install.GoProgram{}, fmt.Errorf("%s@%s: give a full version, such as v1.2.3", name, version)
	}
	source, err := adapterSources.ReadFile("adapters/" + name + ".go")
	fill := strings.NewReplacer("//go:build ignore\n", "", "/MAJOR", "/"+semver.Major(version)).Replace
	return install.GoProgram{
		Name: name + "@" + version,
		Files: tree.FromStrings(map[string]string{
			"main.go": fill(string(source)),
			"internal/exec/guest/protocol/protocol.go": protocol.Source,
		}),
		Requires:   []string{fill(neighbourModules[name]) + "@" + version},
		BuildFlags: []string{"-ldflags=-s -w"},
	}, err
}
