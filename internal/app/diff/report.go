package diff

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/reports"
)

// Report is the comparison of two sets of manifests.
type Report struct {
	Schema  int          `json:"schema"`
	Same    bool         `json:"same"`
	From    side         `json:"from"`
	To      side         `json:"to"`
	Changes []difference `json:"changes"`
	Rules   []rule       `json:"rules"`
	// ServerFields names the API server's own metadata that was found and not compared.
	ServerFields []string `json:"serverFields,omitempty"`
	// Normalized is set if what the API server stores alike was overlooked.
	Normalized bool `json:"normalized,omitempty"`
}

// side is one of the two sets.
type side struct {
	Path      string `json:"path"`
	Resources int    `json:"resources"`
}

// difference is one difference. With no Path it concerns the whole resource.
type difference struct {
	Resource manifest.ID     `json:"resource"`
	Path     string          `json:"path,omitempty"`
	Kind     manifest.Kind   `json:"kind"`
	From     json.RawMessage `json:"from,omitempty"`
	To       json.RawMessage `json:"to,omitempty"`

	words string
}

// rule is what one expression of an ignore rule did.
type rule struct {
	ignore.Usage
	Warning string `json:"warning,omitempty"`
}

// newReport returns the report of the changes that remain once rules are applied.
func newReport(from, to side, changes []manifest.Change, rules []ignore.Usage) *Report {
	d := &Report{Schema: reports.Schema, Same: len(changes) == 0, From: from, To: to, Changes: []difference{}, Rules: []rule{}}
	for _, c := range changes {
		change := difference{Resource: c.Resource, Path: c.Path.String(), Kind: c.Kind, words: c.String()}
		if c.Kind != manifest.Added && c.Kind != manifest.Duplicated {
			change.From = jsonValue(c.From)
		}
		if c.Kind != manifest.Removed {
			change.To = jsonValue(c.To)
		}
		d.Changes = append(d.Changes, change)
	}
	for _, usage := range rules {
		d.Rules = append(d.Rules, rule{Usage: usage, Warning: usage.Warning()})
	}
	return d
}

// jsonValue falls back to text for a value that holds what JSON lacks, such as .inf.
func jsonValue(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		data, _ = json.Marshal(manifest.Inline(v))
	}
	return data
}

// Page lays the comparison out: each resource that differs, the rules, and the outcome.
func (d *Report) Page(reports.Style) page.Page {
	p := page.Page{Title: "kustcheck diff"}
	for _, changes := range d.byResource() {
		var lines []string
		for _, change := range changes {
			lines = append(lines, change.words)
		}
		name, listing := changes[0].Resource.String(), strings.Join(lines, "\n")
		p.Add(page.Heading{page.Code(name)}, page.Listing{Text: listing, Diff: true})
		p.Checks = append(p.Checks, page.Check{Suite: "diff", Name: name, Failure: text.Count(len(changes), "difference"), Detail: listing})
	}
	if d.Same {
		p.Checks = []page.Check{{Suite: "diff", Name: d.From.Path + " and " + d.To.Path}}
	}
	if len(d.Rules) > 0 {
		p.Add(page.Heading{page.Text("Ignore rules")}, d.rulesTable())
	}
	if len(p.Blocks) > 0 {
		p.Add(page.Line{})
	}
	if len(d.ServerFields) > 0 {
		p.Add(page.Line{page.Text("not compared without --server-fields: " + strings.Join(d.ServerFields, ", ")).In(page.Muted)})
	}
	if d.Normalized {
		p.Add(page.Line{page.Text("overlooked by --normalize: stringData against data, spellings of a quantity, null fields").In(page.Muted)})
	}
	p.Add(page.Line{d.outcome()})
	return p
}

func (d *Report) byResource() [][]difference {
	var groups [][]difference
	for i, change := range d.Changes {
		if i == 0 || change.Resource != d.Changes[i-1].Resource {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], change)
	}
	return groups
}

func (d *Report) rulesTable() page.Table {
	table := page.Table{Head: []string{"matches", "from", "resources", "expression"}}
	for _, r := range d.Rules {
		matches := page.Text(strconv.Itoa(r.Matches))
		switch {
		case r.Skips > 0:
			matches = page.Textf("%d, skipped %d", r.Matches, r.Skips).In(page.Warn)
		case r.Warning != "":
			matches = page.Text("0, unused").In(page.Warn)
		}
		expression := r.Expression
		if r.Reason != "" {
			expression += "  # " + r.Reason
		}
		table.Rows = append(table.Rows, []page.Span{matches, page.Text(r.Origin), page.Text(cmp.Or(r.Scope, "all")), page.Code(expression)})
	}
	return table
}

// Summary words the outcome in one line.
func (d *Report) Summary() string { return d.outcome().Text }

func (d *Report) outcome() page.Span {
	if d.Same {
		return page.Text("no difference in " + text.Count(d.From.Resources, "resource")).In(page.Good)
	}
	return page.Textf("%s in %s", text.Count(len(d.Changes), "difference"), text.Count(len(d.byResource()), "resource")).In(page.Bad)
}
