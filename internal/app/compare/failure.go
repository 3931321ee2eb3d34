package compare

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/triage/behavior"
	"github.com/kustcheck/kustcheck/internal/triage/delta"
)

var unknownField = regexp.MustCompile(`unknown field "\w+"`)

// shape is equal for errors of one kind, in a base and in the overlays above it.
func shape(message string) string {
	if message == engines.OutOfMemory || message == engines.StackOverflow {
		return engines.OutOfTime // which limit a runaway build meets first depends on the machine
	}
	return behavior.Shape(message) + unknownField.FindString(behavior.Gist(message))
}

func failure(prefix, message string) []delta.Cause {
	return []delta.Cause{{Key: prefix + shape(message)}}
}

var word = regexp.MustCompile(`[a-z]{3,}`)

// sameCause reports whether two releases give one error, though perhaps reworded: past the context
// that both start with, one has most of the other's words. In doubt they differ, which costs a
// needless finding where the opposite would hide a regression.
func sameCause(a, b string) bool {
	x, y := strings.Split(shape(a), ": "), strings.Split(shape(b), ": ")
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	if len(x) == 0 || len(y) == 0 {
		return true
	}
	words := func(parts []string) []string {
		return slices.Compact(slices.Sorted(slices.Values(word.FindAllString(strings.ToLower(strings.Join(parts, " ")), -1))))
	}
	few, many := words(x), words(y)
	if len(few) > len(many) {
		few, many = many, few
	}
	lacking := slices.DeleteFunc(slices.Clone(few), func(w string) bool { return slices.Contains(many, w) })
	return unknownField.FindString(shape(a)) == unknownField.FindString(shape(b)) && len(few) > 1 && 10*len(lacking) <= 3*len(few)
}
