// Package dice makes the fuzzer's random choices, and holds the values that it chooses from.
package dice

import (
	"math/rand"
	pcg "math/rand/v2"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Dice gives the same choices for the same seed and number, on any machine.
type Dice struct{ *rand.Rand }

// source fits PCG, which costs nothing to seed, to the interface that gofuzz wants.
type source struct{ *pcg.PCG }

func (s source) Int63() int64 { return int64(s.Uint64() >> 1) }
func (source) Seed(int64)     {}

// New returns the dice for one input of a run.
func New(seed, number uint64) Dice {
	const spread = 0x9e3779b97f4a7c15 // so that neighbouring seeds start far apart
	return Dice{rand.New(source{pcg.NewPCG(seed*spread+number, number*spread)})}
}

// Chance is true percent times in a hundred.
func (d Dice) Chance(percent int) bool { return d.Intn(100) < percent }

// Of picks one of some words.
func (d Dice) Of(words ...string) string { return Pick(d, words) }

// Pick picks an element, or gives the zero value if there is none.
func Pick[T any](d Dice, items []T) (item T) {
	if len(items) > 0 {
		item = items[d.Intn(len(items))]
	}
	return item
}

// Option is a choice and how often to take it, relative to the others.
type Option[T any] struct {
	Weight int
	Value  T
}

// Weighted picks one of the options.
func Weighted[T any](d Dice, options []Option[T]) T {
	total := 0
	for _, option := range options {
		total += option.Weight
	}
	left := d.Intn(total)
	for options[0].Weight <= left {
		left -= options[0].Weight
		options = options[1:]
	}
	return options[0].Value
}

// Lookalike is a valid name or label value that YAML or a regular expression could misread.
func (d Dice) Lookalike() string {
	return d.Of("123", "0755", "1e3", "1.0", "true", "yes", "on", "n", "null", "2001-01-01", "0x1f", "0o7", "a.b")
}

// Awkward is a string that some layer could read as syntax.
func (d Dice) Awkward() string {
	if d.Chance(40) {
		return d.Lookalike()
	}
	return d.Of(
		"", "~", "12:30:45", "1_000", ".inf", "-1", "a,b", "a:b", "a: b", "a=b", "a/b",
		"a b", " a", "a ", "\ta", "a\tb", "a\nb\n", "a\n\n", " a\nb", "\ta\nb\n", "a\r\nb",
		"a\n---\nb\n", "---", "#a", "a #b", "*", "&a", "!a", "[a]", "[", "{a}", "(", "a|b", ".*", "+", "$(A)", "$$", "'", `"a"`, `\`,
		"é✓", "\u0085", "\x7f", "<<", "-", "=", `{"a": {"b": 1}}`, "a:\n  b: 1\n",
		"several words that run on for longer than the eighty columns at which a line is folded",
	)
}

// NonString is a scalar of another type, in one of its spellings.
func (d Dice) NonString() *yaml.Node {
	return yamlnode.Plain(d.Of("0", "1", "2", "-1", "1.5", "1.0", "1e3", "0755", "0x1F", "9007199254740993",
		"true", "false", "yes", "off", "null", "~", "", "2001-01-01"))
}

// Key is a field name that kustomize or Kubernetes gives a meaning to somewhere.
func (d Dice) Key() string {
	return d.Of("name", "namespace", "kind", "apiVersion", "metadata", "labels", "annotations", "spec", "template",
		"selector", "matchLabels", "replicas", "containers", "initContainers", "image", "volumes", "env", "ports",
		"items", "data", "subjects", "rules", "value", "status")
}
