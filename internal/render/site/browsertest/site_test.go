package browsertest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const (
	older     = "kustomize@v4.5.7"
	newer     = "kustomize@v5.8.2"
	argoDiff  = "argocd@v3.2.12"                  // a neighbour that builds nothing
	fixedCase = "components/transforms-generated" // fails on older, and passes on newer
)

// run is the JSON report, which the site must agree with.
type run struct {
	Schema  int              `json:"schema"`
	OK      bool             `json:"ok"`
	Corpus  string           `json:"corpus"`
	Engines []map[string]any `json:"engines"`
	Results []result         `json:"results"`
	Cases   []runCase        `json:"cases"`
}

type result struct {
	Case    string `json:"case"`
	Engine  string `json:"engine"`
	Verdict string `json:"verdict"`
	Reason  string `json:"reason"`
	Error   string `json:"error"`
	Output  string `json:"output"`
	NotRun  bool   `json:"notRun"`
}

type runCase struct {
	ID         string `json:"id"`
	Title      string `json:"title"`
	Basis      string `json:"basis"`
	Text       string `json:"text"`
	Workaround string `json:"workaround"`
}

func report[T any](t testingT, args ...string) (parsed T) {
	t.Helper()
	NewWithT(t).Expect(json.Unmarshal(kustcheck(t, 0, append([]string{"report", "--format", "json"}, args...)...), &parsed)).To(Succeed())
	return parsed
}

// Most specs share one tab, which shows the site of the built-in goldens.
var (
	b        *tab
	goldens  run
	document []byte
)

var _ = BeforeSuite(func() {
	goldens = report[run](GinkgoT())
	document = kustcheck(GinkgoT(), 0, "report", "--format", "html")
	b = openTab(GinkgoT(), document)
})

var _ = BeforeEach(func() {
	b.resize(1400, 900)
	b.visit("#/nothing")
})

var _ = AfterEach(func() { b.expectQuiet() })

// recorded returns the IDs of the cases on which an engine's result is wanted.
func recorded(engine string, wanted func(result) bool) (ids []string) {
	for _, r := range goldens.Results {
		if r.Engine == engine && wanted(r) {
			ids = append(ids, r.Case)
		}
	}
	return ids
}

func failing(r result) bool {
	return r.Verdict == "fail" || r.Verdict == "crash" || r.Verdict == "timeout"
}

func resultOf(id, engine string) result {
	return goldens.Results[slices.IndexFunc(goldens.Results, func(r result) bool { return r.Case == id && r.Engine == engine })]
}

var _ = Describe("the site", func() {
	It("is under 3 MB", func() { Expect(len(document)).To(BeNumerically("<", 3_000_000)) })

	It("says so when a link leads nowhere", func() {
		for _, fragment := range []string{"#/case/gone", "#/case/%E0", "#/nothing", "#/upgrade?from=x"} {
			b.visit(fragment)
			Expect(b.heading()).To(HavePrefix("There "), fragment)
		}
	})

	It("would notice a console error or a request", func() {
		eval[bool](b, `console.error('x'), fetch('absent.txt').catch(() => true)`)
		var seen []string
		Eventually(func() []string {
			seen = append(seen, b.drain()...)
			return seen
		}).Should(ContainElements("console.error", ContainSubstring("absent.txt")))
		b.do(chromedp.Reload())
		b.drain()
	})

})

var _ = It("keeps markup in cases and engine output as text", func() {
	const markup = `</script><img src=x onerror=console.log(1)><b>`
	dir := GinkgoT().TempDir()
	Expect(os.WriteFile(filepath.Join(dir, "a <img> #?%.txtar"), []byte(`title: "`+markup+`\u202e"
basis: documented
note: "`+markup+`"
sources: ["javascript:console.log(1)", "https://example.com/1"]
expect: {assert: [{path: "$[*]", count: 1}]}
-- kustomization.yaml --
resources: ["<img src=y>"]
-- <img src=z> --
`+markup+"\x1b[31m\n"), 0o666)).To(Succeed())
	b := openTab(GinkgoT(), kustcheck(GinkgoT(), 1, "run", "--cases", dir, "--no-cache", "--format", "html"))

	b.click(".gate summary")
	Eventually(b.texts).WithArguments(".gate pre").Should(HaveLen(1))
	Expect(b.texts(".gate")).To(HaveExactElements(And(HavePrefix("FAIL"), ContainSubstring("<img src=y>"))))
	b.enter("search", "<img")
	b.click("a.title")
	Eventually(b.heading).Should(Equal(markup + `\u202e`))
	Expect(b.texts(".file")).To(ContainElement("<img src=z>not shown exactly" + markup + `\x1b[31m` + "\n"))
	Expect(b.texts(".file .copy, .heading .copy")).To(HaveLen(1), "only the kustomization is shown exactly")
	Expect(b.texts(".outcome pre")).To(ContainElement(ContainSubstring("<img src=y>")))
	Expect(b.texts(".sources li")).To(HaveLen(2))
	Expect(b.texts(".sources a")).To(HaveExactElements("https://example.com/1"))
	Expect(b.texts("img")).To(BeEmpty())
	b.visit("#/cases?<img src=v>=<img src=w>")
	Expect(b.texts(".ignored code")).To(HaveExactElements("<img src=v>=<img src=w>"))
})
