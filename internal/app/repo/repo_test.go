package repo_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/tools/txtar"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/app/repo"
)

func TestRepo(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "repo")
}

var _ = Describe("Open", func() {
	var root string
	BeforeEach(func() { root, _ = filepath.EvalSymlinks(GinkgoT().TempDir()) })

	// open adds a txtar to root, in which "a -> b" names a link, and opens its directory repo.
	open := func(archive string) map[string]*repo.Target {
		GinkgoHelper()
		for _, f := range txtar.Parse([]byte(strings.ReplaceAll(archive, "$ROOT", root))).Files {
			name, target, isLink := strings.Cut(f.Name, " -> ")
			name = filepath.Join(root, "repo", name)
			Expect(os.MkdirAll(filepath.Dir(name), 0o777)).To(Succeed())
			if isLink {
				Expect(os.Symlink(target, name)).To(Succeed())
			} else {
				Expect(os.WriteFile(name, f.Data, 0o666)).To(Succeed())
			}
		}
		config, err := repo.LoadConfig(filepath.Join(root, "repo"), "")
		Expect(err).NotTo(HaveOccurred())
		r, err := repo.Open(filepath.Join(root, "repo"), config, repo.Options{})
		Expect(err).NotTo(HaveOccurred())
		targets := map[string]*repo.Target{}
		for _, t := range r.Targets {
			targets[t.Path] = t
		}
		return targets
	}
	input := func(t *repo.Target) cases.Input {
		GinkgoHelper()
		input, skip := t.Input()
		Expect(skip).To(BeEmpty())
		return input
	}
	skip := func(t *repo.Target) string { _, skip := t.Input(); return skip }

	It("counts a directory once, however many links lead to it", func() {
		targets := open("-- a/kustomization.yaml --\n-- b -> a --\n-- loop -> . --\n-- c/Kustomization -> ../a/kustomization.yaml --\n" +
			"-- out -> ../other --\n-- out2 -> ../other --\n-- ../other/kustomization.yml --\n-- .git/x/kustomization.yaml --\n")
		Expect(targets).To(SatisfyAll(HaveLen(3), HaveKey("a"), HaveKey("c"), HaveKey("out")))
	})

	It("generates the kustomization of a directory that Flux builds without one", func() {
		flux := "---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\nspec: {path: "
		targets := open("-- sync.yaml --\n" + flux + "./apps}\n" + flux + "./}\n" + flux + "./gone}\n" +
			"-- apps/a.yaml --\n-- apps/deep/b.yml --\n-- apps/README --\n-- apps/own/kustomization.yaml --\n-- apps/own/c.yaml --\n")
		Expect(targets).To(HaveLen(2))
		Expect(input(targets["apps"]).Files["apps/kustomization.yaml"].Data).To(MatchJSON(`{"resources": ["./a.yaml", "./deep/b.yml", "./own"]}`))
		Expect(targets["apps"].Uses).To(ConsistOf(targets["apps/own"]))
		Expect(filepath.Join(root, "repo", "apps", "kustomization.yaml")).NotTo(BeAnExistingFile())
	})

	It("applies the settings: patterns cover what lies under them, and later flags win", func() {
		targets := open("-- .kustcheck.yaml --\ninclude: [apps/]\nexclude: ['**/old']\n" +
			"build:\n- {loadRestrictor: none, helmKubeVersion: '1.30'}\n" +
			"- {paths: ['*/b'], loadRestrictor: rootOnly, env: {A: b}}\n" +
			"-- apps/a/kustomization.yaml --\nhelmCharts: [{name: c}]\n" +
			"-- apps/b/x/kustomization.yaml --\n-- apps/a/old/kustomization.yaml --\n-- kustomization.yaml --\n")
		Expect(targets).To(HaveLen(2))
		Expect(input(targets["apps/a"]).Options).To(Equal(cases.Options{LoadRestrictor: "none", Helm: true, HelmKubeVersion: "1.30"}))
		Expect(input(targets["apps/b/x"]).Options).To(Equal(cases.Options{LoadRestrictor: "rootOnly", Env: map[string]string{"A": "b"}}))
	})

	It("gives a build a new digest exactly when a file that it could read changes", func() {
		digest := func(edit string) string { return input(open(edit)["app"]).Digest() }
		last := digest("-- app/kustomization.yaml --\nhelmCharts: [{name: c}]\nresources: [later.yaml]\n" +
			"-- app/charts/c/templates -> ../../../shared --\n-- shared/t.yaml --\n")
		edits := []string{
			"-- shared/t.yaml --\nnew", "-- shared/added.yaml --\n", "-- app/charts/c/values.yaml --\n", "-- app/later.yaml --\n",
			"-- app/Kustomization --\n",
		}
		for _, edit := range edits {
			next := digest(edit)
			Expect(next).NotTo(Equal(last), edit)
			last = next
		}
		Expect(digest("-- app/README --\n-- app/charts/other/Chart.yaml --\n")).To(Equal(last))
	})

	It("copies the whole repository where nothing bounds what a plugin reads", func() {
		const plugin = "generators: ['{apiVersion: example.com/v1, kind: Mine}']\n"
		targets := open("-- .kustcheck.yaml --\nbuild: [{loadRestrictor: none}, {paths: [on], plugins: true}]\n-- far/p.yaml --\n" +
			"-- on/kustomization.yaml --\n" + plugin + "-- off/kustomization.yaml --\n" + plugin)
		Expect(input(targets["on"]).Files).To(HaveKey("far/p.yaml"))
		Expect(input(targets["off"]).Files).NotTo(HaveKey("far/p.yaml"))
	})

	It("skips a chart that a link lets read outside the checkout", func() {
		const chart = "helmCharts: [{name: c}]\n"
		targets := open("-- .git --\n-- ../private --\n-- shared/ok --\n-- shared/out -> ../../private --\n" +
			"-- in/kustomization.yaml --\n" + chart + "-- in/charts/c/f -> ../../../shared/ok --\n" +
			"-- out/kustomization.yaml --\n" + chart + "-- out/charts/c/files -> ../../../shared --\n")
		Expect(skip(targets["in"])).To(BeEmpty())
		Expect(skip(targets["out"])).To(ContainSubstring("shared/out leads outside the git checkout"))
	})

	It("skips what a copy cannot stand for, or should not hold", func() {
		targets := open("-- .git --\n-- .kustcheck.yaml --\nbuild: [{paths: [out], loadRestrictor: none}]\n-- ../private --\n" +
			"-- abs/kustomization.yaml --\nresources: [$ROOT/repo/abs/r.yaml]\n-- abs/r.yaml --\n" +
			"-- out/kustomization.yaml --\nconfigMapGenerator: [{files: [../../private]}]\n-- a\\b/kustomization.yaml --\n")
		Expect(skip(targets["abs"])).To(ContainSubstring("absolute path"))
		Expect(skip(targets["out"])).To(ContainSubstring("outside the git checkout"))
		Expect(skip(targets[`a\b`])).To(ContainSubstring("backslash"))
	})

	It("spells the paths of errors from the repository", func() {
		targets := open("-- app/kustomization.yaml --\nresources: [../../base]\n-- ../base/kustomization.yaml --\n")
		Expect(targets["app"].Localize("<root>/repo/app: <root>/base")).To(Equal("app: ../base"))
	})
})
