package browsertest

import (
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("the list of cases", func() {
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
		b.click(`nav [data-view=cases]`)
		Eventually(b.listed).Should(HaveLen(50))
		b.enter("engine-product", "kustomize")
		for id, value := range map[string]string{"area": "components", "basis": "confirmed", "verdict": "fail", "engine": older} {
			b.enter(id, value)
		}
		Expect(b.listed()).To(Equal(want))
		b.do(chromedp.Reload())
		Expect(b.listed()).To(Equal(want))
		Expect(eval[string](b, `document.getElementById('engine').value`)).To(Equal(older))
	})

	It("filters by difference between releases", func() {
		b := siteOf([]string{older, "kustomize@v5.6.0", newer},
			verdictCase{id: "fixed", verdicts: "ffp"},
			verdictCase{id: "sound", verdicts: "ppp"},
			verdictCase{id: "new", verdicts: "upp"},
			verdictCase{id: "partly-recorded", verdicts: "fff", outputs: map[string]string{newer: "v: 1"}},
			verdictCase{id: "other-content", verdicts: "fff", outputs: map[string]string{"kustomize@v5.6.0": "v: 1", newer: "v: 2"}})
		b.visit("#/cases")
		b.click("#differs")
		Expect(b.listed()).To(HaveExactElements("fixed", "other-content"))
	})

	It("filters by a product's version", func() {
		b.visit("#/cases?engine=argocd@v2.6.15&verdict=failing")
		b.showAll()
		Expect(b.listed()).To(Equal(recorded(older, failing)))
		Expect(b.texts(".picker :checked")).To(HaveExactElements("Argo CD", "2.6.15"))
		Expect(b.texts(".stand-in")).To(HaveExactElements(HavePrefix("Argo CD 2.6.15 ships kustomize v4.5.7.")))
	})

	It("lists for a neighbour only the cases that it can run", func() {
		for _, released := range []string{"#/cases?engine=argocd%40v3.2.12", "#/cases?engine=argocd%40v3.2.12&verdict=judged"} {
			b.visit(released)
			b.showAll()
			Expect(b.listed()).To(And(Not(BeEmpty()), Equal(recorded(argoDiff, func(r result) bool { return !r.NotRun }))))
			Expect(b.texts(".notice")).To(HaveExactElements(And(ContainSubstring("Argo CD’s diff code"), HaveSuffix("see Argo CD 3.2."))))
		}
	})
})
