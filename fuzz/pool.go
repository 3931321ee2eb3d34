package fuzz

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/fuzz/internal/mutate"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// entry is an input and its recipe.
type entry struct {
	cases.Input
	recipe string
	// generated marks an input that is not mutated, and stored one that came from a case or from CorpusDir.
	generated, stored bool
	// own marks one of Config.Own, or a mutation of one.
	own bool
	// onDisk marks one that goes through a probe's command.
	onDisk bool
	// words are those that kustomize compared with parts of the input, once they have been asked for.
	words atomic.Pointer[[]mutate.Word]
}

// The limits keep mutation from growing inputs, and builds from slowing with them.
const (
	maxSize = 5000
	// maxOwnSize is the most bytes that one of Config.Own may have.
	maxOwnSize = 256 << 10
)

func isSmall(in cases.Input) bool { return in.Files.Size() <= maxSize }

// CanSeed reports whether the fuzzer uses a case of Config.Seeds: a small build or commands that stay within their own
// files and stand-ins.
func CanSeed(c *cases.Case) bool {
	in := c.WithDefaults()
	return isSmall(in) && isSafe(in)
}

// CanSeedOwn is CanSeed for Config.Own, where a build may have 256 KiB.
func CanSeedOwn(c *cases.Case) bool {
	in := c.WithDefaults()
	return in.Files.Size() <= maxOwnSize && isSafe(in)
}

// pool holds the inputs that are worth mutating.
type pool struct {
	dir        string
	seeds, own []*entry
	resumed    int
	// ownBuilt counts the requests for one of own, of which the first get each as it is.
	ownBuilt atomic.Int64

	mu sync.Mutex
	// backlog has the stored inputs that this run has yet to build. kept has those that reached new code, and varied
	// those that only took a new path through it.
	backlog, kept, varied []*entry
}

func newPool(config Config) (*pool, error) {
	p := &pool{dir: config.CorpusDir}
	for _, c := range config.Seeds {
		p.addSeed(c, config.ChangesOnly)
	}
	for _, c := range config.Own {
		if CanSeedOwn(c) {
			p.own = append(p.own, &entry{Input: c.WithDefaults(), recipe: inRecipe(c.ID), stored: true, own: true})
		}
	}
	if p.dir == "" {
		return p, nil
	}
	if err := os.MkdirAll(p.dir, 0o777); err != nil {
		return nil, text.FileError(p.dir, err)
	}
	resumed, _ := cases.Load(p.dir) // a damaged file only loses its input
	for _, c := range resumed {
		if CanSeed(c) {
			p.resumed++
			p.backlog = append(p.backlog, &entry{Input: c.WithDefaults(), recipe: c.Title, stored: true})
		}
	}
	return p, nil
}

// addSeed has a case built as it is, unless that takes processes and could only show its own fault again.
func (p *pool) addSeed(c *cases.Case, comparing bool) {
	if !CanSeed(c) {
		return
	}
	e := &entry{Input: c.WithDefaults(), recipe: inRecipe(c.ID), stored: true}
	// A case with a time limit of its own hangs or waits, and so would most of its mutations.
	slow := c.Timeout != 0
	if generate.KindOf(e.Input) == generate.Plain || comparing && !slow {
		p.backlog = append(p.backlog, e)
	}
	if !slow {
		p.seeds = append(p.seeds, e)
	}
}

// takeBacklog returns a stored input that has not been built, or nil.
func (p *pool) takeBacklog(d dice.Dice) *entry {
	p.mu.Lock()
	defer p.mu.Unlock()
	n := len(p.backlog)
	if n == 0 {
		return nil
	}
	i := d.Intn(n) // so that a short run does not see only the first area
	e := p.backlog[i]
	p.backlog[i] = p.backlog[n-1]
	p.backlog = p.backlog[:n-1]
	return e
}

// parent returns an input to mutate, or nil.
func (p *pool) parent(d dice.Dice) *entry {
	p.mu.Lock()
	defer p.mu.Unlock()
	return pickSmall(d, dice.Pick(d, [][]*entry{p.seeds, p.kept, p.varied}))
}

// grown returns an input that this run has kept, or nil.
func (p *pool) grown(d dice.Dice) *entry {
	p.mu.Lock()
	defer p.mu.Unlock()
	return pickSmall(d, dice.Pick(d, [][]*entry{p.kept, p.varied}))
}

// pickSmall takes the smallest of three. It builds faster, and a mutation is likelier to hit the part that matters.
func pickSmall(d dice.Dice, list []*entry) *entry {
	if len(list) == 0 {
		return nil
	}
	three := []*entry{dice.Pick(d, list), dice.Pick(d, list), dice.Pick(d, list)}
	return slices.MinFunc(three, func(a, b *entry) int { return a.Files.Size() - b.Files.Size() })
}

// keep adds an input to those that are mutated. It stores one that reached new code, and reports whether that is new
// to the pool.
func (p *pool) keep(e *entry, worth novelty) (bool, error) {
	if !isSmall(e.Input) {
		return false, nil
	}
	p.mu.Lock()
	if worth == newCode {
		p.kept = append(p.kept, e)
	} else {
		p.varied = append(p.varied, e)
	}
	p.mu.Unlock()
	if e.stored || e.own || worth != newCode {
		return false, nil
	}
	data, err := (&cases.Case{Title: e.recipe, Basis: cases.Observed, Input: e.Input, Expect: cases.Expect{NoCrash: true}}).Format()
	if p.dir == "" || err != nil { // a case cannot hold every file name
		return true, nil
	}
	return true, atomicfile.WriteDisposable(filepath.Join(p.dir, e.Digest()[:16]+cases.Extension), data)
}
