package page_test

import (
	"fmt"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/render/page"
)

var _ = Describe("annotations", func() {
	failing := func(n int) (p page.Page) {
		for i := range n {
			p.Checks = append(p.Checks, page.Check{Suite: "e", Name: fmt.Sprint("dir-", i), Failure: "changed", Detail: fmt.Sprint("+ line ", i)})
		}
		return p
	}
	commands := regexp.MustCompile(`(?m)^\s*::.*`)

	It("are one for each failure, up to the ten that GitHub shows", func() {
		out := string(failing(10).Annotations())
		Expect(commands.FindAllString(out, -1)).To(HaveLen(10))
		Expect(out).NotTo(ContainSubstring("more"))
	})

	It("count the failures beyond that, and leave them in the log", func() {
		out := string(failing(25).Annotations())
		shown := commands.FindAllString(out, -1)
		Expect(shown).To(HaveLen(10))
		Expect(shown[9]).To(HavePrefix("::error title=16 more errors::"))
		for i := 9; i < 25; i++ {
			Expect(shown[9]).To(ContainSubstring("%%0Adir-%d (e)", i))
			Expect(out).To(ContainSubstring("\nerror: dir-%d (e)\n  │ changed\n  │ + line %[1]d\n", i))
		}
	})

	It("keep the text of those failures from being a command", func() {
		p := failing(10)
		for _, s := range awkward {
			p.Checks = append(p.Checks, page.Check{Suite: s, Name: s, Failure: "failed", Detail: s})
		}
		_, log, _ := strings.Cut(string(p.Annotations()), "\nerror: ")
		Expect(log).NotTo(BeEmpty())
		expectInert([]byte(log), "the log")
	})

	It("give warnings ten of their own", func() {
		p := failing(10)
		p.Checks = append(p.Checks, page.Check{Suite: "e", Name: "idle", Skip: "--include x matches nothing", Warn: true})
		Expect(string(p.Annotations())).To(HaveSuffix("\n::warning title=idle (e)::--include x matches nothing\n"))
	})
})

var _ = It("gives JUnit a class name that Jenkins does not split", func() {
	Expect(page.Page{Checks: []page.Check{{Suite: "kustomize@v5.4.3", Name: "a.b"}}}.JUnit()).To(And(
		ContainSubstring(`<testsuite name="kustomize@v5.4.3"`), ContainSubstring(`<testcase name="a.b" classname="kustomize@v5_4_3"`)))
})
