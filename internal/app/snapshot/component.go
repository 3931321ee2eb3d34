package snapshot

import (
	"slices"

	"github.com/kustcheck/kustcheck/internal/app/repo"
)

// throughConsumers gives a Component its status. It is never Changed: a snapshot holds no inputs, so
// it cannot tell an edit of the Component from an edit of the directory that uses it.
func (t *Target) throughConsumers(component *repo.Target, statuses map[string]Status) {
	consumerThatIs := func(status Status) string {
		i := slices.IndexFunc(component.Consumers, func(c *repo.Target) bool { return statuses[c.Path] == status })
		if i < 0 {
			return ""
		}
		return component.Consumers[i].Path
	}
	t.Status = Skipped
	switch {
	case consumerThatIs(Same) != "":
		t.Status, t.Reason = Same, "built through "+consumerThatIs(Same)
	case consumerThatIs(Changed) != "":
		t.Reason = "a Component with no consumer that stays the same: " + consumerThatIs(Changed) + " is changed"
		t.inChanged = true
	case consumerThatIs(Missing) != "":
		t.Status, t.Reason = Missing, "built through "+consumerThatIs(Missing)
	case len(component.Consumers) > 0:
		t.Reason = "a Component with no consumer that renders anything"
	default:
		t.Reason = "a Component with no consumer"
	}
}
