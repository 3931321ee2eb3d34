package browsertest

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// place is what Back has to restore.
type place struct {
	Rows       int
	Open       []string
	Top, Left  float64
	FocusedTop float64
}

func currentPlace() place {
	return eval[place](b, `%s.then(() => ({
		Rows: document.querySelectorAll('.rows > li').length,
		Open: [...document.querySelectorAll('details[open]')].map(fold => fold.dataset.fold),
		Top: scrollY, Left: document.querySelector('.scores')?.scrollLeft ?? 0,
		FocusedTop: document.activeElement.getBoundingClientRect().top,
	}))`, painted)
}

var _ = Describe("Back", func() {
	// leaveBy follows the last link that a selector matches, and returns the place that it left.
	leaveBy := func(selector string) place {
		eval[bool](b, `[...document.querySelectorAll(%q)].at(-1).focus(), true`, selector)
		left, heading := currentPlace(), b.heading()
		Expect(left.Top).To(BeNumerically(">", 500))
		b.do(chromedp.KeyEvent(kb.Enter))
		Eventually(b.heading).ShouldNot(Equal(heading))
		Expect(currentPlace().Top).To(BeZero())
		return left
	}
	back := func() { eval[bool](b, `history.back(), true`) }

	It("restores open rows, the scroll position and the focus, and so does a reload", func() {
		b.visit("#/upgrade")
		b.showAll()
		const row = "[data-effect=fixed] li:last-child"
		b.click(row + " summary")
		Eventually(b.texts).WithArguments(row + " .halves").Should(HaveLen(1))
		b.click("[data-effect=changed] li summary")
		left := leaveBy(row + " p a")
		Expect(left.Open).To(HaveLen(2))
		back()
		Eventually(currentPlace).Should(Equal(left))
		b.do(chromedp.Reload())
		Eventually(currentPlace).Should(Equal(left))
	})

	It("restores a list beyond its first page", func() {
		b.visit("#/cases")
		b.click("nav [data-view=cases]") // the same URL again
		b.click(".more")
		left := leaveBy("a.title")
		Expect(left.Rows).To(Equal(100))
		back()
		Eventually(currentPlace).Should(Equal(left))
	})

	It("restores the matrix in both directions", func() {
		b.resize(375, 700)
		b.visit("#/")
		eval[bool](b, `document.querySelector('.scores').scrollLeft = 120, %s`, painted)
		left := leaveBy(".scores .label a")
		back()
		Eventually(currentPlace).Should(Equal(left))
	})
})

var _ = DescribeTable("typing in a picker selects what was typed",
	func(fragment, id, typed, want string) {
		b.visit(fragment)
		eval[bool](b, `typing.id = '', window.picked = document.getElementById(%q), picked.focus(), true`, id)
		b.do(chromedp.KeyEvent(typed))
		Expect(eval[string](b, `document.getElementById(%q).value`, id)).To(Equal(want))
		Expect(b.fragment()).To(ContainSubstring("=" + want))
		Expect(eval[bool](b, `document.activeElement === picked`)).To(BeTrue(), "the list was replaced, so a screen reader would lose it")
	},
	Entry(nil, "#/upgrade", "to", "5.4.2", "kustomize@v5.4.2"),
	Entry(nil, "#/upgrade", "from", "v5.6", "kustomize@v5.6.0"),
	Entry(nil, "#/upgrade", "from-product", "kub", "kubectl"),
	Entry(nil, "#/upgrade", "from-product", "argo cd", "argocd"),
	Entry(nil, "#/upgrade?from=argocd@v2.12", "from", "2.1", "argocd@v2.1"),
	Entry(nil, "#/cases?feature=helm-namespace", "feature", "helm", "helm"),
	Entry(nil, "#/cases", "area", "replac", "replacements"),
	Entry(nil, "#/cases", "verdict", "fail", "fail"),
	Entry(nil, "#/cases", "basis", "dd", "documented"),
)

var _ = DescribeTable("what a URL asks for in vain is named, and the rest still applies",
	func(good, bad, why string) {
		b.visit(good)
		want := b.heading()
		Expect(b.texts(".ignored")).To(BeEmpty())
		view, query, _ := strings.Cut(good, "?")
		b.visit(view + "?" + bad + "&" + query)
		Expect(b.texts(".ignored")).To(HaveExactElements(HavePrefix("Ignored " + bad + " in the address. " + why)))
		Expect(b.texts("#announce")).To(HaveExactElements(HavePrefix("Ignored")))
		Expect(b.heading()).To(Equal(want))
	},
	Entry(nil, "#/cases?area=helm", "verdict=broken", "There is no such verdict. The choices are failing, "),
	Entry(nil, "#/cases?area=helm", "verdict=constructor", "There is no such verdict."),
	Entry(nil, "#/cases?area=helm", "features=labels", "This page takes only q, area, feature, "),
	Entry(nil, "#/cases?area=helm", "engine=kustomize@v9.9.9", "There are no results for kustomize@v9.9.9."),
	Entry(nil, "#/cases?area=helm", "differs=0", "There is no such value."),
	Entry(nil, "#/cases?area=helm", "area=labels", "It is given twice"),
	Entry(nil, "#/cases?basis=counted", "area=nowhere", "There is no such area."),
	Entry(nil, "#/?engine=flux@v2.4", "rows=cases", "There is no such kind of row."),
	Entry(nil, "#/upgrade?from=kubectl@1.24.3", "only=broken", "There is no such effect."),
	Entry(nil, "#/case/"+fixedCase, "engine=argocd@v1.6", "There are no results for Argo CD 1.6, which ships kustomize v3.6.1."),
)

var _ = DescribeTable("a URL of the first release still works",
	func(fragment, heading string) {
		b.visit(fragment)
		Expect(b.heading()).To(MatchRegexp(heading))
		Expect(b.texts(".ignored")).To(BeEmpty())
	},
	Entry(nil, "#/?rows=area", "^What each"),
	Entry(nil, "#/cases?q=patch+delete&area=patches&differs=1", "^[1-9]"),
	Entry(nil, "#/cases?feature=yaml&basis=counted&engine=kubectl%401.24.3&verdict=failing", "^[1-9]"),
	Entry(nil, "#/cases?engine=library&verdict=crash+or+hang", "^[1-9]"),
	Entry(nil, "#/cases?engine=flux%40v1.41.0&verdict=judged", "^[1-9]"),
	Entry(nil, "#/upgrade?from=kubectl%401.29.4&to=reference&only=newly+supported", "^From kubectl 1.29.4 to reference$"),
)
