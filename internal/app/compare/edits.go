package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// This file groups the changes between two revisions. An engine makes one kind of change for one reason, but a pull
// request makes it for as many as it has edits, and each new value has to be shown.

// Variant is what a finding looks like in some targets, where that is not as in its example.
type Variant struct {
	Targets []string `json:"targets"`
	// Diff and Error are those of the first of them.
	Diff  string `json:"diff,omitempty"`
	Error string `json:"error,omitempty"`
}

// causesIn returns those of a group's causes that a target shows.
func (c *Comparison) causesIn(g *group, t *repo.Target) []change.Cause {
	return slices.DeleteFunc(slices.Clone(c.verdicts[t].causes), func(cause change.Cause) bool { return !g.shown[shown{t, cause.Key}] })
}

// spelling is equal for the same changes to the same values, whatever the resources are called.
func spelling(causes []change.Cause) string {
	var lines []string
	for _, cause := range causes {
		lines = append(lines, cause.Key)
		for _, line := range cause.Lines {
			lines = append(lines, line.Resource.Kind+" "+line.Text)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// byEdit splits the groups of one cause each by what they come from, and then joins those of one edit.
func (c *Comparison) byEdit(groups []*group) (joined []*group) {
	byTargets, byEdits := map[string]*group{}, map[string]*group{}
	for _, whole := range groups {
		for _, g := range c.split(whole) {
			// What does harm stays apart, and so does an error.
			if c.regresses(g) || c.verdicts[g.targets[0]].fromError+c.verdicts[g.targets[0]].toError != "" {
				joined = append(joined, g)
				continue
			}
			targets, edits := strings.Join(paths(g.targets), "\n"), strings.Join(c.commonEdits(g.targets), "\n")
			first := byTargets[targets]
			if first == nil && edits != "" {
				first = byEdits[edits]
			}
			if first == nil {
				first = g
				joined = append(joined, g)
			} else {
				first.join(g)
			}
			byTargets[targets], byEdits[edits] = first, first
		}
	}
	return joined
}

// split keeps two targets together if they change to the same values, or read one edited file.
func (c *Comparison) split(whole *group) (parts []*group) {
	byMark := map[string]*group{}
	for _, t := range whole.targets {
		own := newGroup(whole.causes[0], t)
		marks := append(slices.Clone(c.verdicts[t].edits), spelling(c.causesIn(whole, t)))
		for _, mark := range marks {
			if other := byMark[mark]; other != nil && other != own {
				own.join(other)
				parts = slices.DeleteFunc(parts, func(g *group) bool { return g == other })
				for name, g := range byMark {
					if g == other {
						byMark[name] = own
					}
				}
			}
			byMark[mark] = own
		}
		parts = append(parts, own)
	}
	return parts
}

func (c *Comparison) commonEdits(targets []*repo.Target) []string {
	return slices.DeleteFunc(slices.Clone(c.verdicts[targets[0]].edits), func(name string) bool {
		return slices.ContainsFunc(targets, func(t *repo.Target) bool { return !slices.Contains(c.verdicts[t].edits, name) })
	})
}

// attribute gives a finding between revisions its edits, where it starts, and its variants.
func (c *Comparison) attribute(f *Finding, g *group) {
	edits := c.commonEdits(g.targets)
	if len(edits) == 0 {
		for _, t := range g.targets {
			edits = append(edits, c.verdicts[t].edits...)
		}
	}
	slices.Sort(edits)
	for _, name := range slices.Compact(edits) {
		f.Edits = append(f.Edits, c.Repo.Rel(name))
	}
	places := map[string]int{spelling(c.causesIn(g, f.example)): -1}
	for _, t := range g.targets {
		spelled := spelling(c.causesIn(g, t))
		if _, listed := places[spelled]; !listed {
			places[spelled] = len(f.Variants)
			_, message := c.errors(t)
			f.Variants = append(f.Variants, Variant{Diff: secrets.Blank(change.DescribeCauses(c.causesIn(g, t)...)), Error: message})
		}
		if i := places[spelled]; i >= 0 {
			f.Variants[i].Targets = append(f.Variants[i].Targets, t.Path)
		}
	}
}

// traceByEdits names origin as a base of the finding, or else the innermost of its Components that were edited.
func (c *Comparison) traceByEdits(f *Finding, origin *repo.Target) {
	edited := slices.DeleteFunc(slices.Clone(origin.Uses), func(used *repo.Target) bool {
		return !used.Component || !slices.ContainsFunc(c.verdicts[origin].edits, used.Reads)
	})
	isOwn := func(name string) bool {
		return !slices.ContainsFunc(edited, func(component *repo.Target) bool { return component.Reads(name) })
	}
	c.blame(f, origin, edited)
	if len(edited) > 0 && slices.ContainsFunc(c.verdicts[origin].edits, isOwn) {
		f.Bases = append(f.Bases, origin.Path)
	}
}

// presence is the one cause of a target that only one side has. It holds all that the target renders.
func presence(status Status, causes []change.Cause) []change.Cause {
	whole := change.Cause{Key: string(status), Title: fmt.Sprint("A target is ", status)}
	for _, cause := range causes {
		whole.Lines = append(whole.Lines, cause.Lines...)
	}
	return []change.Cause{whole}
}
