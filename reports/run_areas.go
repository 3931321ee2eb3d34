package reports

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
	"github.com/kustcheck/kustcheck/runner"
)

// byArea reports whether areas stand in for cases. In a large run most rows would be known failures, which
// say nothing of that run. A report of the goldens is about just those.
func (r *Run) byArea(style Style) bool {
	return !style.Verbose && len(r.Cases) > maxFullRows && (r.gated() || r.Updated)
}

// area is the cases whose IDs start with one folder, or with none.
type area struct {
	name  string
	cases []Case
}

func areaOf(id string) string {
	name, _, nested := strings.Cut(id, "/")
	if !nested {
		return ""
	}
	return name
}

func (r *Run) areas() (areas []area) {
	for _, c := range r.Cases {
		i := slices.IndexFunc(areas, func(a area) bool { return a.name == areaOf(c.ID) })
		if i < 0 {
			i, areas = len(areas), append(areas, area{name: areaOf(c.ID)})
		}
		areas[i].cases = append(areas[i].cases, c)
	}
	return areas
}

// areaBlocks gives how many cases of each area pass on each engine.
func (r *Run) areaBlocks() []page.Block {
	table := page.Table{Head: append([]string{"area", "cases"}, r.columnNames()...)}
	results, departures := matrixOf(r.Results), index(r.Departures, Departure.cell)
	for _, a := range r.areas() {
		row := []page.Span{page.Code(cmp.Or(a.name, ".")), number(len(a.cases))}
		for _, engine := range r.Engines {
			passes, departs := 0, false
			for _, c := range a.cases {
				result := results.at(c, engine.Name)
				if result.Verdict == runner.Pass {
					passes++
				}
				departs = departs || departures[cellOf(result)].Kind != ""
			}
			span := number(passes)
			if departs {
				span = page.Text(span.Text + "!").In(page.Bad)
			}
			row = append(row, span)
		}
		table.Rows = append(table.Rows, row)
	}
	note := "Each engine's column counts the cases that pass."
	if r.compact() {
		note += " The engines are numbered below."
	}
	if len(r.Departures) > 0 {
		note += " ! marks a departure."
	}
	return []page.Block{table, footnote(note)}
}

// columnNames are the engines' names or, if there are many, their numbers.
func (r *Run) columnNames() []string {
	names := r.engineNames()
	for i := range names {
		if r.compact() {
			names[i] = strconv.Itoa(i + 1)
		}
	}
	return names
}

// nextSteps suggests what to try after a large run.
func (r *Run) nextSteps() []page.Block {
	table := page.Table{Head: []string{"to see", "run"}}
	suggest := func(applies bool, purpose, command string) {
		if applies {
			table.Rows = append(table.Rows, []page.Span{page.Text(purpose), page.Code(command)})
		}
	}
	byID := r.casesByID()
	if i := slices.IndexFunc(r.findings(), func(f finding) bool { return byID[f.Case].ID != "" }); i >= 0 && r.CasesDir == "" {
		suggest(true, "the first case that departed", "kustcheck case show "+text.ShellWord(r.findings()[i].Case))
	}
	suggest(true, "every case, and why it fails", "the same, with --verbose")
	suggest(areaOf(r.Cases[0].ID) != "", "one area", "the same, with --focus "+text.ShellWord("^"+areaOf(r.Cases[0].ID)+"/"))
	isFirstRun := r.OK && !r.Updated && r.CasesDir == "" && slices.Equal(r.engineNames(), []string{engines.Library, engines.Reference})
	linked := engines.Describe(engines.Library).KustomizeVersion
	suggest(isFirstRun && linked != "", "what your build changes", "kustcheck run --engine ./bin/kustomize --baseline kustomize@"+linked)
	suggest(isFirstRun, "what every release does", "kustcheck report --format html --output kustomize.html")
	return []page.Block{heading("Next"), table}
}
