package page

import (
	"regexp"
	"slices"
	"strings"
)

// Together these leave room under GitHub's limit of 1 MiB for a step's summary.
const (
	maxMarkdown = 1000 << 10
	maxOutcome  = 8 << 10
)

const cutNotice = "\n\n**The report is cut here to fit GitHub's limit. The other formats go on.**\n"

// Markdown renders the page as GitHub-flavoured Markdown, small enough for a job summary.
func (p Page) Markdown() []byte {
	out := []byte("# " + markdownSpans([]Span{Text(p.Title)}, false) + "\n")
	for _, block := range p.Blocks {
		for _, piece := range markdownPieces(block) {
			if len(out)+len(piece) > maxMarkdown {
				return append(out, p.ending()...)
			}
			out = append(out, piece...)
		}
	}
	return out
}

// ending closes a report that was cut. A last line is its outcome, which must not be lost.
func (p Page) ending() string {
	if line, ok := p.Blocks[len(p.Blocks)-1].(Line); ok {
		if outcome := strings.Join(markdownPieces(line), ""); len(outcome) < maxOutcome {
			return cutNotice + outcome
		}
	}
	return cutNotice
}

// markdownPieces renders a block as pieces between which the document may be cut.
func markdownPieces(block Block) []string {
	switch block := block.(type) {
	case Heading:
		return []string{"\n## " + markdownSpans(block, false) + "\n"}
	case Line:
		if line := strings.TrimSpace(markdownSpans(block, false)); line != "" {
			return []string{"\n" + lineStart.ReplaceAllString(line, `$1\$2`) + "\n"}
		}
	case Listing:
		body := strings.Join(block.lines(), "\n")
		body = commandStart.ReplaceAllString(body, `$1\::`) // in case the report goes to a CI log
		fence := backticksBeyond(body, 3)
		return []string{"\n" + fence + "text\n" + body + "\n" + fence + "\n"}
	case Table:
		pieces := []string{"\n" + markdownRow(block.headRow()) + strings.Repeat("|---", len(block.Head)) + "|\n"}
		for _, row := range block.Rows {
			pieces = append(pieces, markdownRow(row))
		}
		return pieces
	}
	return nil
}

var (
	// markup is every character that starts inline Markdown, HTML, an entity, a mention or maths.
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~#@$!]|:/|::|www\\.")
	// lineStart is what would turn a line into a list or a rule.
	lineStart    = regexp.MustCompile(`^(\d*)([-+=]|\b[.)](?: |$))`)
	commandStart = regexp.MustCompile(`(?m)^([\s\pZ]*)::`)
	backticks    = regexp.MustCompile("`+")
)

func backticksBeyond(s string, least int) string {
	for _, run := range backticks.FindAllString(s, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func markdownRow(cells []Span) string {
	row := "|"
	for _, cell := range cells {
		row += " " + markdownSpans([]Span{cell}, true) + " |"
	}
	return row + "\n"
}

func escapeMarkup(s string) string {
	return markup.ReplaceAllStringFunc(s, func(match string) string {
		if match == "www." {
			return `www\.`
		}
		return `\` + match
	})
}

func markdownSpans(spans []Span, inTable bool) string {
	var line strings.Builder
	spans = slices.Clone(spans)
	for i, s := range spans {
		if s.Code || s.Tone != Bad { // Markdown has no colours, and code spans that touch run together
			spans[i].Tone = Plain
		}
	}
	for _, s := range joined(spans) {
		words := s.oneLine()
		switch {
		case strings.TrimSpace(words) == "":
		case s.Code && (!inTable || !strings.Contains(words, "|")):
			fence := backticksBeyond(words, 1)
			if len(fence) > 1 {
				words = " " + words + " "
			}
			words = fence + words + fence
		case s.Tone == Bad && words == strings.TrimSpace(words):
			words = "**" + escapeMarkup(words) + "**"
		default:
			words = escapeMarkup(words)
		}
		if address := SafeURL(s.URL); address != "" {
			words = "[" + words + "](" + address + ")"
		}
		line.WriteString(words)
	}
	return line.String()
}

// CutMarkdown shortens what Markdown returns to a number of bytes. It keeps the last heading, which is the outcome.
func CutMarkdown(markdown string, limit int) string {
	if len(markdown) <= limit {
		return markdown
	}
	ending := cutNotice
	if last := markdown[max(strings.LastIndex(markdown, "\n## "), 0):]; len(last) < maxOutcome && strings.Count(last, "\n") <= 2 {
		ending += last
	}
	kept, fence := 0, ""
	for line := range strings.Lines(markdown) {
		open := fence
		if ticks := strings.TrimSuffix(line, "text\n"); fence == "" && ticks != line && len(ticks) >= 3 && strings.Trim(ticks, "`") == "" {
			open = ticks + "\n"
		} else if line == fence {
			open = ""
		}
		if kept+len(line)+len(open)+len(ending) > limit {
			break
		}
		kept, fence = kept+len(line), open
	}
	return markdown[:kept] + fence + ending
}
