package page_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/render/page"
)

var _ = Describe("Shorten", func() {
	large := "A a\n  + added\n" + strings.Repeat("    + k: v\n", 500)

	It("cuts a large resource, and keeps the change after it", func() {
		short := page.Shorten(page.Listing{Text: large + "B b\n  ~ v: 1 → 2", Diff: true}, 30, "see above").Text
		Expect(short).To(HaveSuffix("    + k: v\n    … 475 more lines; see above\nB b\n  ~ v: 1 → 2"))
		Expect(strings.Split(short, "\n")).To(HaveLen(30))
	})

	It("counts every line that it leaves out at the end", func() {
		short := page.Shorten(page.Listing{Text: strings.Repeat(large, 4) + "end", Diff: true}, 30, "see above").Text
		Expect(short).To(HaveSuffix("    … 492 more lines; see above\n… 503 more lines; see above"))
	})

	It("cuts other text only at its end", func() {
		Expect(page.Shorten(page.Listing{Text: large + "end"}, 3, "see above").Text).
			To(Equal("A a\n  + added\n    + k: v\n… 500 more lines; see above"))
	})
})
