package fuzz

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/fuzz/internal/mutate"
)

// A recipe is a step that generates an input or the ID of a case, then "+" and a step for each mutation.
// After a colon, a step has the kind that it generates or the word that it puts in. One that splices from
// a case ends in "@" and that case's ID.

// step is a run's seed and an input's number in it, which together fix every choice.
type step struct{ seed, number uint64 }

func (s step) String() string { return fmt.Sprintf("%d.%d", s.seed, s.number) }

func (s step) generate(kind generate.Kind) *entry {
	recipe := strings.TrimSuffix(s.String()+":"+string(kind), ":")
	return &entry{Input: generate.OfKind(dice.New(s.seed, s.number), kind), recipe: recipe, generated: true}
}

// mutate changes parent. A mutation that splices takes from donor or, if that is nil, from a generated input.
func (s step) mutate(parent, donor *entry) *entry {
	d := dice.New(s.seed, ^s.number)
	suffix := ""
	in := mutate.Input(d, parent.Input, func() cases.Input {
		if donor == nil {
			return generate.Input(d)
		}
		suffix = "@" + donor.recipe
		return donor.Input
	})
	return parent.child(in, s.String()+suffix)
}

var wordEncoding = base64.RawURLEncoding

func (s step) addWord(parent *entry, word mutate.Word) *entry {
	in := mutate.WithWord(dice.New(s.seed, ^s.number), parent.Input, word)
	return parent.child(in, s.String()+":"+wordEncoding.EncodeToString([]byte(word.Text+"\x00"+word.Beside)))
}

func (e *entry) child(in cases.Input, step string) *entry {
	return &entry{Input: in, recipe: e.recipe + "+" + step, own: e.own, onDisk: e.onDisk}
}

// inRecipe spells a case's ID without the sign that separates steps.
func inRecipe(id string) string { return strings.ReplaceAll(id, "+", "%2B") }

// part is one step of a recipe, or a case. What it lacks is empty.
type part struct {
	step     *step
	argument string
	named    *entry
}

// Replay makes an input again from a Finding's Recipe. corpus holds the cases that the recipe names.
func Replay(recipe string, corpus []*cases.Case) (cases.Input, error) {
	var e *entry
	for i, written := range strings.Split(recipe, "+") {
		p, err := parsePart(written, corpus)
		switch {
		case err != nil:
			return cases.Input{}, err
		case i == 0 && p.step == nil:
			e = p.named
		case i == 0 && isKind(p.argument):
			e = p.step.generate(generate.Kind(p.argument))
		case i == 0:
			return cases.Input{}, fmt.Errorf("the recipe's part %q names no kind of input", written)
		case p.step == nil:
			return cases.Input{}, fmt.Errorf("the recipe's part %q should be SEED.NUMBER", written)
		case p.argument == "":
			e = p.step.mutate(e, p.named)
		default:
			decoded, err := wordEncoding.DecodeString(p.argument)
			if err != nil {
				return cases.Input{}, fmt.Errorf("the recipe's part %q has a damaged word", written)
			}
			word, beside, _ := strings.Cut(string(decoded), "\x00")
			e = p.step.addWord(e, mutate.Word{Text: word, Beside: beside})
		}
	}
	return e.Input, nil
}

func isKind(name string) bool {
	for _, option := range kindShares {
		if string(option.Value) == name {
			return true
		}
	}
	return false
}

var stepSyntax = regexp.MustCompile(`^(\d+)\.(\d+)(?::([\w-]+))?(?:@(.+))?$`)

func parsePart(written string, corpus []*cases.Case) (p part, err error) {
	id := written
	if match := stepSyntax.FindStringSubmatch(written); match != nil {
		seed, seedErr := strconv.ParseUint(match[1], 10, 64)
		number, numberErr := strconv.ParseUint(match[2], 10, 64)
		p = part{step: &step{seed: seed, number: number}, argument: match[3]}
		id = match[4]
		if err := cmp.Or(seedErr, numberErr); err != nil || id == "" {
			return p, err
		}
	}
	for _, c := range corpus {
		if inRecipe(c.ID) == id {
			p.named = &entry{Input: c.WithDefaults(), recipe: id}
			return p, nil
		}
	}
	return p, fmt.Errorf("the recipe's part %q is neither SEED.NUMBER nor a case's ID", id)
}
