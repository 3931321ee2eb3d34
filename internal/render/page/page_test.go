package page_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"unicode"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	rawhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
)

func TestPage(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "page")
}

// awkward is text that some format would read as its own syntax.
var awkward = []string{
	"<b>bold</b>", "</script><script>alert(1)</script>", "</pre></code></title><img src=x>", "<!-- x", "]]>", `"'&amp;&#60;`,
	"[link](https://example.com)", "![image](x.png)", "https://example.com", "www.example.com", "a@example.com", "[x]: y",
	"*a* _b_ ~~c~~ **d**", "# heading", "> quote", "- item", "+ item", "1. item", "1.", "1)\titem", "---", "===", "a | b", `a \| b`, `end\`,
	"`", "``a`", "```\n<b>x</b>\n```", "~~~", "    indented", "a\n\n<b>b</b>", "a\tb",
	"::error::x", "a\n::error::x", "a\r::error::x", "  ::error::x", "a\n\u00a0::error::x", "a ##[error]x", "100%0A::error::x", "a,b:c",
	"\x1b[31mred\x1b]0;title\a", "\u009b31m", "a\x00b", "\u202eolleh", "a\u2028b", "\xff",
}

// placements put text in each place that a page has for it.
var placements = map[string]func(string) page.Block{
	"a heading":   func(s string) page.Block { return page.Heading{page.Text(s)} },
	"a line":      func(s string) page.Block { return page.Line{page.Text(s)} },
	"a code span": func(s string) page.Block { return page.Line{page.Code(s)} },
	"a bad span":  func(s string) page.Block { return page.Line{page.Text(s).In(page.Bad)} },
	"a listing":   func(s string) page.Block { return page.Listing{Text: s, Diff: true} },
	"a head":      func(s string) page.Block { return page.Table{Head: []string{s}} },
	"a cell":      func(s string) page.Block { return oneCell(page.Text(s)) },
	"a code cell": func(s string) page.Block { return oneCell(page.Code(s)) },
	"text spans":  func(s string) page.Block { return spanForEachRune(s, page.Text) },
	"code spans":  func(s string) page.Block { return spanForEachRune(s, page.Code) },
}

func oneCell(s page.Span) page.Block {
	return page.Table{Head: []string{""}, Rows: [][]page.Span{{s}}}
}

func spanForEachRune(s string, span func(string) page.Span) page.Block {
	var line page.Line
	for _, r := range s {
		line = append(line, span(string(r)))
	}
	return line
}

func pageOf(blocks ...page.Block) page.Page { return page.Page{Blocks: blocks} }

func eachPlacement(check func(s string, p, harmless page.Page, about string)) {
	for place, block := range placements {
		for _, s := range awkward {
			check(s, pageOf(block(s)), pageOf(block("x")), fmt.Sprintf("%q in %s", s, place))
		}
	}
}

func words(s string) string { return strings.Join(strings.Fields(s), " ") }

// rendered is what a browser makes of markup.
type rendered struct {
	tags, links []string
	text        string
}

func parseHTML(markup []byte) (r rendered) {
	GinkgoHelper()
	root, err := html.Parse(bytes.NewReader(markup))
	Expect(err).NotTo(HaveOccurred())
	for node := range root.Descendants() {
		switch {
		case node.Type == html.TextNode && node.Parent.Data != "style":
			r.text += node.Data
		case node.Type == html.TextNode, node.Data == "span": // a span only colours
		case node.Data == "a":
			r.links = append(r.links, node.Attr[len(node.Attr)-1].Val)
		default:
			r.tags = append(r.tags, node.Data)
		}
	}
	r.text = words(r.text)
	return r
}

func parseMarkdown(markdown []byte) rendered {
	GinkgoHelper()
	var out bytes.Buffer
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(rawhtml.WithUnsafe()))
	Expect(converter.Convert(markdown, &out)).To(Succeed())
	return parseHTML(out.Bytes())
}

// expectInert holds output to what is safe in a terminal and in a CI log.
func expectInert(output []byte, about string) {
	GinkgoHelper()
	for line := range strings.Lines(string(output)) {
		Expect(strings.TrimSpace(line)).NotTo(Or(HavePrefix("::"), ContainSubstring("##[")), about)
		Expect(strings.ContainsFunc(line, func(r rune) bool {
			return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl)
		})).To(BeFalse(), about)
	}
}

var _ = Describe("awkward text", func() {
	It("stays text in the terminal", func() {
		eachPlacement(func(s string, p, _ page.Page, about string) {
			expectInert(p.Terminal(false), about)
			Expect(words(strings.ReplaceAll(string(p.Terminal(false)), "│", ""))).To(ContainSubstring(words(text.Printable(s))), about)
		})
	})

	It("stays text in HTML", func() {
		eachPlacement(func(s string, p, harmless page.Page, about string) {
			p.Title = s
			got, want := parseHTML(p.HTML()), parseHTML(harmless.HTML())
			expectInert(p.HTML(), about)
			Expect(got.tags).To(Equal(want.tags), about)
			Expect(got.links).To(Equal(want.links), about)
			Expect(got.text).To(HaveSuffix(words(text.Printable(s))), about)
		})
	})

	It("stays text in Markdown", func() {
		eachPlacement(func(s string, p, harmless page.Page, about string) {
			got := parseMarkdown(p.Markdown())
			expectInert(p.Markdown(), about)
			Expect(parseMarkdown(harmless.Markdown()).tags).To(ContainElements(got.tags), about)
			Expect(got.links).To(BeEmpty(), about)
			Expect(strings.ReplaceAll(got.text, `\::`, "::")).To(Equal(words(text.Printable(s))), about)
		})
	})

	It("stays text in JUnit", func() {
		for _, s := range awkward {
			out, err := page.Page{Title: s, Checks: []page.Check{{Suite: s, Name: s, Failure: s, Detail: s}}}.JUnit()
			Expect(err).NotTo(HaveOccurred())
			expectInert(out, s)
			var parsed struct {
				Cases []struct {
					Name   string `xml:"name,attr"`
					Detail string `xml:"failure"`
				} `xml:"testsuite>testcase"`
			}
			Expect(xml.Unmarshal(out, &parsed)).To(Succeed())
			Expect(parsed.Cases).To(HaveExactElements(And(HaveField("Name", text.Line(s)), HaveField("Detail", text.Printable(s)))))
		}
	})

	It("stays within its one annotation", func() {
		for _, s := range awkward {
			out := string(page.Page{Checks: []page.Check{{Suite: s, Name: s, Failure: "failed", Detail: s, File: s}}}.Annotations())
			Expect(out).To(MatchRegexp(`^::error file=[^:,\n]*,title=[^:,\n]*::[^\n]*\n$`))
			expectInert([]byte(out[2:]), s)
			Expect(url.PathUnescape(strings.SplitN(out, "::", 3)[2])).To(Equal("failed\n" + text.Printable(s) + "\n"))
		}
	})

	It("keeps its value in JSON", func() {
		plain, err := json.MarshalIndent(awkward, "", " ")
		Expect(err).NotTo(HaveOccurred())
		expectInert(page.InertJSON(plain), "JSON")
		Expect(page.InertJSON(plain)).To(MatchJSON(plain))
	})
})

var _ = DescribeTable("a link",
	func(address string, want ...string) {
		p := pageOf(page.Line{page.Link(address)})
		Expect(parseMarkdown(p.Markdown()).links).To(HaveExactElements(want))
		Expect(parseHTML(p.HTML()).links[1:]).To(HaveExactElements(want)) // after the page's own
		expectInert(append(p.Markdown(), p.HTML()...), address)
	},
	Entry(nil, "https://example.com/a?b=1&c=2#d", "https://example.com/a?b=1&c=2#d"),
	Entry(nil, "https://example.com/?a=)<b>\" '\u202e[x]", "https://example.com/?a=%29%3Cb%3E%22%20%27%E2%80%AE%5Bx%5D"),
	Entry(nil, "javascript:alert(1)"),
	Entry(nil, "JavaScript://example.com/%0Aalert(1)"),
	Entry(nil, " javascript:alert(1)"),
	Entry(nil, "data:text/html,x"),
	Entry(nil, "//example.com"),
)

var _ = Describe("a report", func() {
	It("lays out each kind of block in HTML, after the count of each outcome", func() {
		p := page.Page{Title: "a::b", Checks: []page.Check{{}, {}, {Failure: "failed"}}}
		p.Add(
			page.Heading{page.Text("one "), page.Code("two").In(page.Bad)},
			page.Line{},
			page.Line{page.Link("https://example.com/")},
			page.Table{Head: []string{"h", ""}, Rows: [][]page.Span{{page.Text("c"), page.Code("")}}},
			page.Listing{Text: "same\n- gone", Diff: true},
		)
		Expect(string(p.HTML())).To(ContainSubstring("<title>a&#58;:b</title>"))
		Expect(string(p.HTML())).To(ContainSubstring(`<main class="report">
<h1>a&#58;:b</h1>
<div class="tiles"><div class="tile"><b class="bad">1</b>failed</div><div class="tile"><b class="good">2</b>passed</div>` +
			`<div class="tile"><b class="muted">0</b>skipped or known</div></div>
<div>
</div><div class="card section">
<h2>one <span class="bad"><code>two</code></span></h2>
<p><a href="https://example.com/">https://example.com/</a></p>
<div class="card scroll" tabindex="0"><table><thead><tr><th scope="col">h</th><th scope="col"></th></tr></thead><tbody>
<tr><td>c</td><td></td></tr>
</tbody></table></div>
<pre>
same
<span class="bad">- gone</span></pre>
</div></main>`))
	})

	It("fits a job summary, and keeps its outcome", func() {
		p := pageOf(page.Listing{Text: strings.Repeat("x", 2<<20)}, page.Line{page.Text("after the long line")})
		for range 2000 {
			p.Add(page.Listing{Text: strings.Repeat("line\n", 190)})
		}
		p.Add(page.Line{page.Text("the outcome")})
		markdown := p.Markdown()
		Expect(len(markdown)).To(BeNumerically("<", 1<<20))
		Expect(bytes.Contains(markdown, []byte("after the long line"))).To(BeTrue())
		Expect(string(markdown[len(markdown)-200:])).To(And(ContainSubstring("is cut here"), HaveSuffix("\nthe outcome\n")))
	})

	It("annotates only what failed", func() {
		p := page.Page{Checks: []page.Check{
			{Suite: "e", Name: "passed"}, {Suite: "e", Name: "skipped", Skip: "no helm"},
			{Suite: "e", Name: "a", Failure: "changed", Detail: "+ x", File: "./dir/a.yaml"}, {Suite: "e", Name: "b", Failure: "gone"},
		}}
		Expect(string(p.Annotations())).To(Equal("::error file=dir/a.yaml,title=a (e)::changed%0A+ x\n::error title=b (e)::gone\n"))
	})
})
