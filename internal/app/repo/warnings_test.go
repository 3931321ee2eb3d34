package repo_test

import (
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

var _ = Describe("what drops out of a run", func() {
	// warnings opens dir in a checkout that has the kustomizations a and b, and more files.
	warnings := func(dir string, options repo.Options, files map[string]string) []string {
		GinkgoHelper()
		root := GinkgoT().TempDir()
		Expect(tree.FromStrings(map[string]string{".git": "", "a/Kustomization": "", "b/Kustomization": ""}).Write(root)).To(Succeed())
		Expect(tree.FromStrings(files).Write(root)).To(Succeed())
		GinkgoT().Chdir(root)
		config, err := repo.LoadConfig(dir, "")
		Expect(err).NotTo(HaveOccurred())
		r, err := repo.Open(dir, config, options)
		Expect(err).NotTo(HaveOccurred())
		return r.Warnings()
	}

	It("is nothing in a tidy repository", func() {
		Expect(warnings(".", repo.Options{Include: repo.Patterns{"*"}}, map[string]string{repo.ConfigName: "include: [a, b]"})).To(BeEmpty())
	})

	It("names a pattern that matches nothing, and what the patterns leave out", func() {
		options := repo.Options{Include: repo.Patterns{"a", "bb"}, Exclude: repo.Patterns{"c"}}
		Expect(warnings(".", options, map[string]string{repo.ConfigName: "build:\n- paths: [d]"})).To(Equal([]string{
			`--include: "bb" matches no kustomization`, `--exclude: "c" matches no kustomization`,
			`.kustcheck.yaml:2: "d" matches no kustomization`, "include and exclude leave out 1 directory: b",
		}))
	})

	It("names an --include that the settings undo", func() {
		Expect(warnings(".", repo.Options{Include: repo.Patterns{"a", "b"}}, map[string]string{repo.ConfigName: "exclude: [b]"})).
			To(ContainElement(`--include: "b" matches only what .kustcheck.yaml leaves out`))
	})

	DescribeTable("names a file that is not read", func(dir, file, want string) {
		Expect(warnings(dir, repo.Options{}, map[string]string{file: ""})).To(ConsistOf(HavePrefix(want)))
	},
		Entry("another extension", ".", ".kustcheck.yml", ".kustcheck.yml is not read: name it .kustcheck.yaml"),
		Entry("no dot", ".", "kustcheck.yaml", "kustcheck.yaml is not read"),
		Entry("above the directory", "a", ".kustcheck.yml", ".kustcheck.yml is not read"),
		Entry("settings further down", ".", "b/.kustcheck.yaml", "b/.kustcheck.yaml is not read: it applies only"),
		Entry("a kustomization in another case", ".", "c/Kustomization.yaml", "c/Kustomization.yaml is not built"),
	)

	It("names a link to a directory outside", func() {
		Expect(warnings(".", repo.Options{}, nil)).To(BeEmpty())
		Expect(os.Symlink("../b", "a/link")).To(Succeed())
		Expect(os.Symlink(GinkgoT().TempDir(), "far")).To(Succeed())
		r, err := repo.Open(".", &repo.Config{}, repo.Options{})
		Expect(err).NotTo(HaveOccurred())
		Expect(r.Warnings()).To(ConsistOf(HavePrefix("far is not searched")))
	})
})
