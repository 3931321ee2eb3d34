package stock

import (
	"os"
	"runtime/debug"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestStock(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "stock")
}

var _ = It("knows the release of the library in go.mod, in a test binary too", func() {
	Expect(os.ReadFile("../../../../go.mod")).To(ContainSubstring("\t" + APIModule + " " + LinkedAPI.Version + "\n"))
	Expect(LinkedVersion).To(HavePrefix("v5."), "add this version of the library to releases")
})

var _ = DescribeTable("the linked release",
	func(version string, replacement *debug.Module, want string) {
		build := &debug.BuildInfo{Deps: []*debug.Module{
			{Path: "sigs.k8s.io/kustomize/kyaml", Version: "v0.21.1"},
			{Path: APIModule, Version: version, Replace: replacement},
		}}
		Expect(releaseOf(linkedAPI(build, true))).To(Equal(want))
	},
	Entry("follows an importer's upgrade", "v0.21.3", nil, "v5.8.3"),
	Entry("follows a replace directive", "v0.21.2", &debug.Module{Path: APIModule, Version: "v0.20.1"}, "v5.7.1"),
	Entry("is unknown for a later version", "v0.99.0", nil, ""),
	Entry("is unknown between releases", "v0.21.3-0.20260820165914-12f9e6391464", nil, ""),
	Entry("is unknown for a fork", "v0.21.2", &debug.Module{Path: "example.com/fork/api", Version: "v0.21.2"}, ""),
	Entry("is unknown for a local copy", "v0.21.2", &debug.Module{Path: "../kustomize/api", Version: "(devel)"}, ""),
)
