package engines

import (
	"context"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	goversion "go/version"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

const kustomizeModule = "sigs.k8s.io/kustomize/kustomize"

// describe returns an executable's build information in words, and the parts that matter here.
// All are empty for one that is not a Go program.
func describe(path string) (words, goVersion, mainPath, mainVersion string) {
	build, err := buildinfo.ReadFile(path)
	if err != nil {
		return "", "", "", ""
	}
	return strings.Join(strings.Fields(build.Path+" "+build.Main.Version+" "+build.GoVersion), " "), build.GoVersion, build.Path, build.Main.Version
}

func hasMemoryLimit(goVersion string) bool {
	version, _, _ := strings.Cut(goVersion, " ")
	return goversion.Compare(version, "go1.19") >= 0
}

// identify finds out whether the executable at path is kustomize or kubectl, and which version.
func identify(ctx context.Context, name, path string) (*binary, error) {
	sum, err := install.FileSHA256(path)
	if err != nil {
		return nil, err
	}
	b := &binary{path: path, info: Info{Name: name, SHA256: sum, Local: true}}
	var mainPath, mainVersion string
	b.info.Build, b.goVersion, mainPath, mainVersion = describe(path)
	// A script or a shim runs something else, which its own checksum does not cover.
	b.info.Hermetic = strings.HasPrefix(mainPath, kustomizeModule)
	if b.info.Hermetic && releaseVersion.FindString(mainVersion) == mainVersion && mainVersion != "" {
		b.info.KustomizeVersion = mainVersion
		return b, nil
	}

	// With --client first, a kubectl is never asked to reach a cluster.
	answer, err := probe(ctx, path, "version", "--client", "--output=json")
	if err != nil {
		return nil, fmt.Errorf("%s: cannot be run: %w", name, err)
	}
	var kubectl struct {
		ClientVersion    *struct{ GitVersion string }
		KustomizeVersion string
	}
	if json.Unmarshal(answer.Stdout, &kubectl) == nil && kubectl.ClientVersion != nil || strings.HasPrefix(filepath.Base(path), install.Kubectl) && !b.info.Hermetic {
		b.kubectl, b.info.KustomizeVersion = true, kubectl.KustomizeVersion
		if kubectl.KustomizeVersion == "" && kubectl.ClientVersion != nil {
			b.info.KustomizeVersion = bundledInKubectl(releaseVersion.FindString(kubectl.ClientVersion.GitVersion))
		}
		return b, nil
	}
	if answer.Overrun == "" {
		if answer, err = probe(ctx, path, "version"); err != nil {
			return nil, err
		}
		if m := printedVersion.FindSubmatch(answer.Stdout); m != nil && answer.Code == 0 {
			b.info.KustomizeVersion = "v" + string(m[1])
		}
	}
	return b, nil
}

var (
	releaseVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+`)
	// printedVersion reads "v5.4.3", "{Version:kustomize/v4.5.7 …}" and "{Version:3.5.4 …}", but no
	// pseudo-version: a build between releases has more than the last one had.
	printedVersion = regexp.MustCompile(`^(?:\{?Version: ?\{?)?(?:KustomizeVersion:)?(?:kustomize/)?v?(\d+\.\d+\.\d+)(?:\s|$)`)
)

func probe(ctx context.Context, path string, args ...string) (proc.Result, error) {
	home, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		return proc.Result{}, err
	}
	defer os.RemoveAll(home)
	return proc.Run(ctx, proc.Command{Path: path, Args: args, Dir: home, Env: childEnv(home, Request{})}, probeLimits)
}

// kubectlBundles gives the kustomize in each kubectl from the named one on, as k8s.io/kubectl's
// go.mod has it. Up to 1.23 the binary itself does not say.
var kubectlBundles = []struct{ kubectl, kustomize string }{
	{"v1.14.0", "v2.0.3"}, {"v1.21.0", "v4.0.5"}, {"v1.21.1", "v4.1.2"}, {"v1.22.0", "v4.2.0"},
	{"v1.23.0", "v4.4.1"}, {"v1.24.0", "v4.5.4"}, {"v1.25.0", "v4.5.7"}, {"v1.27.0", "v5.0.1"},
	{"v1.28.0", "v5.0.4-0.20230601165947-6ce0bf390ce3"}, {"v1.31.0", "v5.4.2"}, {"v1.32.0", "v5.5.0"},
	{"v1.33.0", "v5.6.0"}, {"v1.34.0", "v5.7.1"}, {"v1.36.0", "v5.8.1"},
	{"v1.38.0", ""}, // not known yet
}

func bundledInKubectl(version string) string {
	bundled := ""
	for _, row := range kubectlBundles {
		if semver.Compare(version, row.kubectl) >= 0 {
			bundled = row.kustomize
		}
	}
	return bundled
}
