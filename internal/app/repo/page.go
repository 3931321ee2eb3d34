package repo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/argocd"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// This file holds the parts of a page that compare and snapshot share.

const (
	// maxRows keeps a list of directories to a screen.
	maxRows        = 12
	maxRoutineRows = 2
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

const inArgoOptions = " to `" + argocd.OptionsKey + "` in " + argocd.SettingsName + ", or to `argocd.buildOptions` in " + ConfigName + "."

// The controllers take their flags from elsewhere, or have none.
var (
	fluxRemedies = map[failure.Obstacle]string{
		failure.HelmOff:    "Flux never inflates a chart through kustomize; a HelmRelease does that.",
		failure.PluginsOff: "Flux runs no plugins.",
	}
	argoRemedies = map[failure.Obstacle]string{
		failure.Restricted: "Add `--load-restrictor LoadRestrictionsNone`" + inArgoOptions,
		failure.HelmOff:    "Add `--enable-helm`" + inArgoOptions,
	}
)

// Help is the package's Help for a Target's errors.
func (t *Target) Help(b Builder, messages ...string) string {
	var own map[failure.Obstacle]string
	switch {
	case argocd.Is(t.object, argocd.ApplicationKind):
		own = argoRemedies
	case t.Deployment != nil || b.Product.Flux() != "":
		own = fluxRemedies
	}
	return help(own, messages)
}

// Help names the setting or the flag that gets past the first of some errors that has one, or returns "".
func Help(messages ...string) string { return help(nil, messages) }

func help(own map[failure.Obstacle]string, messages []string) string {
	for _, message := range messages {
		obstacle := failure.Parse(engines.Failed, message).Obstacle()
		if remedy := cmp.Or(own[obstacle], remedies[obstacle]); remedy != "" {
			return remedy
		}
	}
	return ""
}

// SkipHelp names the commands and settings that would let some skipped targets be built.
func SkipHelp(rows []Row) (lines []string) {
	for _, remedy := range [][2]string{
		{"needs the network for", "`kustcheck pull` pins remote inputs, and then they build offline."},
		{"turns on plugins", "A generator that needs a key can be left out: list its kind under `leaveOutGenerators` in " + ConfigName + "."},
	} {
		if slices.ContainsFunc(rows, func(row Row) bool { return strings.HasPrefix(row.Reason, remedy[0]) }) {
			lines = append(lines, remedy[1])
		}
	}
	return lines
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

// Unit is the word for a report's targets.
type Unit struct{ One, Many string }

// UnitFor calls them directories unless some is a Deployment.
func UnitFor(hasDeployments bool) Unit {
	if hasDeployments {
		return Unit{One: "target", Many: "targets"}
	}
	return Unit{One: "directory", Many: "directories"}
}

// Count words a number of targets.
func (u Unit) Count(n int) string {
	if n == 1 {
		return "1 " + u.One
	}
	return fmt.Sprint(n, " ", u.Many)
}

// Tally words how many targets there are, and how many have each status.
func Tally[Status ~string](unit Unit, order []Status, counts map[Status]int) string {
	var parts []string
	total := 0
	for _, status := range order {
		total += counts[status]
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	return unit.Count(total) + ": " + strings.Join(parts, ", ")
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

// Row is one target in a StatusTable.
type Row struct {
	Path, Status, Reason string
	// Routine marks one of what may be hundreds that are never rendered, for one reason.
	Routine bool
}

// StatusTable lists targets by status: all of them, or the first of each status.
func (u Unit) StatusTable(heading string, rows []Row, all bool) []page.Block {
	if len(rows) == 0 {
		return nil
	}
	key := func(row Row) string { return fmt.Sprint(row.Status, row.Routine) }
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(key(a), key(b)) })
	table := page.Table{Head: []string{"status", u.One, "reason"}}
	seen := map[string]int{}
	for _, row := range rows {
		if row.Routine {
			seen[row.Reason]++
		}
		if !all && seen[row.Reason] > maxRoutineRows {
			continue
		}
		seen[key(row)]++
		if all || seen[key(row)] <= maxRows {
			table.Rows = append(table.Rows, []page.Span{page.Text(row.Status), page.Code(row.Path), page.Text(text.Line(row.Reason))})
		}
	}
	blocks := []page.Block{page.Heading{page.Textf("%s: %s", heading, u.Count(len(rows)))}, table}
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
