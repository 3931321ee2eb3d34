package fuzz

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/fuzz/internal/mutate"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// entry is an input and its recipe: a step that generates it or the ID of a case, then "+" and a step
// for each mutation. A step that splices from a case ends in "@" and that case's ID.
type entry struct {
	cases.Input
	recipe string
	// generated marks an input that is not mutated, and stored one that came from a case or from CorpusDir.
	generated, stored bool
}

// CanSeed reports whether the fuzzer uses a case of Config.Seeds: a small build that stays within its own files and
// runs no program.
func CanSeed(c *cases.Case) bool {
	in := c.WithDefaults()
	return isSafe(in) && isSmall(in)
}

// step is a run's seed and an input's number in it, which together fix every choice.
type step struct{ seed, number uint64 }

func (s step) String() string { return fmt.Sprintf("%d.%d", s.seed, s.number) }

func (s step) generate() entry {
	return entry{Input: generate.Input(dice.New(s.seed, s.number)), recipe: s.String(), generated: true}
}

// mutate changes parent. A mutation that splices takes from donor or, if that is nil, from a generated input.
func (s step) mutate(parent entry, donor *entry) entry {
	d := dice.New(s.seed, ^s.number)
	suffix := ""
	in := mutate.Input(d, parent.Input, func() cases.Input {
		if donor == nil {
			return generate.Input(d)
		}
		suffix = "@" + donor.recipe
		return donor.Input
	})
	return entry{Input: in, recipe: parent.recipe + "+" + s.String() + suffix}
}

var stepSyntax = regexp.MustCompile(`^(\d+)\.(\d+)(?:@(.+))?$`)

// Replay makes an input again from a Finding's Recipe. corpus holds the cases that the recipe names.
func Replay(recipe string, corpus []*cases.Case) (cases.Input, error) {
	var e entry
	for i, part := range strings.Split(recipe, "+") {
		s, named, err := parsePart(part, corpus)
		switch {
		case err != nil:
			return cases.Input{}, err
		case i == 0 && s == nil:
			e = *named
		case i == 0:
			e = s.generate()
		case s == nil:
			return cases.Input{}, fmt.Errorf("the recipe's part %q should be SEED.NUMBER", part)
		default:
			e = s.mutate(e, named)
		}
	}
	return e.Input, nil
}

// parsePart reads SEED.NUMBER, a case's ID, or SEED.NUMBER@ID. What the part lacks is nil.
func parsePart(part string, corpus []*cases.Case) (s *step, named *entry, err error) {
	id := part
	if match := stepSyntax.FindStringSubmatch(part); match != nil {
		seed, seedErr := strconv.ParseUint(match[1], 10, 64)
		number, numberErr := strconv.ParseUint(match[2], 10, 64)
		s = &step{seed: seed, number: number}
		id = match[3]
		if err := cmp.Or(seedErr, numberErr); err != nil || id == "" {
			return s, nil, err
		}
	}
	for _, c := range corpus {
		if c.ID == id {
			return s, &entry{Input: c.WithDefaults(), recipe: id}, nil
		}
	}
	return nil, nil, fmt.Errorf("the recipe's part %q is neither SEED.NUMBER nor a case's ID", id)
}

// pool holds the inputs that are worth mutating.
type pool struct {
	dir     string
	seeds   []entry
	resumed int

	mu sync.Mutex
	// backlog has the stored inputs that this run has yet to build, and kept those that reached new code.
	backlog, kept []entry
}

// maxSize keeps mutation from growing inputs, and builds from slowing with them.
const maxSize = 4000

func isSmall(in cases.Input) bool { return in.Files.Size() <= maxSize }

func newPool(seeds []*cases.Case, dir string) (*pool, error) {
	p := &pool{dir: dir}
	for _, c := range seeds {
		if CanSeed(c) {
			e := entry{Input: c.WithDefaults(), recipe: c.ID, stored: true}
			p.backlog = append(p.backlog, e)
			// A case with a time limit of its own hangs, and so would most of its mutations.
			if c.Timeout == 0 {
				p.seeds = append(p.seeds, e)
			}
		}
	}
	if dir == "" {
		return p, nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, text.FileError(dir, err)
	}
	resumed, _ := cases.Load(dir) // a damaged file only loses its input
	p.resumed = len(resumed)
	for _, c := range resumed {
		p.backlog = append(p.backlog, entry{Input: c.Input, recipe: c.Title, stored: true})
	}
	return p, nil
}

// The shares of inputs, in percent. The rest are mutations of seeds and of kept inputs.
const (
	generatedShare        = 45
	mutatedGeneratedShare = 15
)

// next returns an input to try. The seed alone decides which numbers get a generated input.
func (p *pool) next(d dice.Dice, s step) entry {
	roll := d.Intn(100)
	if roll < generatedShare {
		return s.generate()
	}
	p.mu.Lock()
	if n := len(p.backlog); n > 0 && roll%4 > 0 { // three times in four
		defer p.mu.Unlock()
		i := d.Intn(n) // so that a short run does not see only the first area
		e := p.backlog[i]
		p.backlog[i] = p.backlog[n-1]
		p.backlog = p.backlog[:n-1]
		return e
	}
	parent := dice.Pick(d, dice.Pick(d, [][]entry{p.seeds, p.kept}))
	p.mu.Unlock()
	if parent.Files == nil || roll < generatedShare+mutatedGeneratedShare {
		parent = s.generate()
	}
	donor := dice.Pick(d, p.seeds)
	if donor.Files != nil && d.Chance(60) {
		return s.mutate(parent, &donor)
	}
	return s.mutate(parent, nil)
}

// keep adds an input to those that are mutated, and reports whether it is new to the pool.
func (p *pool) keep(e entry) (bool, error) {
	if !isSmall(e.Input) {
		return false, nil
	}
	p.mu.Lock()
	p.kept = append(p.kept, e)
	p.mu.Unlock()
	data, err := (&cases.Case{Title: e.recipe, Basis: cases.Observed, Input: e.Input, Expect: cases.Expect{NoCrash: true}}).Format()
	if e.stored || p.dir == "" || err != nil { // a case cannot hold every file name
		return !e.stored, nil
	}
	return true, atomicfile.WriteDisposable(filepath.Join(p.dir, e.Digest()[:16]+cases.Extension), data)
}
