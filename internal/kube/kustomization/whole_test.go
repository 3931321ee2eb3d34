package kustomization_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
)

var _ = Describe("a file that is too large to copy", func() {
	// load makes app/NAME, which the archive holds, too large.
	load := func(archive, name string) ([]string, *kustomization.Reach, error) {
		dir := filepath.Join(write(archive+"-- app/"+name+" --\n"), "app")
		Expect(os.Truncate(filepath.Join(dir, name), text.MaxFileSize+1)).To(Succeed())
		files, _, reach, err := kustomization.Load(dir, remotes.Pins{})
		return files.Paths(), reach, err
	}
	const external = app + "generators: ['{apiVersion: example.com/v1, kind: Mine}']\n"

	It("is left out, and listed, if nothing names it", func() {
		paths, reach, err := load(external+"-- app/odd\\name --\n", "deep/big")
		Expect(err).NotTo(HaveOccurred())
		Expect(paths).To(Equal([]string{"app/deep", "app/kustomization.yaml"}))
		Expect(reach.Omitted).To(ConsistOf(MatchError(ContainSubstring("big: larger than")), MatchError(ContainSubstring("backslash"))))
	})

	It("stops the copy if something does", func() {
		_, _, err := load(external+"resources: [big]\n", "big")
		Expect(err).To(MatchError(ContainSubstring("big: larger than")))
	})

	DescribeTable("in a chart, is left out only if helm ignores it", func(rules string, ignored bool) {
		_, _, err := load(app+"helmCharts: [{name: c}]\n-- app/charts/c/.helmignore --\n"+rules, "charts/c/docs/demo/big.mp4")
		Expect(err == nil).To(Equal(ignored), "%v", err)
	},
		Entry("by name", "# videos\r\n*.mp4\r\n", true),
		Entry("by directory", "demo/\n", true),
		Entry("by path", "/docs/*/big.mp4\n", true),
		Entry("not by a path that starts elsewhere", "/demo\n", false),
		Entry("not as a directory", "big.mp4/\n", false),
		Entry("not beside a negation", "*.mp4\n!big.mp4\n", false),
		Entry("not without a rule", "\n", false),
	)
})
