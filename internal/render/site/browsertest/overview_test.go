package browsertest

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("the overview", func() {
	BeforeEach(func() { b.visit("#/") })

	It("opens on each release's conformance, beside what that leaves out", func() {
		totals := report[struct {
			Engines []struct {
				Name        string
				Conformance struct{ Pass, Fail, Unsupported int }
			}
		}](GinkgoT(), "--by-feature", "--engine", older, "--engine", newer)
		Expect(totals.Engines).To(HaveLen(2))
		for _, engine := range totals.Engines {
			column, s := slices.Index(b.texts(".names th"), strings.TrimPrefix(engine.Name, "kustomize@")), engine.Conformance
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

	It("says, without a hover, since when a feature exists and which releases do not support it", func() {
		const row = `.scores tr:has(a[href^="#/cases?feature=overlays&"])`
		Expect(recorded("kubectl@1.20.3", func(r result) bool { return r.Verdict == "pass" })).NotTo(BeEmpty())
		Expect(b.texts(".names th")[0]).To(Equal("kubectl1.20.3"))
		Expect(b.seen(row + " th")).To(HaveExactElements(ContainSubstring("since v2.1.0")))
		Expect(b.seen(row + " td")[:2]).To(HaveExactElements("not supported", HavePrefix("✗")))
	})

	It("marks as not supported just what the feature table does", func() {
		want := map[string]int{}
		for _, feature := range report[struct {
			Features []struct {
				Name           string
				NotSupportedBy []string
			}
		}](GinkgoT(), "--by-feature").Features {
			if len(feature.NotSupportedBy) > 0 {
				want[feature.Name] = len(feature.NotSupportedBy)
			}
		}
		Expect(want).To(HaveKey("sortOptions"))
		Expect(eval[map[string]int](b, `Object.fromEntries([...document.querySelectorAll('.scores td:has(.lacks)')]
			.map(cell => [cell.parentNode.querySelector('th span').textContent, cell.colSpan]))`)).To(Equal(want))
	})

	DescribeTable("keeps each release's name in view, above its column", func(width int) {
		b.resize(width, 700)
		for _, left := range []int{0, 9999} {
			eval[bool](b, `scrollTo(0, 1500), document.querySelector('.scores').scrollLeft = %d, %s`, left, painted)
			Expect(eval[float64](b, `document.querySelector('.matrix').getBoundingClientRect().top`)).To(BeNumerically("<", -500))
			Expect(eval[float64](b, `document.querySelector('.names').getBoundingClientRect().top`)).To(BeZero())
			const lefts = `[...document.querySelectorAll(%q)].map(cell => Math.round(cell.getBoundingClientRect().left))`
			Eventually(func() []int { return eval[[]int](b, lefts, ".names th") }).Should(Equal(eval[[]int](b, lefts, ".chart td")))
		}
	}, Entry(nil, 1400), Entry(nil, 1279), Entry(nil, 1100), Entry(nil, 375))

	It("speaks of the version that the reader runs, which goes along to the other views", func() {
		b.visit("#/?engine=kustomize@v5.6.0")
		figure := b.texts(".tile b")[0]
		b.enter("engine-product", "argocd")
		Expect(b.fragment()).To(Equal("#/?engine=argocd@v3.0"))
		Expect(b.texts(".tile")[0]).To(HavePrefix(figure + "conformance of Argo CD 3.0"))
		Expect(b.texts(".names .chosen")).To(HaveExactElements("v5.6.0"))
		b.click("nav [data-view=upgrade]")
		Eventually(b.heading).Should(HavePrefix("From Argo CD 3.0 to Argo CD 3."))
	})
})
