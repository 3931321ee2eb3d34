package manifest

import (
	"cmp"
	"hash/maphash"
	"slices"
)

// Pair returns, for each document of from, the index of the same resource in to, or -1. Documents that
// share an identity, as those with a generateName or with no name do, pair by content.
func Pair(from, to []any) []int {
	p := pairing{from: from, to: to, partner: slices.Repeat([]int{-1}, len(from)), taken: make([]bool, len(to))}
	// A resource may appear in two API versions. Exact matches pair first.
	for _, identify := range []func(any) versioned{identifyVersion, func(doc any) versioned { return versioned{ID: Identify(doc)} }} {
		for _, g := range p.unpaired(identify) {
			p.match(g)
		}
	}
	return p.partner
}

type versioned struct {
	ID
	apiVersion string
}

func identifyVersion(doc any) versioned { return versioned{Identify(doc), Text(doc, "apiVersion")} }

type pairing struct {
	from, to []any
	partner  []int
	taken    []bool
}

// group holds the indices of documents with one identity.
type group struct{ from, to []int }

func (p *pairing) unpaired(identify func(any) versioned) map[versioned]*group {
	groups := map[versioned]*group{}
	for i, doc := range p.from {
		if p.partner[i] < 0 {
			key := identify(doc)
			groups[key] = cmp.Or(groups[key], &group{})
			groups[key].from = append(groups[key].from, i)
		}
	}
	for j, doc := range p.to {
		if g := groups[identify(doc)]; g != nil && !p.taken[j] {
			g.to = append(g.to, j)
		}
	}
	return groups
}

// match pairs equal documents, then those most alike, and the rest in order.
func (p *pairing) match(g *group) {
	for _, step := range []func(*group){p.matchEqual, p.matchAlike} {
		if hasChoice := len(g.from)*len(g.to) > 1; hasChoice {
			step(g)
			g.from = slices.DeleteFunc(g.from, func(i int) bool { return p.partner[i] >= 0 })
			g.to = slices.DeleteFunc(g.to, func(j int) bool { return p.taken[j] })
		}
	}
	for n := range min(len(g.from), len(g.to)) {
		p.join(g.from[n], g.to[n])
	}
}

func (p *pairing) join(i, j int) { p.partner[i], p.taken[j] = j, true }

func (p *pairing) matchEqual(g *group) {
	waiting := map[string][]int{}
	for _, j := range g.to {
		content := Inline(p.to[j])
		waiting[content] = append(waiting[content], j)
	}
	for _, i := range g.from {
		if content := Inline(p.from[i]); len(waiting[content]) > 0 {
			p.join(i, waiting[content][0])
			waiting[content] = waiting[content][1:]
		}
	}
}

// maxHolders keeps pairing linear. A value that more documents hold says little about any of them.
const maxHolders = 8

// matchAlike pairs first the documents that have the most values in common.
func (p *pairing) matchAlike(g *group) {
	holders := map[uint64][]int{}
	for _, j := range g.to {
		for leaf := range leaves(p.to[j]) {
			holders[leaf] = append(holders[leaf], j)
		}
	}
	type candidate struct{ i, j, shared int }
	var candidates []candidate
	for _, i := range g.from {
		shared := map[int]int{}
		for leaf := range leaves(p.from[i]) {
			if len(holders[leaf]) <= maxHolders {
				for _, j := range holders[leaf] {
					shared[j]++
				}
			}
		}
		for j, n := range shared {
			candidates = append(candidates, candidate{i, j, n})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(b.shared-a.shared, a.i-b.i, a.j-b.j) })
	for _, c := range candidates {
		if p.partner[c.i] < 0 && !p.taken[c.j] {
			p.join(c.i, c.j)
		}
	}
}

var leafSeed = maphash.MakeSeed()

// leaves returns a hash of each scalar in doc together with the keys that lead to it.
func leaves(doc any) map[uint64]bool {
	type step struct {
		parent uint64
		text   string
	}
	found := map[uint64]bool{}
	var walk func(at uint64, v any)
	walk = func(at uint64, v any) {
		switch v := v.(type) {
		case map[string]any:
			for key, field := range v {
				walk(maphash.Comparable(leafSeed, step{at, key}), field)
			}
		case []any:
			for _, item := range v {
				walk(at, item)
			}
		default:
			found[maphash.Comparable(leafSeed, step{at, Inline(v)})] = true
		}
	}
	walk(0, doc)
	return found
}
