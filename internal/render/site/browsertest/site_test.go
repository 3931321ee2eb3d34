package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const (
	older     = "kustomize@v4.5.7"
	newer     = "kustomize@v5.8.2"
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
}

type runCase struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Basis string `json:"basis"`
	Text  string `json:"text"`
}

func report[T any](t testingT, args ...string) (parsed T) {
	t.Helper()
	NewWithT(t).Expect(json.Unmarshal(kustcheck(t, 0, append([]string{"report", "--format", "json"}, args...)...), &parsed)).To(Succeed())
	return parsed
}

var _ = Describe("the site of the goldens", Ordered, ContinueOnFailure, func() {
	var b *tab
	var goldens run
	BeforeAll(func() {
		goldens = report[run](GinkgoT())
		b = openTab(GinkgoT(), kustcheck(GinkgoT(), 0, "report", "--format", "html"))
	})
	BeforeEach(func() { b.visit("#/") })
	AfterEach(func() { b.expectQuiet() })

	// listedInFull presses "Show more" until nothing is left.
	listedInFull := func(within string) []string {
		eval[bool](b, `(() => { for (let more; more = document.querySelector('.more:not([hidden])');) more.click(); return true; })()`)
		return b.texts(within + " .facts code")
	}

	It("opens on each release's conformance, beside what that leaves out", func() {
		totals := report[struct {
			Engines []struct {
				Name        string
				Conformance struct{ Pass, Fail, Unsupported int }
			}
		}](GinkgoT(), "--by-feature", "--engine", older, "--engine", newer)
		Expect(totals.Engines).To(HaveLen(2))
		for _, engine := range totals.Engines {
			column, s := slices.Index(b.texts(".names th"), strings.Replace(engine.Name, "@", "", 1)), engine.Conformance
			Expect(b.texts(fmt.Sprintf(".figure td:nth-of-type(%d)", column+1))[:2]).To(HaveExactElements(
				fmt.Sprintf("%.1f%%", float64(1000*s.Pass/(s.Pass+s.Fail))/10), fmt.Sprint(s.Unsupported)))
		}
	})

	It("leads from a cell to the failures that it counts", func() {
		const cell = `a.cell[aria-label^="components on ` + older + `"]`
		mark := b.texts(cell)
		b.click(cell)
		Eventually(b.listed).Should(ContainElement(fixedCase))
		Expect(mark).To(HaveExactElements(fmt.Sprint("✗", len(b.listed()))))
	})

	It("searches by title, and opens a case, by keyboard alone", func() {
		title := goldens.Cases[slices.IndexFunc(goldens.Cases, func(c runCase) bool { return c.ID == fixedCase })].Title
		// Unlike a keyboard, the driver types the slash even though the page has consumed its key.
		b.do(chromedp.KeyEvent("/"), chromedp.KeyEvent(kb.Backspace), chromedp.KeyEvent(title))
		Expect(b.listed()[0]).To(Equal(fixedCase))
		b.do(chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Enter))
		Eventually(b.heading).Should(Equal(title))
		Expect(b.texts("figcaption")).To(ContainElements("kustomization.yaml", "owner/kustomization.yaml"))
		Expect(b.texts(".claims li")).To(ContainElement(ContainSubstring("annotations.owner")))
		Expect(b.texts(".workaround a")).To(HaveLen(1))
		Expect(b.texts(".outcome:has(.fail)")).To(ContainElement(ContainSubstring(older)))
		Expect(b.texts(".outcome:has(.pass)")).To(ContainElement(ContainSubstring(newer)))
		Expect(b.texts(".sources a")).To(ContainElement(HaveSuffix("/5141")))
		Expect(b.texts(".command code")).To(HaveExactElements(HaveSuffix("--focus '^" + fixedCase + "$'")))

		b.do(chromedp.Reload())
		Expect(b.heading()).To(Equal(title))
	})

	It("searches by issue number", func() {
		for _, query := range []string{"5141", "#5141", "https://github.com/kubernetes-sigs/kustomize/issues/5141"} {
			b.enter("search", query)
			Expect(b.listed()).To(ContainElement(fixedCase), query)
		}
		b.enter("search", "#514")
		Expect(b.listed()).NotTo(ContainElement(fixedCase))
	})

	It("searches by an error that names other things than any case does", func() {
		b.enter("search", "Error: add operation does not apply: doc is missing path: \"/spec/shoppingBaskets/-\": missing value")
		Expect(b.texts(".error")).NotTo(BeEmpty())
		Expect(b.texts(".error")[0]).To(ContainSubstring("add operation does not apply: doc is missing path"))
		b.enter("search", "quick brown vixens yodel")
		Expect(b.texts(".empty")).To(HaveLen(1))
	})

	It("filters, and keeps the filters over a reload", func() {
		var want []string
		for _, r := range goldens.Results {
			confirmed := func(c runCase) bool { return c.ID == r.Case && c.Basis == "confirmed" }
			failsOnOlder := r.Engine == older && r.Verdict == "fail"
			if failsOnOlder && strings.HasPrefix(r.Case, "components/") && slices.ContainsFunc(goldens.Cases, confirmed) {
				want = append(want, r.Case)
			}
		}
		Expect(want).NotTo(BeEmpty())
		b.click(`nav a[href="#/cases"]`)
		Eventually(b.listed).Should(HaveLen(50))
		for id, value := range map[string]string{"area": "components", "basis": "confirmed", "verdict": "fail", "engine": older} {
			b.enter(id, value)
		}
		Expect(b.listed()).To(Equal(want))
		b.do(chromedp.Reload())
		Expect(b.listed()).To(Equal(want))
		Expect(eval[string](b, `document.getElementById('engine').value`)).To(Equal(older))
	})

	It("filters by difference between releases", func() {
		notPassed := map[string]bool{}
		for _, r := range goldens.Results {
			notPassed[r.Case] = notPassed[r.Case] || strings.HasPrefix(r.Engine, "ku") && r.Verdict != "pass"
		}
		b.visit("#/cases")
		b.click("#differs")
		Expect(listedInFull("")).To(And(ContainElement(fixedCase), HaveEach(Satisfy(func(id string) bool { return notPassed[id] }))))
	})

	It("shows an upgrade, and a downgrade, as the command does", func() {
		b.click(`nav a[href="#/upgrade"]`)
		Eventually(b.heading).Should(HavePrefix("From "))
		for _, pair := range [][2]string{{older, newer}, {newer, older}} {
			b.enter("from", pair[0])
			b.enter("to", pair[1])
			b.do(chromedp.Reload())
			want := map[string][]string{}
			for _, change := range report[struct {
				Changes []struct{ Case, Effect string }
			}](GinkgoT(), "--from", pair[0], "--to", pair[1]).Changes {
				want[change.Effect] = append(want[change.Effect], change.Case)
			}
			Expect(want).To(HaveKey("regressed"))
			for _, effect := range []string{"regressed", "changed", "fixed", "newly supported"} {
				Expect(listedInFull(fmt.Sprintf("[data-effect=%q]", effect))).To(HaveExactElements(want[effect]), effect)
			}
		}
		Expect(b.texts(".pickers .tag")).To(ContainElement("Argo CD 2.5–2.6"))
	})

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

	// SCREENSHOTS names a directory to keep a picture of each view in.
	DescribeTable("fits the window", func(look, scheme string, width, height int) {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		Expect(err).NotTo(HaveOccurred())
		b.do(chromedp.EmulateViewport(int64(width), int64(height)))
		views := []struct{ name, address string }{
			{name: "cases", address: "#/cases?differs=1"},
			{name: "case", address: "#/case/" + fixedCase},
			{name: "upgrade", address: "#/upgrade"},
			{name: "overview", address: "#/"},
		}
		for _, view := range views {
			b.visit(view.address)
			if dir := os.Getenv("SCREENSHOTS"); dir != "" {
				png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
				Expect(err).NotTo(HaveOccurred())
				Expect(os.WriteFile(filepath.Join(dir, view.name+"-"+look+".png"), png, 0o666)).To(Succeed())
			}
			Expect(eval[int](b, `document.documentElement.scrollWidth`)).To(BeNumerically("<=", width), view.name)
			Expect(eval[string](b, `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128 ? 'dark' : 'light'`)).To(Equal(scheme))
		}
	},
		Entry("in light", "light", "light", 1400, 900),
		Entry("in dark", "dark", "dark", 1400, 900),
		Entry("of a phone", "phone", "light", 375, 900),
	)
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

	Expect(b.texts(".gate")).To(HaveExactElements(And(HavePrefix("FAIL"), ContainSubstring("<img src=y>"))))
	b.enter("search", "<img")
	b.click("a.title")
	Eventually(b.heading).Should(Equal(markup + `\u202e`))
	Expect(b.texts(".file")).To(ContainElement("<img src=z>" + markup + `\x1b[31m` + "\n"))
	Expect(b.texts(".outcome pre")).To(ContainElement(ContainSubstring("<img src=y>")))
	Expect(b.texts(".sources li")).To(HaveLen(2))
	Expect(b.texts(".sources a")).To(HaveExactElements("https://example.com/1"))
	Expect(b.texts("img")).To(BeEmpty())
})
