package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

//go:embed page.css
var stylesheet string

//go:embed page.html
var pageHTML string

var templates = NewTemplates(pageHTML, template.FuncMap{
	"hash": hash, "line": text.Line, "safeURL": SafeURL, "tiles": Page.tiles,
	"joined": joined, "oneLine": Span.oneLine, "lines": Listing.lines, "toneOf": Listing.toneOf,
	"spanOf": Text,
})

// Templates renders one of a set of HTML templates by its name. It panics if a template is wrong.
type Templates func(name string, data any) template.HTML

// NewTemplates parses source on first use. The binary starts again for every build, and most of those
// processes render nothing.
func NewTemplates(source string, funcs template.FuncMap) Templates {
	parsed := sync.OnceValue(func() *template.Template { return template.Must(template.New("").Funcs(funcs).Parse(source)) })
	return func(name string, data any) template.HTML {
		var out strings.Builder
		if err := parsed().ExecuteTemplate(&out, name, data); err != nil {
			panic(err)
		}
		return template.HTML(out.String())
	}
}

// Document is a self-contained HTML file in the project's style. Its fields are trusted as they are.
type Document struct {
	// Header follows the project's name in the bar at the top.
	Title, Header, Body template.HTML
	CSS                 template.CSS
	Script              template.JS
}

// Bytes renders the document.
func (d Document) Bytes() []byte {
	d.CSS = template.CSS(stylesheet) + d.CSS
	return []byte(templates("document", d))
}

// hash is how a Content-Security-Policy names an inline style or script.
func hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// HTML renders the page as a document with no script.
func (p Page) HTML() []byte {
	// The page may go to a CI log, where "::" starts a workflow command.
	part := func(name string) template.HTML {
		return template.HTML(strings.ReplaceAll(string(templates(name, p)), "::", "&#58;:"))
	}
	return Document{Title: part("title"), Body: part("page")}.Bytes()
}

// tile counts the checks that have one outcome.
type tile struct {
	Count int
	Tone  Tone
	Words string
}

func (p Page) tiles() []*tile {
	failed := &tile{Tone: Bad, Words: "failed"}
	passed := &tile{Tone: Good, Words: "passed"}
	unverified := &tile{Tone: Warn, Words: "skipped or known"}
	for _, check := range p.Checks {
		switch {
		case check.Failure != "":
			failed.Count++
		case check.Skip != "":
			unverified.Count++
		default:
			passed.Count++
		}
	}
	return []*tile{failed, passed, unverified}
}
