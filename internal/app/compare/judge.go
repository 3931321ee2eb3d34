package compare

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// verdict is what two engines made of one input. Its errors are not redacted.
type verdict struct {
	status Status
	reason string
	causes []change.Cause
	// fromError and toError are empty for a side that built.
	fromError, toError string
	// failure is the second side's or, if that built, the first's.
	failure failure.Failure
	// notices are the deprecation warnings that only the second engine prints.
	notices []string
	// output is the second side's, until releases have been made of the HelmReleases in it.
	output   string
	releases []*repo.Target
	// edited says that the inputs of two revisions differ, and edits are the files on Disk behind that.
	edited bool
	edits  []string
}

func (v verdict) shows(key string) bool {
	return slices.ContainsFunc(v.causes, func(c change.Cause) bool { return c.Key == key })
}

// judge does the first work with the first engine and the second with to, and compares what they did.
func (c *Comparison) judge(ctx context.Context, w works, to repo.Builder, rules ...*ignore.Set) (verdict, error) {
	before, err := c.From.Render(ctx, c.Runner, w.from)
	if err != nil || before.Skipped != "" {
		return verdict{status: Skipped, reason: before.Skipped}, err
	}
	after, err := to.Render(ctx, c.Runner, w.to)
	if err != nil || after.Skipped != "" {
		return verdict{status: Skipped, reason: after.Skipped}, err
	}
	v := verdict{status: Same, fromError: before.Error, toError: after.Error, output: after.Output}
	for _, notice := range deprecation.FindAllString(after.Warnings, -1) {
		if !strings.Contains(before.Warnings, notice) && !slices.Contains(v.notices, notice) {
			v.notices = append(v.notices, notice)
		}
	}
	old, now := change.Failure(before.Response), change.Failure(after.Response)
	builtBefore, builtAfter := old.Kind == failure.None, now.Kind == failure.None
	v.failure = cmp.Or(now, old)
	unfinished, err := c.unfinished(ctx, side{c.From, w.from, before}, side{to, w.to, after})
	switch {
	case err != nil || unfinished != "":
		return verdict{status: Skipped, reason: unfinished}, err
	case !builtBefore && !builtAfter && failure.Same(old, now):
		v.status, v.reason = Failing, c.failsTwice()
	case !builtBefore && !builtAfter:
		v.status, v.reason, v.causes = Failing, c.failsTwice()+", for different causes", causeOf("fails: ", now)
	case !builtAfter:
		v.status, v.causes = Broken, causeOf("fails: ", now)
	case !builtBefore && w.removed:
		v.status, v.causes = Removed, presence(Removed, nil)
	case !builtBefore:
		v.status, v.causes = Fixed, causeOf("failed: ", old)
	case strings.TrimSpace(before.Output+after.Output) == "":
		v.status, v.reason = Empty, "renders nothing"
	case before.Output != after.Output:
		err = c.diff(&v, w, before.Output, after.Output, slices.DeleteFunc(rules, func(s *ignore.Set) bool { return s == nil }))
	}
	switch {
	case v.status == Changed && w.added:
		v.status, v.causes = Added, presence(Added, v.causes)
	case v.status == Changed && w.removed:
		v.status, v.causes = Removed, presence(Removed, v.causes)
	case v.status == Fixed && c.Base != nil: // nobody has reviewed what it deploys now
		whole := verdict{}
		err = c.diff(&whole, w, "", after.Output, nil)
		v.causes[0].Lines = presence(Added, whole.causes)[0].Lines
	}
	return v, err
}

func (c *Comparison) failsTwice() string {
	if c.Base != nil {
		return "fails on both sides"
	}
	return "fails with both engines"
}

func causeOf(tense string, f failure.Failure) []change.Cause {
	return []change.Cause{{Key: tense + f.Key()}}
}

// deprecation matches fixed wording only, so it cannot quote a Secret.
var deprecation = regexp.MustCompile(`'\w+' is deprecated\.( Please use '\w+' instead\.)?`)

var malformed = change.Cause{Key: "malformed", Title: "The output differs, and is not valid YAML on both sides"}

func (c *Comparison) diff(v *verdict, w works, before, after string, rules []*ignore.Set) error {
	renderings, err := change.Read(before, after)
	if err != nil { // its message could quote a Secret, and so could a diff of the text
		v.status, v.causes = Changed, []change.Cause{malformed}
		return nil //nolint:nilerr // it is a finding
	}
	var edits []change.Edit
	for _, set := range rules {
		edits = append(edits, set.Apply)
	}
	if !c.ShowSecrets {
		edits = append(edits, change.Masking(w.secrets(before, after).Mask))
	}
	changes, err := renderings.Between(edits...)
	v.causes = changes.Causes()
	switch {
	case len(v.causes) > 0:
		v.status = Changed
	case !slices.ContainsFunc(rules, func(s *ignore.Set) bool { return !s.Empty() }):
		v.reason = "differs only in formatting or in the order of documents"
	default:
		v.reason = "differs only in ignored fields, formatting or the order of documents"
	}
	return err
}
