package views

import (
	"fmt"
	"slices"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/snapshot"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// Snapshot is how a repository stands to its snapshots.
type Snapshot struct {
	Schema int          `json:"schema"`
	OK     bool         `json:"ok"`
	Engine engines.Info `json:"engine"`
	// Updated says that what is listed as changed, missing or orphaned has been put right.
	Updated bool `json:"updated"`
	// Strict says that a directory which was not verified fails the run.
	Strict  bool                    `json:"strict"`
	Counts  map[snapshot.Status]int `json:"counts"`
	Targets []snapshot.Target       `json:"targets"`
	Rules   []ignore.Usage          `json:"ignoreRules"`
}

// NewSnapshot makes the report of a snapshot run. One that verified nothing is not OK.
func NewSnapshot(engine engines.Info, targets []snapshot.Target, rules []ignore.Usage, updated, strict bool) *Snapshot {
	r := &Snapshot{Schema: reports.Schema, Engine: engine, Updated: updated, Strict: strict, Counts: map[snapshot.Status]int{}, Targets: targets, Rules: rules}
	for _, t := range targets {
		r.Counts[t.Status]++
	}
	r.OK = !slices.ContainsFunc(targets, r.fails)
	return r
}

func (r *Snapshot) nothingVerified() bool {
	return r.Counts[snapshot.Empty]+r.Counts[snapshot.Skipped] == len(r.Targets)
}

func (r *Snapshot) fails(t snapshot.Target) bool {
	switch t.Status {
	case snapshot.Changed, snapshot.Missing, snapshot.Orphaned:
		return !r.Updated && !t.Component // its consumer fails for it
	case snapshot.Skipped, snapshot.Empty:
		// A directory that has a snapshot must not slip out of the gate by becoming unbuildable here.
		return r.Strict || r.nothingVerified() || t.Status == snapshot.Skipped && t.Snapshot != ""
	}
	return t.Status == snapshot.Failing
}

// Summary words the result in one line.
func (r *Snapshot) Summary() string {
	summary := tally(snapshot.Statuses(), r.Counts)
	count := func(statuses ...snapshot.Status) (n int) {
		for _, t := range r.Targets {
			if !t.Component && slices.Contains(statuses, t.Status) {
				n++
			}
		}
		return n
	}
	switch due, orphans := count(snapshot.Changed, snapshot.Missing), count(snapshot.Orphaned); {
	case r.nothingVerified():
		summary += "; nothing was verified"
	case r.Updated:
		summary += fmt.Sprintf("; snapshots: %d written, %d removed", due, orphans)
	case due+orphans > 0:
		summary += "; if that is intended, run again with --update"
	}
	return summary
}

// Page implements Report.
func (r *Snapshot) Page(style reports.Style) page.Page {
	p := page.Page{Title: "kustcheck snapshot: " + r.Engine.Name}
	var failed, unverified, others []statusRow
	targets := slices.Clone(r.Targets)
	lostFirst := map[bool]int{true: -1}
	slices.SortStableFunc(targets, func(a, b snapshot.Target) int { return lostFirst[a.LostHash] - lostFirst[b.LostHash] })
	for _, t := range targets {
		row := statusRow{t.Path, string(t.Status), t.Reason}
		if t.Status == snapshot.Skipped && t.Snapshot != "" {
			row.reason = "has a snapshot, but " + t.Reason
		}
		check := page.Check{Suite: r.Engine.Name, Name: t.Path, File: t.File, Detail: t.Diff + t.Error}
		verified := t.Status != snapshot.Skipped && t.Status != snapshot.Empty
		if r.fails(t) {
			check.Failure = row.status + ": " + row.reason
		} else if !verified {
			check.Skip = row.status + ": " + row.reason
		}
		p.Checks = append(p.Checks, check)
		switch {
		case t.Error != "":
			p.Add(page.Heading{page.Code(t.Path), page.Text(": " + t.Reason).In(page.Bad)}, page.Listing{Text: t.Error})
		case t.Diff != "":
			p.Add(page.Heading{page.Code(t.Path), page.Text(": " + t.Reason).In(page.Warn)})
			if t.LostHash {
				p.Add(page.Line{page.Text(lostHashWarning).In(page.Bad)})
			}
			p.Add(diffListing(t.Diff, style.Verbose))
		case r.fails(t):
			failed = append(failed, row)
		case !verified:
			unverified = append(unverified, row)
		case style.Verbose:
			others = append(others, row)
		}
	}
	p.Add(statusTable("Failing the gate", failed, style.Verbose)...)
	p.Add(statusTable("Not verified", unverified, style.Verbose)...)
	p.Add(statusTable("The rest", others, true)...)
	p.Add(ruleTable(r.Rules)...)
	p.Add(page.Heading{page.Text(r.Summary()).In(outcomeTone(r.OK))})
	return p
}
