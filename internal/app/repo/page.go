package repo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/render/page"
)

// This file holds the parts of a page that compare and snapshot share.

const (
	// maxRows keeps a list of directories to a screen.
	maxRows = 12
	// maxDiffLines is enough to see what kind of change it is.
	maxDiffLines = 30
)

// LostHashWarning goes with a generated name that has lost its hash suffix.
var LostHashWarning = page.Line{
	page.Text("HASH SUFFIX LOST: pods that use it will no longer restart when its content changes.").In(page.Bad),
}

// Tally words how many directories there are, and how many have each status.
func Tally[Status ~string](order []Status, counts map[Status]int) string {
	var parts []string
	total := 0
	for _, status := range order {
		total += counts[status]
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	return Directories(total) + ": " + strings.Join(parts, ", ")
}

// Directories words a number of directories.
func Directories(n int) string {
	if n == 1 {
		return "1 directory"
	}
	return fmt.Sprintf("%d directories", n)
}

// Outcome is the heading that ends a page.
func Outcome(summary string, ok bool) page.Heading {
	if ok {
		return page.Heading{page.Text(summary).In(page.Good)}
	}
	return page.Heading{page.Text(summary).In(page.Bad)}
}

// DiffListing shows a diff: all of it, or its start.
func DiffListing(diff string, all bool) page.Listing {
	if lines := strings.Split(diff, "\n"); len(lines) > maxDiffLines && !all {
		diff = strings.Join(lines[:maxDiffLines], "\n") + "\n… " + text.Count(len(lines)-maxDiffLines, "more line") + "; --verbose shows them"
	}
	return page.Listing{Text: diff, Diff: true}
}

// Row is one directory in a StatusTable.
type Row struct{ Path, Status, Reason string }

// StatusTable lists directories by status: all of them, or the first of each status.
func StatusTable(heading string, rows []Row, all bool) []page.Block {
	if len(rows) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Status, b.Status) })
	table := page.Table{Head: []string{"status", "directory", "reason"}}
	seen := map[string]int{}
	for _, row := range rows {
		seen[row.Status]++
		if all || seen[row.Status] <= maxRows {
			table.Rows = append(table.Rows, []page.Span{page.Text(row.Status), page.Code(row.Path), page.Text(text.Line(row.Reason))})
		}
	}
	blocks := []page.Block{page.Heading{page.Textf("%s: %s", heading, Directories(len(rows)))}, table}
	if more := len(rows) - len(table.Rows); more > 0 {
		blocks = append(blocks, page.Line{page.Textf("and %d more; --verbose lists them", more).In(page.Muted)})
	}
	return blocks
}

// RuleTable says what each ignore rule did.
func RuleTable(rules []ignore.Usage) []page.Block {
	table := page.Table{Head: []string{"matches", "rule", "for", "from", "reason"}}
	var warnings []page.Block
	for _, u := range rules {
		if u.Matches == 0 && u.Implied {
			continue
		}
		matches := page.Textf("%d", u.Matches)
		if u.Matches == 0 {
			matches = page.Text("unused").In(page.Warn)
		}
		scope := page.Text(cmp.Or(u.Scope, "any resource"))
		table.Rows = append(table.Rows, []page.Span{matches, page.Code(u.Expression), scope, page.Text(u.Origin), page.Text(u.Reason)})
		if u.Note != "" {
			warnings = append(warnings, page.Line{page.Text(u.Warning()).In(page.Warn)})
		}
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return append([]page.Block{page.Heading{page.Text("Ignore rules, in the resources that differ")}, table}, warnings...)
}
