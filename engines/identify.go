package engines

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

// buildOf returns an executable's build information, which is empty unless it is a Go program.
func buildOf(path string) *buildinfo.BuildInfo {
	build, _ := buildinfo.ReadFile(path)
	return cmp.Or(build, &buildinfo.BuildInfo{})
}

// describeBuild words build information for Info.Build.
func describeBuild(build *buildinfo.BuildInfo) string {
	return joinWords(build.Path, build.Main.Version, build.GoVersion)
}

// joinWords puts one space between the words that are not empty.
func joinWords(words ...string) string {
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// identify finds out whether the executable at path is kustomize or kubectl, and which version.
func identify(ctx context.Context, name, path string) (*binary, error) {
	sum, err := install.FileSHA256(path)
	if err != nil {
		return nil, err
	}
	build := buildOf(path)
	// A script or a shim runs something else, which its own checksum does not cover.
	isKustomize := strings.HasPrefix(build.Path, install.KustomizeModule)
	b := &binary{path: path, goVersion: build.GoVersion, info: Info{
		Name: name, Build: describeBuild(build), SHA256: sum, Local: true, Hermetic: isKustomize,
	}}
	if version := build.Main.Version; isKustomize && version != "" && releaseVersion.FindString(version) == version {
		b.info.KustomizeVersion = version
		return b, nil
	}

	// With --client first, a kubectl is never asked to reach a cluster.
	command := proc.Command{Path: path, Args: []string{"version", "--client", "--output=json"}}
	answer, err := askAboutItself(ctx, name+": cannot be run", command)
	if err != nil {
		return nil, err
	}
	var kubectl struct {
		ClientVersion    *struct{ GitVersion string }
		KustomizeVersion string
	}
	err = json.Unmarshal(answer.Stdout, &kubectl)
	saysKubectl := err == nil && kubectl.ClientVersion != nil
	b.kubectl = saysKubectl || !isKustomize && strings.HasPrefix(filepath.Base(path), install.Kubectl)
	if b.kubectl {
		b.info.KustomizeVersion = kubectl.KustomizeVersion
		if kubectl.KustomizeVersion == "" && kubectl.ClientVersion != nil {
			b.info.KustomizeVersion = bundledInKubectl(kubectl.ClientVersion.GitVersion)
		}
		return b, nil
	}
	if answer.Overrun == "" {
		command.Args = []string{"version"}
		if answer, err = askAboutItself(ctx, name, command); err != nil {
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
