package install

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/mod/semver"
)

// The releases at which kustomize changed how it publishes, by the release scripts at each tag.
const (
	firstPrefixedTag = "v3.2.1" // the tag is kustomize/v3.2.1, not v3.2.1
	firstArchived    = "v3.3.0" // earlier ones are bare programs
	firstZipped      = "v5.2.0" // for Windows
)

// origin returns an official scheme and host, unless KUSTCHECK_RELEASE_MIRROR replaces them.
func origin(official string) string {
	if mirror := os.Getenv("KUSTCHECK_RELEASE_MIRROR"); mirror != "" {
		return strings.TrimSuffix(mirror, "/")
	}
	return official
}

// officialURLs returns where a release and its checksum are published.
func officialURLs(r Release, goos, goarch string) (asset, checksums string) {
	archive, suffix := ".tar.gz", ""
	if goos == "windows" {
		archive, suffix = ".zip", ".exe"
	}
	switch r.Tool {
	case Kubectl:
		asset = fmt.Sprintf("%s/release/%s/bin/%s/%s/kubectl%s", origin("https://dl.k8s.io"), r.Version, goos, goarch, suffix)
		return asset, asset + ".sha256"
	case Helm:
		asset = fmt.Sprintf("%s/helm-%s-%s-%s%s", origin("https://get.helm.sh"), r.Version, goos, goarch, archive)
		return asset, asset + ".sha256sum"
	}
	tag, version := "kustomize%2F"+r.Version, r.Version
	switch {
	case r.before(firstPrefixedTag):
		tag, version, archive = r.Version, r.bareVersion(), suffix
	case r.before(firstArchived):
		version, archive = "kustomize."+r.Version, suffix
	case r.before(firstZipped):
		archive = ".tar.gz"
	}
	dir := origin("https://github.com") + "/kubernetes-sigs/kustomize/releases/download/" + tag
	return fmt.Sprintf("%s/kustomize_%s_%s_%s%s", dir, version, goos, goarch, archive), dir + "/checksums.txt"
}

func (r Release) before(version string) bool { return semver.Compare(r.Version, version) < 0 }
