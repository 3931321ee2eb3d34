package page

import (
	"slices"
	"sort"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

const (
	// detail is the indentation, in a diff, of the lines that spell out one change.
	detail = "    "
	// minDetail is the least of a change's details that is worth keeping.
	minDetail = 8
)

// Shorten cuts a listing to about limit lines, and says where the rest is. In a diff the longest details
// give way first, so that one large resource does not push out the changes after it.
func Shorten(l Listing, limit int, where string) Listing {
	lines := strings.Split(l.Text, "\n")
	if len(lines) <= limit {
		return l
	}
	notice := func(more int) string { return "… " + text.Count(more, "more line") + "; " + where }
	// A run is a line, or the details of one change.
	var runs [][]string
	for i, line := range lines {
		if l.Diff && i > 0 && strings.HasPrefix(line, detail) && strings.HasPrefix(lines[i-1], detail) {
			runs[len(runs)-1] = append(runs[len(runs)-1], line)
		} else {
			runs = append(runs, []string{line})
		}
	}
	longest := max(minDetail, sort.Search(limit, func(longest int) bool {
		total := 0
		for _, run := range runs {
			total += min(len(run), longest+2)
		}
		return total > limit
	}))
	var kept []string
	left := len(lines)
	for _, run := range runs {
		if len(kept) >= limit {
			kept = append(kept, notice(left))
			break
		}
		left -= len(run)
		if len(run) > longest+1 {
			run = slices.Concat(run[:longest], []string{detail + notice(len(run)-longest)})
		}
		kept = append(kept, run...)
	}
	l.Text = strings.Join(kept, "\n")
	return l
}
