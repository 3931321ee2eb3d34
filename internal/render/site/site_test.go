package site_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/net/html"

	"github.com/kustcheck/kustcheck/internal/render/site"
)

func TestSite(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "site")
}

// document is the parts of a site that a browser acts on.
type document struct {
	policy          string
	styles, scripts []string
}

func parse(markup []byte) (d document) {
	GinkgoHelper()
	root, err := html.Parse(bytes.NewReader(markup))
	Expect(err).NotTo(HaveOccurred())
	for node := range root.Descendants() {
		switch {
		case node.Type != html.ElementNode:
		case node.Data == "style":
			d.styles = append(d.styles, node.FirstChild.Data)
		case node.Data == "script":
			d.scripts = append(d.scripts, node.FirstChild.Data)
		case node.Data == "meta" && node.Attr[0].Val == "Content-Security-Policy":
			d.policy = node.Attr[1].Val
		}
	}
	return d
}

func allowed(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

var _ = Describe("the site", func() {
	const awkward = "</script><script>alert(1)</script><!--\n::error::x ##[error]x \u202e"
	data := site.Data{Cases: []site.Case{{ID: "a", Title: awkward}}}
	var markup []byte
	BeforeEach(func() {
		var err error
		markup, err = site.Render(data)
		Expect(err).NotTo(HaveOccurred())
	})

	It("has a policy that allows its own style and script, and nothing else", func() {
		d := parse(markup)
		Expect(d.styles).To(HaveExactElements(Not(BeEmpty())))
		Expect(d.scripts).To(HaveExactElements(HavePrefix("{"), HavePrefix("'use strict';")))
		Expect(d.policy).To(Equal("default-src 'none'; img-src data:; style-src " + allowed(d.styles[0]) +
			"; script-src " + allowed(d.scripts[1]) + "; base-uri 'none'; form-action 'none'"))
	})

	It("spells a text that recurs once, whatever it holds", func() {
		const note = `a "note" \\ with {"text#":0} in it`
		page, err := site.Render(site.Data{Cases: []site.Case{{ID: "a", Note: note}, {ID: "b", Note: note}}})
		Expect(err).NotTo(HaveOccurred())
		var embedded struct {
			Texts []string
			Cases []struct{ Note map[string]int }
		}
		Expect(json.Unmarshal([]byte(parse(page).scripts[0]), &embedded)).To(Succeed())
		Expect(embedded.Texts).To(Equal([]string{note}))
		Expect(embedded.Cases).To(HaveEach(HaveField("Note", map[string]int{"text#": 0})))
	})

	It("keeps a case's text as data, for a browser and for a CI log", func() {
		var embedded site.Data
		Expect(json.Unmarshal([]byte(parse(markup).scripts[0]), &embedded)).To(Succeed())
		Expect(embedded).To(Equal(data))
		Expect(string(markup)).NotTo(MatchRegexp(`(?m)^\s*::|##\[|\x{202e}`))
	})
})
