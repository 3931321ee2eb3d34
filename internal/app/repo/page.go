package repo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// This file holds the parts of a page that compare and snapshot share.

const (
	// maxRows keeps a list of directories to a screen.
	maxRows = 12
	// maxDiffLines is enough to see what kind of change it is.
	maxDiffLines = 30
	// maxCause has room for a sentence and two paths.
	maxCause = 160
)

// DanglingIn lists the dangling references among some causes, with their masks made alike.
func DanglingIn(causes []change.Cause) []change.Dangling {
	found := change.DanglingIn(causes...)
	for i := range found {
		d := &found[i]
		for _, words := range []*string{&d.Path, &d.Name, &d.Target.Name, &d.Resource.Name, &d.Resource.Namespace} {
			*words = secrets.Blank(*words)
		}
	}
	return found
}

// Alarms words what a change that builds cleanly will do in a cluster.
func Alarms(lostHash bool, dangling []change.Dangling) []string {
	var alarms, consequences []string
	for _, d := range dangling {
		if !slices.Contains(consequences, d.Consequence) {
			consequences = append(consequences, d.Consequence)
		}
	}
	if len(consequences) > 0 {
		alarms = append(alarms, "DANGLING REFERENCE: unless the cluster gets the resource elsewhere, "+strings.Join(consequences, "; ")+".")
	}
	if lostHash {
		alarms = append(alarms, "HASH SUFFIX LOST: pods that use it will no longer restart when its content changes.")
	}
	return alarms
}

// Notices makes a line of each sentence that is not empty.
func Notices(tone page.Tone, sentences ...string) []page.Block {
	var blocks []page.Block
	for _, sentence := range sentences {
		if sentence != "" {
			blocks = append(blocks, page.Line{page.Text(sentence).In(tone)})
		}
	}
	return blocks
}

// Lines joins the parts that are not empty, as the detail of a check.
func Lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n")
}

// Cause is what went wrong, for a line that has no room for the whole error.
func Cause(message string) string { return failure.Parse(engines.Failed, message).Brief(maxCause) }

const underBuild = " under `build` in " + ConfigName

var remedies = map[failure.Obstacle]string{
	failure.Restricted:      "If you build without the load restrictor, set `loadRestrictor: none`" + underBuild + ".",
	failure.HelmOff:         "To inflate its charts, set `helm: true`" + underBuild + ".",
	failure.HelmMajor:       "This release cannot run the helm that it was given: install helm 3, and set `helmMajor: 3`" + underBuild + ".",
	failure.HelmKubeVersion: "Set `helmKubeVersion` to your cluster's version" + underBuild + ".",
	failure.PluginsOff:      "To run its plugins, set `plugins: true`" + underBuild + ", and pass --allow-exec.",
	failure.Offline:         "It needs the network, which --allow-remote opens.",
	failure.RemoteFailed:    "git could not fetch a remote input. Check its URL and ref, vendor it, or --exclude the directory.",
}

// Help names the setting or the flag that gets past the first of some errors that has one, or returns "".
func Help(messages ...string) string {
	for _, message := range messages {
		if remedy := remedies[failure.Parse(engines.Failed, message).Obstacle()]; remedy != "" {
			return remedy
		}
	}
	return ""
}

// AddWarnings shows what a run left out. Each is a skipped check too, so that every format has it.
func AddWarnings(p *page.Page, suite string, warnings []string) {
	if len(warnings) > 0 {
		p.Add(page.Heading{page.Text("Warnings")})
	}
	p.Add(Notices(page.Warn, warnings...)...)
	for i, warning := range warnings {
		p.Checks = append(p.Checks, page.Check{Suite: suite, Name: fmt.Sprint("warning ", i+1), Skip: warning, Warn: true})
	}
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
	listing := page.Listing{Text: diff, Diff: true}
	if all {
		return listing
	}
	return page.Shorten(listing, maxDiffLines, "--verbose shows them")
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
