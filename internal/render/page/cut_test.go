package page_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/render/page"
)

var _ = It("Markdown that is cut anywhere fits, keeps its outcome, and leaves no listing open", func() {
	p := page.Page{Title: "report"}
	for range 5 {
		p.Add(page.Line{page.Text("a line")}, page.Listing{Text: "```text\n## inside\n" + strings.Repeat("é\n", 20)})
	}
	p.Add(page.Heading{page.Text("the outcome")})
	whole := string(p.Markdown())
	Expect(page.CutMarkdown(whole, len(whole))).To(Equal(whole))
	for limit := 150; limit < len(whole); limit++ {
		cut := page.CutMarkdown(whole, limit)
		Expect(len(cut)).To(BeNumerically("<=", limit))
		Expect(cut).To(HaveSuffix("go on.**\n\n## the outcome\n"))
		Expect(strings.Count(cut, "\n````text\n")).To(Equal(strings.Count(cut, "\n````\n")), cut)
	}
})
