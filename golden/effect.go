package golden

import (
	"cmp"
	"fmt"
	"slices"
)

// Effect says how much a departure matters. As a threshold, it includes every effect that matters more.
type Effect string

// The effects, the gravest first.
const (
	// Regression is a case that passed and no longer does, or that built and now gives something else that is
	// not its expectation; a new crash or hang; or a gate that cannot judge, as for a missing golden.
	Regression Effect = "regression"
	// Change is any other change of verdict, of rendered content, or of an error's cause.
	Change Effect = "change"
	// Bytes is a change of order, formatting, wording or warnings.
	Bytes Effect = "bytes"
)

// Effects lists every Effect, the gravest first.
func Effects() []Effect { return []Effect{Regression, Change, Bytes} }

// ParseEffect reads an effect's name. "" is Change, the default threshold.
func ParseEffect(name string) (Effect, error) {
	effect := cmp.Or(Effect(name), Change)
	if !slices.Contains(Effects(), effect) {
		return "", fmt.Errorf("unknown effect %q: use regression, change or bytes", name)
	}
	return effect, nil
}

// Compare orders effects, the gravest first. One that is not known counts as a Regression.
func (e Effect) Compare(other Effect) int {
	return max(slices.Index(Effects(), e), 0) - max(slices.Index(Effects(), other), 0)
}
