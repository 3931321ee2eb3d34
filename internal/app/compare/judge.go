package compare

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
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
}

func (v verdict) shows(key string) bool {
	return slices.ContainsFunc(v.causes, func(c change.Cause) bool { return c.Key == key })
}

// judge builds an input with the first engine and with to, and compares what they did.
func (c *Comparison) judge(ctx context.Context, input cases.Input, to repo.Builder, rules *ignore.Set) (verdict, error) {
	before, err := c.From.Build(ctx, c.Runner, input)
	if err != nil || before.Skipped != "" {
		return verdict{status: Skipped, reason: before.Skipped}, err
	}
	after, err := to.Build(ctx, c.Runner, input)
	if err != nil || after.Skipped != "" {
		return verdict{status: Skipped, reason: after.Skipped}, err
	}
	v := verdict{status: Same, fromError: before.Error, toError: after.Error}
	for _, notice := range deprecation.FindAllString(after.Warnings, -1) {
		if !strings.Contains(before.Warnings, notice) && !slices.Contains(v.notices, notice) {
			v.notices = append(v.notices, notice)
		}
	}
	old, now := change.Failure(before.Response), change.Failure(after.Response)
	builtBefore, builtAfter := old.Kind == failure.None, now.Kind == failure.None
	v.failure = cmp.Or(now, old)
	unfinished, err := c.unfinished(ctx, input, side{c.From, before}, side{to, after})
	switch {
	case err != nil || unfinished != "":
		return verdict{status: Skipped, reason: unfinished}, err
	case !builtBefore && !builtAfter && failure.Same(old, now):
		v.status, v.reason = Failing, "fails with both engines"
	case !builtBefore && !builtAfter:
		v.status, v.reason, v.causes = Failing, "fails with both engines, for different causes", causeOf("fails: ", now)
	case !builtAfter:
		v.status, v.causes = Broken, causeOf("fails: ", now)
	case !builtBefore:
		v.status, v.causes = Fixed, causeOf("failed: ", old)
	case strings.TrimSpace(before.Output+after.Output) == "":
		v.status, v.reason = Empty, "renders nothing"
	case before.Output != after.Output:
		err = c.diff(&v, input, before.Output, after.Output, rules)
	}
	return v, err
}

func causeOf(tense string, f failure.Failure) []change.Cause {
	return []change.Cause{{Key: tense + f.Key()}}
}

// deprecation matches fixed wording only, so it cannot quote a Secret.
var deprecation = regexp.MustCompile(`'\w+' is deprecated\.( Please use '\w+' instead\.)?`)

var malformed = change.Cause{Key: "malformed", Title: "The output differs, and is not valid YAML on both sides"}

func (c *Comparison) diff(v *verdict, input cases.Input, before, after string, rules *ignore.Set) error {
	renderings, err := change.Read(before, after)
	if err != nil { // its message could quote a Secret, and so could a diff of the text
		v.status, v.causes = Changed, []change.Cause{malformed}
		return nil //nolint:nilerr // it is a finding
	}
	edits := []change.Edit{rules.Apply}
	if !c.ShowSecrets {
		edits = append(edits, change.Masking(secrets.Find(input.Files, before, after).Mask))
	}
	changes, err := renderings.Between(edits...)
	v.causes = changes.Causes()
	switch {
	case len(v.causes) > 0:
		v.status = Changed
	case rules.Empty():
		v.reason = "differs only in formatting or in the order of documents"
	default:
		v.reason = "differs only in ignored fields, formatting or the order of documents"
	}
	return err
}
