package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

//go:embed page.css
var stylesheet string

// Document is a self-contained HTML file in the project's style. All but Title is trusted markup.
type Document struct {
	Title string
	// Header follows the project's name in the bar at the top.
	Header, Body string
	CSS, Script  string
}

// The policy lets only the document's own style and script apply, and lets it fetch nothing.
const documentHTML = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
<body>
<header class="top"><a class="brand" href="#">kustcheck</a>%s</header>
%s
<script>%s</script>
</body>
</html>
`

// Bytes renders the document.
func (d Document) Bytes() []byte {
	hash := func(s string) string {
		sum := sha256.Sum256([]byte(s))
		return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
	}
	css := stylesheet + d.CSS
	return fmt.Appendf(nil, documentHTML, hash(css), hash(d.Script), escapeHTML(text.Line(d.Title)), css, d.Header, d.Body, d.Script)
}

// escapeHTML also keeps a line from being a workflow command, in case the page goes to a CI log.
func escapeHTML(s string) string { return strings.ReplaceAll(html.EscapeString(s), "::", "&#58;:") }

// HTML renders the page as a document with no script.
func (p Page) HTML() []byte {
	var body strings.Builder
	fmt.Fprintf(&body, "<main class=\"report\">\n<h1>%s</h1>\n%s<div>\n", escapeHTML(text.Line(p.Title)), p.checksHTML())
	for _, block := range p.Blocks {
		switch block := block.(type) {
		case Heading:
			fmt.Fprintf(&body, "</div><div class=\"card section\">\n<h2>%s</h2>\n", htmlSpans(block...))
		case Line:
			if line := htmlSpans(block...); line != "" {
				fmt.Fprintf(&body, "<p>%s</p>\n", line)
			}
		case Table:
			body.WriteString(block.html())
		case Listing:
			body.WriteString(block.html())
		}
	}
	return Document{Title: p.Title, Body: body.String() + "</div></main>"}.Bytes()
}

// checksHTML puts the outcome first. A terminal has it last, where the eye lands.
func (p Page) checksHTML() string {
	if len(p.Checks) == 0 {
		return ""
	}
	var failed, unverified int
	for _, check := range p.Checks {
		if check.Failure != "" {
			failed++
		} else if check.Skip != "" {
			unverified++
		}
	}
	tiles := `<div class="tiles">`
	for _, tile := range []struct {
		count int
		tone  Tone
		words string
	}{{failed, Bad, "failed"}, {len(p.Checks) - failed - unverified, Good, "passed"}, {unverified, Warn, "skipped or known"}} {
		if tile.count == 0 {
			tile.tone = Muted
		}
		tiles += fmt.Sprintf(`<div class="tile"><b class="%s">%d</b>%s</div>`, tile.tone, tile.count, tile.words)
	}
	return tiles + "</div>\n"
}

func htmlSpans(spans ...Span) string {
	var line strings.Builder
	for _, s := range joined(spans) {
		words := escapeHTML(s.oneLine())
		if s.Code {
			words = "<code>" + words + "</code>"
		}
		if address := SafeURL(s.URL); address != "" {
			words = `<a href="` + escapeHTML(address) + `">` + words + "</a>"
		}
		line.WriteString(inTone(s.Tone, words))
	}
	return line.String()
}

func inTone(tone Tone, markup string) string {
	if tone == Plain {
		return markup
	}
	return `<span class="` + escapeHTML(string(tone)) + `">` + markup + "</span>"
}

func (t Table) html() string {
	var out strings.Builder
	out.WriteString(`<div class="card scroll" tabindex="0"><table><thead><tr>`)
	for _, title := range t.Head {
		out.WriteString(`<th scope="col">` + htmlSpans(Text(title)) + "</th>")
	}
	out.WriteString("</tr></thead><tbody>\n")
	for _, row := range t.Rows {
		out.WriteString("<tr>")
		for _, cell := range row {
			out.WriteString("<td>" + htmlSpans(cell) + "</td>")
		}
		out.WriteString("</tr>\n")
	}
	return out.String() + "</tbody></table></div>\n"
}

func (l Listing) html() string {
	lines := l.lines()
	for i, line := range lines {
		lines[i] = inTone(l.toneOf(line), escapeHTML(line))
	}
	return "<pre>\n" + strings.Join(lines, "\n") + "</pre>\n"
}
