package fuzz

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/fuzz/internal/probe"
)

// steering favours the inputs that reach the lines in which two engines differ. A nil steering does nothing.
type steering struct {
	// sides are the engine before, and the one after.
	sides [2]side
	// goals are the changed sites of both.
	goals []*spot
	// words are from the strings in the changed lines.
	words []string

	mu sync.Mutex
}

// side is what one engine has that the other has not.
type side struct {
	target *target
	lines  []probe.Line
	// spots has every site in the files of those lines.
	spots map[int]*spot
}

// spot is a site in a changed file, and some of the inputs that have reached it.
type spot struct {
	probe.Site
	number int
	// neighbours are the spots of its file.
	neighbours *[]*spot
	isGoal     bool

	hits   int
	inputs []*entry
	// rank is that of the inputs. One with a higher rank replaces them all.
	rank int
}

// newSteering returns nil unless both targets have a probe.
func newSteering(before, after *target) *steering {
	if before.probe == nil || after.probe == nil {
		return nil
	}
	s := &steering{sides: [2]side{
		{target: before, lines: before.probe.ChangedFrom(after.probe)},
		{target: after, lines: after.probe.ChangedFrom(before.probe)},
	}}
	if after.planted != 0 { // only the sound engine can tell that an input takes the branch
		site := before.probe.Sites[after.planted]
		s.sides[0].lines = []probe.Line{{File: site.File, Number: site.Line, Sites: []int{after.planted}, Strings: literalsIn(site.Condition)}}
	}
	for i := range s.sides {
		s.watch(&s.sides[i])
	}
	slices.Sort(s.words)
	s.words = slices.Compact(s.words)
	return s
}

var literal = regexp.MustCompile(`"([^"]+)"`)

func literalsIn(code string) (texts []string) {
	for _, match := range literal.FindAllStringSubmatch(code, -1) {
		texts = append(texts, match[1])
	}
	return texts
}

func (s *steering) watch(side *side) {
	files := map[string]*[]*spot{}
	for _, line := range side.lines {
		files[line.File] = new([]*spot)
		for _, text := range line.Strings {
			s.words = append(s.words, wordsIn(text)...)
		}
	}
	side.spots = map[int]*spot{}
	for number, site := range side.target.probe.Sites {
		if neighbours := files[site.File]; neighbours != nil {
			side.spots[number] = &spot{Site: site, number: number, neighbours: neighbours}
			*neighbours = append(*neighbours, side.spots[number])
		}
	}
	for _, line := range side.lines {
		for _, number := range line.Sites {
			if goal := side.spots[number]; !goal.isGoal {
				goal.isGoal = true
				s.goals = append(s.goals, goal)
			}
		}
	}
}

var (
	// structTag finds the name of a field in a struct's tag, and tableValue the value in a line of one of kustomize's tables.
	structTag  = regexp.MustCompile(`(?:json|yaml):"(\w+)`)
	tableValue = regexp.MustCompile(`^\s*(?:- )?\w+: (\S+)$`)
)

// wordsIn returns what an input could hold of a string in kustomize's code. A sentence is a message, and gives nothing.
func wordsIn(text string) []string {
	for _, pattern := range []*regexp.Regexp{structTag, tableValue} {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return match[1:]
		}
	}
	const longest = 100
	if words := strings.Fields(text); len(words) > 0 && len(words) <= 2 && len(text) <= longest {
		return words[:1]
	}
	return nil
}

// rankOf prefers an input that is quick to run, and then one that builds: its mutations get further.
func rankOf(e *entry, run probe.Run) int {
	rank := 2
	switch {
	case !e.onDisk && probe.FitsMemory(e.Input):
		rank = 6
	case generate.KindOf(e.Input) == generate.Commands:
		rank = 4
	}
	if run.Status == engines.OK {
		rank++
	}
	return rank
}

// observe notes the sites that an input has reached. Each keeps a sample of its inputs, which goes on changing.
func (s *steering) observe(d dice.Dice, t *target, run probe.Run, e *entry) {
	if s == nil || run.Sites == nil {
		return
	}
	const sample, renewal = 24, 20
	rank, fits := rankOf(e, run), isSmall(e.Input) || e.own
	roll := d.Int() // one roll, since the spots come in any order
	s.mu.Lock()
	defer s.mu.Unlock()
	for number, spot := range s.sideOf(t).spots {
		if !run.Reached(number) {
			continue
		}
		spot.hits++
		switch {
		case !fits || rank < spot.rank:
		case rank > spot.rank:
			spot.rank, spot.inputs = rank, []*entry{e}
		case len(spot.inputs) < sample:
			spot.inputs = append(spot.inputs, e)
		case roll%min(spot.hits, sample*renewal) < sample:
			spot.inputs[roll%sample] = e
		}
	}
}

func (s *steering) sideOf(t *target) *side {
	if t == s.sides[0].target {
		return &s.sides[0]
	}
	return &s.sides[1]
}

// parent returns an input that reaches a changed site or, failing that, comes closest to it. It prefers the sites that
// are reached least, and returns nil if nothing has reached the site's file.
func (s *steering) parent(d dice.Dice) *entry {
	if len(s.goals) == 0 {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	goal := pickRare(d, s.goals)
	// A change that every input runs often shows only beside code of the same file that few inputs do.
	const aside = 10
	if d.Chance(aside) {
		goal = pickRare(d, *goal.neighbours)
	}
	var nearest *spot
	for _, spot := range *goal.neighbours {
		if len(spot.inputs) > 0 && (nearest == nil || goal.distance(spot) < goal.distance(nearest)) {
			nearest = spot
		}
	}
	if nearest == nil {
		return nil
	}
	return pickSmall(d, nearest.inputs)
}

// pickRare takes the less reached of two.
func pickRare(d dice.Dice, spots []*spot) *spot {
	return slices.MinFunc([]*spot{dice.Pick(d, spots), dice.Pick(d, spots)}, func(a, b *spot) int { return a.hits - b.hits })
}

// distance puts what runs before the goal in its own function first.
func (goal *spot) distance(other *spot) int {
	const far = 1 << 16
	lines := goal.Line - other.Line
	switch {
	case other == goal:
		return -1
	case other.Function != goal.Function:
		return 2*far + max(lines, -lines)
	case lines < 0:
		return far - lines
	}
	return lines
}

// goalsIn returns the changed sites that a run on a target reached, the one that is reached least first.
func (s *steering) goalsIn(t *target, run probe.Run) (reached []*spot) {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, goal := range s.goals {
		if s.sideOf(t).spots[goal.number] == goal && run.Reached(goal.number) {
			reached = append(reached, goal)
		}
	}
	slices.SortStableFunc(reached, func(a, b *spot) int { return a.hits - b.hits })
	return reached
}

// inChangedFunction reports whether a site of a target is in a function that has a changed line.
func (s *steering) inChangedFunction(t *target, site int) bool {
	if s == nil {
		return false
	}
	at := s.sideOf(t).spots[site]
	return at != nil && slices.ContainsFunc(s.goals, func(goal *spot) bool { return goal.File == at.File && goal.Function == at.Function })
}
