package reports

import (
	"strconv"

	"github.com/kustcheck/kustcheck/internal/render/page"
)

func heading(title string) page.Heading { return page.Heading{page.Text(title)} }

// footnote is a line that explains a table.
func footnote(words string) page.Line { return page.Line{page.Text(words).In(page.Muted)} }

func number(n int) page.Span { return page.Text(strconv.Itoa(n)) }
