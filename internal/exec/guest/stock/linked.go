package stock

import (
	"cmp"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	"sigs.k8s.io/kustomize/api/krusty"
)

// APIModule is kustomize's library.
const APIModule = "sigs.k8s.io/kustomize/api"

// releases gives the kustomize release that was built on each version of APIModule, as its go.mod says.
var releases = map[string]string{"v0.20.1": "v5.7.1", "v0.21.1": "v5.8.1", "v0.21.2": "v5.8.2", "v0.21.3": "v5.8.3"}

// release is set by the linker in a guest, which is built for one release.
var release string

// LinkedAPI is the module that this program links as APIModule, after any replace directive.
var LinkedAPI = linkedAPI(debug.ReadBuildInfo())

// LinkedVersion is the kustomize release whose library this program links. It is empty for a fork, a
// local copy, or a version that no known release was built on.
var LinkedVersion = cmp.Or(release, releaseOf(LinkedAPI))

func linkedAPI(build *debug.BuildInfo, known bool) debug.Module {
	if known {
		for _, module := range build.Deps {
			if module.Path == APIModule {
				return *cmp.Or(module.Replace, module)
			}
		}
	}
	// A test binary's build information lists no modules, but the paths of its sources hold their
	// versions. With -trimpath, that is the version before any replace directive.
	entry := reflect.ValueOf(krusty.MakeKustomizer).Pointer()
	file, _ := runtime.FuncForPC(entry).FileLine(entry)
	_, rest, _ := strings.Cut(file, APIModule+"@")
	version, _, _ := strings.Cut(rest, "/")
	return debug.Module{Path: APIModule, Version: version}
}

func releaseOf(api debug.Module) string {
	if api.Path != APIModule {
		return ""
	}
	return releases[api.Version]
}
