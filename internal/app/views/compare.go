package views

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/compare"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// Compare is what a change of engine does to a repository.
type Compare struct {
	Schema int          `json:"schema"`
	OK     bool         `json:"ok"`
	From   engines.Info `json:"from"`
	To     engines.Info `json:"to"`
	// Strict says that a directory which was not verified fails the run.
	Strict bool                   `json:"strict"`
	Counts map[compare.Status]int `json:"counts"`
	compare.Result
}

// NewCompare makes the report of a comparison. One that verified nothing is not OK.
func NewCompare(from, to engines.Info, result compare.Result, strict bool) *Compare {
	r := &Compare{Schema: reports.Schema, From: from, To: to, Strict: strict, Counts: map[compare.Status]int{}, Result: result}
	for _, t := range result.Targets {
		r.Counts[t.Status]++
	}
	r.OK = len(r.Findings) == 0 && !slices.ContainsFunc(r.Targets, r.unacceptable)
	return r
}

func (r *Compare) unverified() int {
	return r.Counts[compare.Failing] + r.Counts[compare.Empty] + r.Counts[compare.Skipped]
}

func (r *Compare) unacceptable(t compare.Target) bool {
	return !t.Status.Verified() && (r.Strict || r.unverified() == len(r.Targets))
}

// Summary words the result in one line.
func (r *Compare) Summary() string {
	summary := text.Count(len(r.Findings), "finding") + " in " + tally(compare.Statuses(), r.Counts)
	switch {
	case r.unverified() == len(r.Targets):
		summary += "; nothing was verified"
	case r.Strict && r.unverified() > 0:
		summary += "; --strict fails on what was not verified"
	}
	return summary
}

// tally words how many directories there are, and how many have each status.
func tally[S ~string](order []S, counts map[S]int) string {
	var parts []string
	total := 0
	for _, status := range order {
		if total += counts[status]; counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	return directories(total) + ": " + strings.Join(parts, ", ")
}

func directories(n int) string {
	if n == 1 {
		return "1 directory"
	}
	return fmt.Sprintf("%d directories", n)
}

func outcomeTone(ok bool) page.Tone {
	if ok {
		return page.Good
	}
	return page.Bad
}

// Page implements Report.
func (r *Compare) Page(style reports.Style) page.Page {
	p := page.Page{Title: fmt.Sprintf("kustcheck compare: %s → %s", r.From.Name, r.To.Name), Checks: r.checks()}
	p.Add(page.Line{page.Code(r.From.Name), page.Text(" → "), page.Code(r.To.Name)})
	for i, f := range r.Findings {
		p.Add(r.finding(i+1, f, style)...)
	}
	var unverified, verified []statusRow
	warned := map[string]int{}
	for _, t := range r.Targets {
		row := statusRow{t.Path, string(t.Status), t.Reason}
		if t.Status == compare.Failing {
			row.reason += ": " + text.Tail(t.ToError, maxReason)
		}
		if t.Status.Verified() {
			verified = append(verified, row)
		} else {
			unverified = append(unverified, row)
		}
		for _, notice := range t.Deprecations {
			warned[notice]++
		}
	}
	p.Add(statusTable("Not verified", unverified, style.Verbose || r.Strict)...)
	if style.Verbose {
		p.Add(statusTable("Verified", verified, true)...)
	}
	if len(warned) > 0 {
		p.Add(page.Heading{page.Text("New warnings, which change no output")})
	}
	for _, notice := range slices.Sorted(maps.Keys(warned)) {
		p.Add(page.Line{page.Textf("%s: %s", directories(warned[notice]), notice)})
	}
	p.Add(ruleTable(r.Rules)...)
	p.Add(page.Heading{page.Text(r.Summary()).In(outcomeTone(r.OK))})
	return p
}

const (
	// maxListed and maxRows keep a finding, and a list of directories, to a screen unless Verbose.
	maxListed = 6
	maxRows   = 12
	maxReason = 100
	// maxDiffLines is enough to see what kind of change it is.
	maxDiffLines = 30

	lostHashWarning = "HASH SUFFIX LOST: pods that use it will no longer restart when its content changes."
)

func pathList(label string, paths []string, all bool) page.Line {
	line := page.Line{page.Text(label).In(page.Muted)}
	for i, path := range paths {
		if i == maxListed && !all {
			return append(line, page.Textf(" and %d more", len(paths)-i))
		}
		if i > 0 {
			line = append(line, page.Text(", "))
		}
		line = append(line, page.Code(path))
	}
	return line
}

func diffListing(diff string, all bool) page.Listing {
	if lines := strings.Split(diff, "\n"); len(lines) > maxDiffLines && !all {
		diff = strings.Join(lines[:maxDiffLines], "\n") + "\n… " + text.Count(len(lines)-maxDiffLines, "more line") + "; --verbose shows them"
	}
	return page.Listing{Text: diff, Diff: true}
}

func (r *Compare) finding(number int, f *compare.Finding, style reports.Style) []page.Block {
	tone := page.Warn
	if f.LostHash || f.Status == compare.Broken || f.Status == compare.Failing {
		tone = page.Bad
	}
	blocks := []page.Block{page.Heading{page.Textf("%d. %s", number, f.Title).In(tone)}}
	if f.LostHash {
		blocks = append(blocks, page.Line{page.Text(lostHashWarning).In(page.Bad)})
	}
	blocks = append(blocks, pathList("Starts in ", f.Bases, style.Verbose), pathList("Affects "+directories(len(f.Targets))+": ", f.Targets, style.Verbose))
	if f.FirstRelease != "" {
		blocks = append(blocks, page.Line{page.Text("First release: ").In(page.Muted), page.Code(f.FirstRelease), page.Text(" (not yet in "), page.Code(f.LastRelease), page.Text(")")})
	}
	if f.Diff != "" {
		blocks = append(blocks, page.Line{page.Text("In ").In(page.Muted), page.Code(f.Example)}, diffListing(f.Diff, style.Verbose))
	}
	for _, side := range [][2]string{{r.From.Name, f.FromError}, {r.To.Name, f.ToError}} {
		if side[1] != "" {
			blocks = append(blocks, page.Line{page.Text("In ").In(page.Muted), page.Code(f.Example), page.Text(", with ").In(page.Muted), page.Code(side[0])}, page.Listing{Text: side[1]})
		}
	}
	for label, link := "Known case: ", f.Case; link != nil; label, link = "Workaround: ", link.Workaround {
		blocks = append(blocks, page.Line{page.Text(label).In(page.Muted), page.Text(link.Title + " ("), page.Code("kustcheck case show " + link.ID), page.Text(")")})
		for _, source := range link.Sources {
			blocks = append(blocks, page.Line{page.Text("Source: ").In(page.Muted), page.Link(source)})
		}
	}
	if f.Reproduction != "" {
		blocks = append(blocks, page.Line{page.Text("Reduced to this case:").In(page.Muted)}, page.Listing{Text: f.Reproduction})
	}
	return blocks
}

type statusRow struct{ path, status, reason string }

func statusTable(heading string, rows []statusRow, all bool) []page.Block {
	if len(rows) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b statusRow) int { return cmp.Compare(a.status, b.status) })
	table := page.Table{Head: []string{"status", "directory", "reason"}}
	shown := map[string]int{}
	for _, row := range rows {
		if shown[row.status]++; all || shown[row.status] <= maxRows {
			table.Rows = append(table.Rows, []page.Span{page.Text(row.status), page.Code(row.path), page.Text(text.Line(row.reason))})
		}
	}
	blocks := []page.Block{page.Heading{page.Textf("%s: %s", heading, directories(len(rows)))}, table}
	if more := len(rows) - len(table.Rows); more > 0 {
		blocks = append(blocks, page.Line{page.Textf("and %d more; --verbose lists them", more).In(page.Muted)})
	}
	return blocks
}

func ruleTable(rules []ignore.Usage) []page.Block {
	table := page.Table{Head: []string{"matches", "rule", "for", "from", "reason"}}
	var warnings []page.Block
	for _, u := range rules {
		matches := page.Textf("%d", u.Matches)
		if u.Matches == 0 && u.Implied {
			continue
		} else if u.Matches == 0 {
			matches = page.Text("unused").In(page.Warn)
		}
		table.Rows = append(table.Rows, []page.Span{matches, page.Code(u.Expression), page.Text(cmp.Or(u.Scope, "any resource")), page.Text(u.Origin), page.Text(u.Reason)})
		if u.Note != "" {
			warnings = append(warnings, page.Line{page.Text(u.Warning()).In(page.Warn)})
		}
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return append([]page.Block{page.Heading{page.Text("Ignore rules, in the resources that differ")}, table}, warnings...)
}

// checks has one for each directory. Those where a finding starts come first, since a CI system
// shows only the first few annotations.
func (r *Compare) checks() []page.Check {
	var first, rest []page.Check
	for _, t := range r.Targets {
		check := page.Check{Suite: r.From.Name + " → " + r.To.Name, Name: t.Path, File: t.File}
		details := []string{t.FromError, t.ToError}
		var titles []string
		starts := false
		for _, f := range r.Findings {
			if slices.Contains(f.Targets, t.Path) {
				titles, starts = append(titles, f.Title), starts || slices.Contains(f.Bases, t.Path)
				details = append(details, "Starts in "+strings.Join(f.Bases[:min(len(f.Bases), maxListed)], ", "))
				if f.Diff != "" {
					details = append(details, "In "+f.Example+":", diffListing(f.Diff, false).Text)
				}
			}
		}
		check.Detail = strings.Join(slices.DeleteFunc(details, func(s string) bool { return s == "" }), "\n")
		switch {
		case len(titles) > 0:
			check.Failure = string(t.Status) + ": " + strings.Join(titles, "; ")
		case r.unacceptable(t):
			check.Failure = string(t.Status) + ": " + t.Reason
		case !t.Status.Verified():
			check.Skip = string(t.Status) + ": " + t.Reason
		}
		if starts {
			first = append(first, check)
		} else {
			rest = append(rest, check)
		}
	}
	return append(first, rest...)
}
