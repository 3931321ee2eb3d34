package browsertest

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

type upgradeReport struct {
	To      string
	Changes []struct {
		Case, Effect  string
		StopsBuilding bool
		From, To      result
	}
}

// sections returns the IDs that the upgrade view lists under each heading.
func sections() map[string][]string {
	b.showAll()
	return eval[map[string][]string](b, `Object.fromEntries([...document.querySelectorAll('[data-effect]')]
		.map(section => [section.dataset.effect, [...section.querySelectorAll('.facts code')].map(id => id.textContent)]))`)
}

var _ = Describe("an upgrade", func() {
	DescribeTable("is what the command reports", func(from, to string) {
		b.visit("#/upgrade?from=" + url.QueryEscape(from) + "&to=" + url.QueryEscape(to))
		want := map[string][]string{}
		for _, change := range report[upgradeReport](GinkgoT(), "--from", from, "--to", to).Changes {
			if change.StopsBuilding {
				change.Effect = "stopped building"
			}
			want[change.Effect] = append(want[change.Effect], change.Case)
		}
		Expect(sections()).To(And(Not(BeEmpty()), Equal(want)))
	},
		Entry(nil, older, newer),
		Entry(nil, newer, older),
		Entry(nil, newer, "kubectl@1.20.3"),
		Entry(nil, "argocd@v2.3", "argocd@v3.3.1"),
		Entry(nil, "flux@v2.2", "flux@v2.7"),
		Entry(nil, newer, "flux@v1.41.0"),
		Entry(nil, argoDiff, "reference"),
	)

	It("puts first whatever built before and fails now, whatever its basis", func() {
		const to = "kustomize@v5.6.0"
		builtBefore := recorded(older, func(r result) bool { return !r.NotRun && r.Error == "" })
		want := recorded(to, func(r result) bool { return r.Error != "" && slices.Contains(builtBefore, r.Case) })
		Expect(want).To(ContainElements("patches/bare-file-names", "replacements/target-field-missing", "replacements/create-with-pattern"))
		b.visit("#/upgrade?from=" + older + "&to=" + to)
		Expect(b.texts(".tile")[0]).To(Equal(fmt.Sprint(len(want), "stopped building")))
		Expect(b.listed()[:len(want)]).To(Equal(want))
		Expect(sections()["changed"]).NotTo(ContainElement(BeElementOf(want)))
		b.visit("#/upgrade?from=" + older + "&to=" + to + "&only=regressed")
		Expect(b.listed()).To(And(ContainElement("patches/bare-file-names"), Not(ContainElement("replacements/target-field-missing"))))
	})

	It("offers products and their versions, and no neighbour that cannot build", func() {
		b.visit("#/upgrade")
		Expect(b.texts(".pickers .tag")).To(ContainElement("Argo CD 2.5–2.6"))
		Expect(b.texts("#to-product option")).To(HaveExactElements("kustomize", "kubectl", "Argo CD", "Flux", "other engines"))
		b.enter("to-product", "other")
		Expect(b.texts("#to option")).To(And(ContainElement("reference"), Not(ContainElement(MatchRegexp("argocd|apply-setters")))))
		b.enter("from-product", "kubectl")
		b.enter("from", "kubectl@1.25")
		b.enter("to-product", "flux")
		b.enter("to", "flux@v2.4")
		b.do(chromedp.Reload())
		Expect(b.fragment()).To(Equal("#/upgrade?from=kubectl@1.25&to=flux@v2.4"))
		Expect(b.heading()).To(Equal("From kubectl 1.25 to Flux 2.4"))
		Expect(b.texts(".stand-in")).To(HaveExactElements(
			HavePrefix("kubectl 1.25 ships kustomize v4.5.7."), And(ContainSubstring("kustomize@v5.4.3"), ContainSubstring("load restrictor"))))
		Expect(b.texts(".command code")).To(HaveExactElements("kustcheck compare . --from kubectl@1.25.0 --to flux@v2.4"))
	})

	It("takes the name of Argo CD's diff code for that release of Argo CD", func() {
		b.visit("#/upgrade?from=" + older + "&to=argocd@v3.2")
		want := sections()
		b.visit("#/upgrade?from=kustomize%40v4.5.7&to=argocd%40v3.2.12")
		Expect(b.heading()).To(Equal("From kustomize v4.5.7 to Argo CD 3.2.12"))
		Expect(sections()).To(And(HaveKey("fixed"), Equal(want)))
	})

	It("says when the nearest recorded release stands in, and when none is near", func() {
		b := openTab(GinkgoT(), kustcheck(GinkgoT(), 0, "report", "--format", "html", "--focus", "^components/",
			"--engine", "kubectl@1.23.6", "--engine", "kustomize@v5.7.1"))
		b.visit("#/upgrade?from=argocd@v2.3&to=argocd@v3.1")
		Expect(b.texts(".stand-in")).To(HaveExactElements(
			"Argo CD 2.3 ships kustomize v4.4.1. kubectl@1.23.6 stands in, which has that kustomize.",
			"Argo CD 3.1 ships kustomize v5.7.0, which is not recorded. "+
				"The nearest recorded release, kustomize@v5.7.1, stands in, and may differ from it."))
		b.visit("#/upgrade?from=kustomize@v5.7.0&to=kustomize@v5.7.1")
		Expect(b.texts(".notice")).To(HaveExactElements(
			HavePrefix("kustomize v5.7.0 is not recorded."), HaveSuffix("what differs between them is not recorded.")))
		b.visit("#/upgrade?from=argocd@v2.9")
		Expect(b.heading()).To(Equal("There are no results for Argo CD 2.9, which ships kustomize v5.2.1"))
		Expect(b.texts(".tile")).To(BeEmpty())
	})

	It("shows the lines that change where the verdict does not", func() {
		const head = "a: 1\nb: 1\nc: 1\nd: 1\n"
		b := siteOf([]string{older, newer}, verdictCase{id: "a", verdicts: "ff", outputs: map[string]string{
			older: head + "gone: 1\ne: 1\n", newer: head + "e: 1\nnew: 1\n",
		}})
		b.visit("#/upgrade")
		b.click("[data-effect=changed] summary")
		Eventually(b.texts).WithArguments(".lines").Should(HaveExactElements(
			HavePrefix("…\n  b: 1\n  c: 1\n  d: 1\n- gone: 1\n  e: 1\n+ new: 1\n")))
	})

	It("labels each output and error with the engine asked for, and shows that engine's own", func() {
		const from, to = "kubectl@1.22.4", "kustomize@v5.3.0"
		b.visit("#/upgrade?from=" + from + "&to=" + to)
		b.showAll()
		for range 2 { // the rows, and then the outputs in them
			eval[bool](b, `document.querySelectorAll('details').forEach(fold => fold.open = true), %s`, painted)
		}
		Eventually(b.texts).WithArguments(".outcome details pre").ShouldNot(BeEmpty())
		cards := eval[[]struct{ Case, Engine, Label, Output, Error string }](b, `[...document.querySelectorAll('.outcome')].map(card => ({
			Case: card.closest('.change').dataset.fold, Engine: card.querySelector('code').textContent,
			Label: card.querySelector('summary, .caption')?.textContent ?? '',
			Output: card.querySelector(':scope > details pre')?.textContent ?? '', Error: card.querySelector('.message')?.textContent ?? '',
		}))`)
		// Only the report of an upgrade holds the output of a pass.
		reported := map[[2]string]result{}
		for _, change := range report[upgradeReport](GinkgoT(), "--from", from, "--to", to).Changes {
			reported[[2]string{change.Case, from}] = change.From
			reported[[2]string{change.Case, to}] = change.To
		}
		Expect(cards).To(HaveLen(len(reported)))
		for _, card := range cards {
			want := reported[[2]string{card.Case, card.Engine}]
			Expect(card.Label).To(Or(BeEmpty(), Equal("Output of "+card.Engine), Equal("Error from "+card.Engine)))
			if shownExactly := !strings.ContainsAny(card.Output+card.Error, `\…`); shownExactly {
				Expect([]string{card.Output, card.Error}).To(HaveExactElements(want.Output, want.Error), card.Case)
			}
		}
	})
})
