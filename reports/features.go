package reports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/runner"
)

// isRelease reports whether an engine is a published kustomize or kubectl.
func isRelease(e engines.Info) bool {
	_, err := install.ParseRelease(e.Name)
	return err == nil && !e.Local
}

// isNeighbour reports whether an engine is another project's code, which is not held to kustomize's docs.
// A release of Flux, such as flux@v2.4, is not: it runs as a kustomize.
func isNeighbour(e engines.Info) bool {
	product, _ := engines.Product(e.Name)
	return !e.Local && !isRelease(e) && product == nil && strings.Contains(e.Name, "@")
}

// Applies reports whether a recorded result is worth showing. A neighbour is shown only on the cases that it can
// run, since "unsupported" would read as if the case did not work in that project.
func Applies(r runner.Result) bool { return applies(engines.Describe(r.Engine), r) }

func applies(e engines.Info, r runner.Result) bool {
	lacksOperation := r.NotRun && r.Verdict == runner.Unsupported
	return !lacksOperation || !isNeighbour(e)
}

// lacksFeature reports whether an engine has no support for a feature, given its score on the feature's cases.
// A release that predates one can still pass some of them, as by refusing the input for another reason.
func lacksFeature(e engines.Info, feature cases.Feature, s score) bool {
	if feature.Since == "" {
		return s.Unsupported > 0 && s.Pass+s.Fail == 0
	}
	_, predates := (&cases.Case{Features: []string{feature.Name}}).FeatureLackedBy(e.KustomizeVersion)
	return predates && (!e.Local || s.Unsupported > 0) // a local build can be ahead of its version
}

// bundledBy names the tools that ship a release's kustomize.
func bundledBy(e engines.Info) []string {
	if !isRelease(e) {
		return nil
	}
	return engines.BundledBy(e.KustomizeVersion)
}

// score counts an engine's verdicts on a set of cases.
type score struct {
	Pass int `json:"pass"`
	// Fail includes crashes and timeouts.
	Fail        int `json:"fail"`
	Unsupported int `json:"unsupported"`
	Skipped     int `json:"skipped"`
}

func (s *score) add(verdict runner.Verdict) {
	switch verdict {
	case runner.Pass:
		s.Pass++
	case runner.Unsupported:
		s.Unsupported++
	case runner.Skipped:
		s.Skipped++
	default:
		s.Fail++
	}
}

func (s score) tally() Tally {
	return Tally{Conforming: s.Pass, Counted: s.Pass + s.Fail, LeftOut: s.Unsupported + s.Skipped}
}

func (s score) cell() page.Span {
	t := s.tally()
	span := page.Textf("%d/%d", s.Pass, t.Counted).In(page.Warn)
	switch {
	case t.Counted == 0:
		return page.Text("-").In(page.Muted)
	case s.Fail == 0:
		span = page.Text("✓").In(page.Good)
	}
	if t.LeftOut > 0 {
		span.Text += "†"
	}
	return span
}

// byFeature is a run's conformance, by engine and by feature.
type byFeature struct {
	Schema   int            `json:"schema"`
	Cases    int            `json:"cases"`
	Engines  []engineScore  `json:"engines"`
	Features []featureScore `json:"features"`
}

type engineScore struct {
	engines.Info
	BundledBy []string `json:"bundledBy,omitempty"`
	// Conformance is over the documented and confirmed cases, and Wishes over the requested.
	Conformance score `json:"conformance"`
	Wishes      score `json:"wishes"`
}

type featureScore struct {
	cases.Feature
	Cases int `json:"cases"`
	// Conformance is by engine name.
	Conformance map[string]score `json:"conformance"`
	// NotSupportedBy names the engines that lack the feature.
	NotSupportedBy []string `json:"notSupportedBy,omitempty"`
}

func (f featureScore) cell(engine string) page.Span {
	if slices.Contains(f.NotSupportedBy, engine) {
		return page.Text("no").In(page.Muted)
	}
	return f.Conformance[engine].cell()
}

// ByFeature reports each engine's conformance, in all and for each feature.
func (r *Run) ByFeature() Report { return r.byFeature() }

func (r *Run) byFeature() *byFeature {
	report := &byFeature{Schema: Schema, Cases: len(r.Cases), Features: []featureScore{}}
	results := matrixOf(r.Results)
	scoreOf := func(e Engine, corpus []Case) (s score) {
		for _, c := range corpus {
			if result := results.at(c, e.Name); applies(e.Info, result) {
				s.add(result.Verdict)
			}
		}
		return s
	}
	counted := where(r.Cases, func(c Case) bool { return c.Basis.Conformance() })
	wishes := where(r.Cases, func(c Case) bool { return c.Basis == cases.Requested })
	report.Engines = each(r.Engines, func(e Engine) engineScore {
		return engineScore{Info: e.Info, BundledBy: bundledBy(e.Info), Conformance: scoreOf(e, counted), Wishes: scoreOf(e, wishes)}
	})
	for _, feature := range cases.Features() {
		corpus := where(counted, func(c Case) bool { return slices.Contains(c.Features, feature.Name) })
		row := featureScore{Feature: feature, Cases: len(corpus), Conformance: map[string]score{}}
		for _, e := range r.Engines {
			row.Conformance[e.Name] = scoreOf(e, corpus)
			if lacksFeature(e.Info, feature, row.Conformance[e.Name]) {
				row.NotSupportedBy = append(row.NotSupportedBy, e.Name)
			}
		}
		if row.Cases > 0 {
			report.Features = append(report.Features, row)
		}
	}
	return report
}

// Page gives a table of engines, one of features, and one of the neighbours.
func (b *byFeature) Page(Style) page.Page {
	head := []string{"engine", "conformance", "pass", "fail", "unsupported", "skipped", "wishes met"}
	totals := page.Table{Head: append(slices.Clone(head), "kustomize", "also in")}
	neighbours := page.Table{Head: head}
	features := page.Table{Head: []string{"feature", "since", "cases"}}
	var columns []string
	for _, e := range b.Engines {
		if isNeighbour(e.Info) {
			neighbours.Rows = append(neighbours.Rows, e.row())
			continue
		}
		version, _, _ := strings.Cut(e.KustomizeVersion, "-")
		totals.Rows = append(totals.Rows, append(e.row(), page.Text(version), page.Text(strings.Join(e.BundledBy, "; "))))
		columns = append(columns, e.Name)
		features.Head = append(features.Head, strings.Replace(strings.TrimPrefix(e.Name, "kustomize@"), "@", " ", 1))
	}
	for _, f := range b.Features {
		row := []page.Span{page.Code(f.Name), page.Text(cmp.Or(f.Since, "-")), number(f.Cases)}
		for _, name := range columns {
			row = append(row, f.cell(name))
		}
		features.Rows = append(features.Rows, row)
	}

	p := page.Page{Title: "Compatibility"}
	p.Add(page.Line{page.Textf("Of %d cases, only the documented and confirmed count toward conformance: the share of passes among "+
		"passes and failures. Crashes and timeouts are failures. Cases that a release is too old for, or has no operation for, "+
		"are unsupported and left out, so read that column beside the figure. Wishes are the requested cases.", b.Cases)})
	if len(columns) > 0 {
		p.Add(heading("Engines"), totals)
		legend := footnote("no: not supported; ✓ all pass; 3/4 three of four pass; " +
			"† further cases need a feature that the engine lacks, or are skipped; - all of them do.")
		p.Add(heading("Features"), legend, features)
	}
	if len(neighbours.Rows) > 0 {
		p.Add(heading("Neighbours"), footnote("Other projects' code, counted only on the cases that it can run."), neighbours)
	}
	return p
}

func (e engineScore) row() []page.Span {
	s := e.Conformance
	wishes := e.Wishes.tally()
	return []page.Span{
		page.Code(e.Name), page.Text(s.tally().Conformance()),
		number(s.Pass), number(s.Fail), number(s.Unsupported), number(s.Skipped),
		page.Textf("%d of %d", wishes.Conforming, wishes.Counted+wishes.LeftOut),
	}
}
