package install

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"
)

// The tools that have installable releases.
const (
	Kustomize = "kustomize"
	Kubectl   = "kubectl"
	Helm      = "helm"
)

// Release is one version of a tool.
type Release struct {
	Tool    string
	Version string // always with its "v"
}

var fullVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

// ParseRelease reads TOOL@VERSION, with or without the "v".
func ParseRelease(spec string) (Release, error) {
	tool, version, _ := strings.Cut(spec, "@")
	r := Release{Tool: tool, Version: "v" + strings.TrimPrefix(version, "v")}
	example, known := map[string]string{Kustomize: "v5.8.2", Kubectl: "1.34.3", Helm: "3.19.0"}[tool]
	if !known {
		return r, fmt.Errorf("unknown tool %q", tool)
	}
	if !fullVersion.MatchString(r.Version) || !semver.IsValid(r.Version) {
		return r, fmt.Errorf("%s: give a full version, as in %s@%s", spec, tool, example)
	}
	return r, nil
}

// String spells the release as its makers' users do: kustomize@v5.8.2, kubectl@1.24.3.
func (r Release) String() string {
	if r.Tool == Kustomize {
		return r.Tool + "@" + r.Version
	}
	return r.Tool + "@" + r.bareVersion()
}

func (r Release) bareVersion() string { return strings.TrimPrefix(r.Version, "v") }

// FirstImportable is the oldest kustomize that guests are built against.
const FirstImportable = "v4.5.3"

// Importable reports whether the release is a kustomize that guests can be built against.
func (r Release) Importable() bool {
	return r.Tool == Kustomize && semver.Compare(r.Version, FirstImportable) >= 0
}

// VersionFlag is the linker flag that official kustomize builds use. The version shows in the
// managed-by label, so a build without it would render differently.
func VersionFlag(version string) string {
	return "-X sigs.k8s.io/kustomize/api/provenance.version=" + version
}

// PinnedHelms are the releases that the corpus's goldens are recorded with, the usual one first.
func PinnedHelms() []Release {
	return []Release{{Tool: Helm, Version: "v3.19.0"}, {Tool: Helm, Version: "v4.2.0"}}
}
