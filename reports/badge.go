package reports

import (
	"fmt"
	"html"
	"unicode/utf8"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

const badgeSVG = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="20" role="img" aria-label="%[2]s">
<title>%[2]s</title>
<clipPath id="round"><rect width="%[1]d" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)"><rect width="%[1]d" height="20" fill="%[3]s"/><rect width="%[4]d" height="20" fill="#444d56"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="6" y="14" textLength="%[5]d">%[6]s</text>
<text x="%[7]d" y="14" textLength="%[8]d">%[9]s</text>
</g>
</svg>
`

// Badge draws one engine's conformance as an SVG image. It names the cases that the figure leaves
// out, and they count against its colour, so that supporting little does not look like passing all.
func (r *Run) Badge(engine string) ([]byte, error) {
	name, err := r.engine(engine)
	if err != nil {
		return nil, err
	}
	tally := r.Tally(name)
	if tally.Counted == 0 {
		return nil, fmt.Errorf("%s ran no documented or confirmed case, so it has no conformance", name)
	}
	const label, padding = "kustomize conformance", 6
	value := tally.Conformance()
	if tally.LeftOut > 0 {
		value += fmt.Sprintf(", %d unsupported or skipped", tally.LeftOut)
	}
	color := "#b42318"
	percent := 100 * tally.Conforming / (tally.Counted + tally.LeftOut)
	switch {
	case percent >= 90:
		color = "#1a7f4b"
	case percent >= 70:
		color = "#9a6700"
	}
	width := func(s string) int { return utf8.RuneCountInString(s) * 13 / 2 }
	left := width(label) + 2*padding
	title := html.EscapeString(text.Line(name + ": " + label + " " + value))
	total := left + width(value) + 2*padding
	return fmt.Appendf(nil, badgeSVG, total, title, color, left, width(label), label, left+padding, width(value), value), nil
}
