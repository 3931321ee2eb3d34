package compare

import (
	"context"
	"slices"

	"github.com/kustcheck/kustcheck/internal/app/repo"
)

// judgeStandIns adds to the run the bases of each directory that was not verified, so that one which
// needs a plugin or the network does not hide what happens to the rest of it. It goes down only as far
// as it has to.
func (c *Comparison) judgeStandIns(ctx context.Context) error {
	for due := slices.Clone(c.Repo.Targets); len(due) > 0; {
		var added []*repo.Target
		for _, t := range due {
			if status := c.verdicts[t].status; (status == Failing || status == Skipped) && !c.removed[t] {
				if from := c.sidesOf(t).from; c.Base != nil && from != nil { // so that both sides' bases get its flags
					c.Base.AddBasesOf(from)
				}
				added = append(added, c.Repo.AddBasesOf(t)...)
			}
		}
		if err := c.judgeAll(ctx, added); err != nil {
			return err
		}
		due = added
	}
	return nil
}
