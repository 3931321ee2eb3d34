package job_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// careless is the report of a job that masks nothing.
type careless struct {
	Nested map[string][]*string
	Long   string
	hidden string
}

func (c *careless) Page(reports.Style) page.Page {
	p := page.Page{Checks: []page.Check{{Name: "check", Failure: c.hidden}}}
	p.Add(page.Line{page.Text(text.Head(c.Long, 9))}, page.Listing{Text: c.hidden})
	return p
}

var _ = Describe("a console that has learnt a Secret", func() {
	const value = `otter<"&|*seal`
	var console *job.Console
	var log *strings.Builder
	BeforeEach(func() {
		log = &strings.Builder{}
		console = &job.Console{Stderr: log}
		console.Secrets.LearnBuild(nil, "kind: Secret\nstringData: {a: '"+value+"'}\n")
	})

	It("masks any report before it is cut short or escaped", func() {
		report := &careless{Nested: map[string][]*string{value: {new(value)}}, Long: value, hidden: value}
		result, err := console.Screen(job.Result{Report: report}, nil)
		Expect(err).NotTo(HaveOccurred())
		for _, format := range reports.Formats() {
			Expect(reports.Render(result.Report, format, reports.Style{})).
				To(SatisfyAll(ContainSubstring("masked"), Not(MatchRegexp("otter|seal"))), string(format))
		}
		Expect(*report.Nested[value][0]).To(Equal(value))
	})

	It("refuses data that holds it", func() {
		Expect(console.Screen(job.Result{Data: []byte(value)}, nil)).Error().To(MatchError(ContainSubstring("not written")))
	})

	It("masks its log", func() {
		console.Logf("cannot use %q", value)
		Expect(log.String()).To(Equal("cannot use \"(masked)\"\n"))
	})
})
