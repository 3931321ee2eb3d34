package browsertest

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// verdictCase is a case for siteOf. Its verdicts have a letter for each release: pass, fail or unsupported.
type verdictCase struct {
	id, workaround, verdicts string
	outputs                  map[string]string
}

// siteOf opens the site of made-up results.
func siteOf(releases []string, list ...verdictCase) *tab {
	made := run{Schema: 1, OK: true, Corpus: "made"}
	for _, engine := range goldens.Engines {
		if slices.Contains(releases, engine["name"].(string)) {
			made.Engines = append(made.Engines, engine)
		}
	}
	verdicts := map[byte]string{'p': "pass", 'f': "fail", 'u': "unsupported"}
	for _, c := range list {
		text := "title: T\nbasis: documented\nexpect: {noCrash: true}\n-- kustomization.yaml --\n"
		made.Cases = append(made.Cases, runCase{ID: c.id, Title: c.id, Basis: "documented", Workaround: c.workaround, Text: text})
		for i, engine := range releases {
			made.Results = append(made.Results, result{Case: c.id, Engine: engine, Verdict: verdicts[c.verdicts[i]], Output: c.outputs[engine]})
		}
	}
	encoded, err := json.Marshal(made)
	Expect(err).NotTo(HaveOccurred())
	file := filepath.Join(GinkgoT().TempDir(), "made.json")
	Expect(os.WriteFile(file, encoded, 0o666)).To(Succeed())
	return openTab(GinkgoT(), kustcheck(GinkgoT(), 0, "report", file, "--format", "html"))
}

var _ = Describe("a case's page", func() {
	It("says which versions are affected, which fixed it, and where its workaround works", func() {
		b.visit("#/case/patches/two-deletes-one-file?engine=argocd@v2.12")
		Expect(b.texts(".affected dd")).To(HaveExactElements(MatchRegexp(
			`^kustomize v5.* to v5.6.0; kubectl 1.31 to 1.33; Argo CD 2.\d+ to 3.0; Flux 2.* to 2.6.$`)))
		Expect(b.texts(".fixed dd")).To(HaveExactElements(MatchRegexp(
			`^First in kustomize v5.7.\d. It reached kubectl 1.34, Argo CD 3.[\d.]+ and Flux 2.7.$`)))
		Expect(b.texts(".workaround dd")).To(HaveExactElements(ContainSubstring("It works on ")))
		Expect(b.texts(".answer")).To(HaveExactElements("Argo CD 2.12 is affected. The workaround works there."))
		b.enter("engine-product", "kubectl")
		b.enter("engine", "kubectl@1.35")
		Expect(b.texts(".answer")).To(HaveExactElements("kubectl 1.35 is not affected."))
	})

	It("says nothing of kubectl or Flux on a subcommand, which they lack", func() {
		b.visit("#/case/commands/add-label-without-selector-several?engine=kubectl@1.33")
		Expect(b.texts(".affected dd")).To(HaveExactElements(HavePrefix("kustomize v5.6.0 to v5.7.1; Argo CD 3.0")))
		Expect(b.texts(".summary dd")).To(HaveEach(Not(MatchRegexp("kubectl|Flux|v2.0.3"))))
		Expect(b.texts(".answer")).To(HaveExactElements(HaveSuffix("does not apply to it.")))
		b.visit("#/upgrade?from=kubectl@1.33&to=kubectl@1.34")
		Expect(b.texts(".facts code")).To(HaveEach(Not(HavePrefix("commands/"))))
	})

	It("shows the evidence, and the twin of a refusal", func() {
		b.visit("#/case/remote/submodules-off")
		Expect(b.texts(".evidence")).To(HaveExactElements(ContainSubstring("submodules")))
		Expect(b.texts("figcaption span")).To(ContainElement("twin/kustomization.yaml"))
	})

	It("words each kind of history, and claims nothing of a version that is not recorded", func() {
		b := siteOf([]string{"kustomize@v5.4.2", "kustomize@v5.4.3", "kustomize@v5.5.0", "kustomize@v5.6.0", "kustomize@v5.8.1", newer},
			verdictCase{id: "fixed", verdicts: "ufffpp", workaround: "partial"},
			verdictCase{id: "partial", verdicts: "fppfpp"},
			verdictCase{id: "back", verdicts: "fpppff"},
			verdictCase{id: "never", verdicts: "pppfff"},
			verdictCase{id: "unshipped", verdicts: "pppffp"},
			verdictCase{id: "sound", verdicts: "pppppp"})
		for id, want := range map[string][]string{
			"fixed": {
				"kustomize v5.4.3 to v5.6.0; kubectl 1.32 to 1.33; Argo CD 2.13 to 3.0; Flux 2.4 to 2.6.",
				"First in kustomize v5.8.1. It reached kubectl 1.36, Argo CD 3.3.1 and Flux 2.8.",
				"kustomize v5.4.2; kubectl 1.31; Argo CD 2.12.",
				"partial. It works on kustomize v5.4.3 to v5.5.0; kubectl 1.32; Argo CD 2.13 to 2.14; Flux 2.4. " +
					"It does not pass on kustomize v5.4.2 and v5.6.0; kubectl 1.31 and 1.33; Argo CD 2.12 and 3.0; Flux 2.5 to 2.6.",
			},
			"sound": {"No recorded release."},
		} {
			b.visit("#/case/" + id)
			Expect(b.texts(".summary dd")).To(Equal(want))
		}
		for id, want := range map[string]string{
			"back":      "First in kustomize v5.4.3, back in v5.8.1.",
			"never":     "Not as of kustomize v5.8.2.",
			"unshipped": "First in kustomize v5.8.2. No recorded kubectl, Argo CD or Flux has it.",
		} {
			b.visit("#/case/" + id)
			Expect(b.texts(".fixed dd")).To(HaveExactElements(want))
		}
		Expect(b.texts(".neighbours")).To(BeEmpty())
	})

	It("has something to say of every case, and names no neighbour that cannot run it", func() {
		pages := eval[map[string]string](b, `Object.fromEntries(cases.map(({id}) => {
			const page = h('div', caseView({engine: 'argocd@v2.6'}, id).content);
			return [id, [...page.querySelectorAll('.summary, .answer, .neighbours .tags')].map(part => part.textContent).join(' ')];
		}))`)
		Expect(pages).To(And(HaveLen(len(goldens.Cases)), HaveEach(And(HavePrefix("Argo CD 2.6 "), Not(MatchRegexp(`undefined|\[object`))))))
		for _, id := range recorded(argoDiff, func(r result) bool { return r.NotRun }) {
			Expect(pages[id]).NotTo(ContainSubstring(argoDiff), id)
		}
	})

	It("shows a neighbour only if it can run the case", func() {
		b.visit("#/case/" + fixedCase)
		Expect(b.texts("main")).To(HaveExactElements(And(ContainSubstring("flux@v1.41.0"), Not(MatchRegexp("argocd@|apply-setters")))))
		b.visit("#/case/" + recorded(argoDiff, func(r result) bool { return !r.NotRun })[0])
		Expect(b.texts(".neighbours .outcome code")).To(HaveExactElements(argoDiff))
	})

	It("labels an output with the version asked for", func() {
		b.visit("#/case/" + fixedCase + "?engine=kubectl@1.23.6")
		Expect(b.texts(".outcome summary")[0]).To(Equal("Output of kubectl@1.23.6"))
		b.visit("#/case/" + fixedCase + "?engine=argocd@v2.6")
		Expect(b.texts(".outcome summary")[0]).To(Equal("Output of Argo CD 2.6 (recorded on " + older + ")"))
		b.click(".outcome summary")
		Eventually(b.texts).WithArguments(".outcome details pre").Should(HaveExactElements(resultOf(fixedCase, older).Output))
	})

	It("colours a diff, and not the YAML list that an error quotes", func() {
		b.visit("#/case/helm/inline-changes-type")
		Expect(b.texts(".outcome pre")).To(ContainElement(ContainSubstring("\n- east")))
		Expect(b.texts(".outcome pre span")).NotTo(ContainElement(ContainSubstring("- east")))
		b.visit("#/case/annotations/empty-map-kept")
		Expect(b.texts(".outcome pre .bad")).To(ContainElement(ContainSubstring("- metadata.annotations")))
	})

	It("copies one input, or all as a script that writes what `case extract` does", func() {
		b.visit("#/case/" + fixedCase)
		extracted, pasted := filepath.Join(GinkgoT().TempDir(), "case"), GinkgoT().TempDir()
		kustcheck(GinkgoT(), 0, "case", "extract", fixedCase, extracted)
		want := filesIn(extracted)
		Expect(b.copied(`[aria-label="Copy: owner/kustomization.yaml"]`)).To(And(Not(BeEmpty()), Equal(want["owner/kustomization.yaml"])))
		runScript(pasted, b.copied(".heading .copy"))
		Expect(filesIn(filepath.Join(pasted, "transforms-generated"))).To(Equal(want))
	})

	It("keeps inputs as text in that script", func() {
		const name, text = "it's $(touch ran)/a b.txt", "EOF\nEOF_\n$(touch ran) `touch ran` \\\n\ttab\n"
		dir, pasted := GinkgoT().TempDir(), GinkgoT().TempDir()
		archive := "title: T\nbasis: observed\nexpect: {noCrash: true}\n-- kustomization.yaml --\n-- " + name + " --\n" + text
		Expect(os.WriteFile(filepath.Join(dir, "odd.txtar"), []byte(archive), 0o666)).To(Succeed())
		b := openTab(GinkgoT(), kustcheck(GinkgoT(), 0, "run", "--cases", dir, "--no-cache", "--format", "html"))
		b.visit("#/case/odd")
		runScript(pasted, b.copied(".heading .copy"))
		Expect(filesIn(pasted)).To(Equal(map[string]string{"odd/kustomization.yaml": "", "odd/" + name: text}))
	})
})

func runScript(dir, script string) {
	GinkgoHelper()
	shell := exec.Command("sh", "-c", script)
	shell.Dir = dir
	Expect(shell.CombinedOutput()).To(BeEmpty())
}

func filesIn(dir string) map[string]string {
	GinkgoHelper()
	files := map[string]string{}
	Expect(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	})).To(Succeed())
	return files
}
