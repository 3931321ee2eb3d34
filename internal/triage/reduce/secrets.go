package reduce

import (
	"context"
	"maps"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
)

// Redacted returns an input with placeholders for the values of its Secrets and of its environment. Their copies stay.
func Redacted(input cases.Input) cases.Input {
	input.Files, input.Options.Env = secrets.Redact(input.Files), maps.Clone(input.Options.Env)
	for name := range input.Options.Env {
		input.Options.Env[name] = secrets.Redacted
	}
	return input
}

// WithoutSecrets is Input with placeholders for the values of Secrets, and for the copies of known ones.
// It reports false if keeps needs them. What the result renders may still hold one; see Known.Leaks.
func WithoutSecrets(
	ctx context.Context, input cases.Input, known *secrets.Known, keeps func(context.Context, cases.Input) (bool, error),
) (small cases.Input, found bool, err error) {
	// Before the reduction, which may remove whatever shows a value to be secret.
	input = Redacted(input)
	scrubbed := func(in cases.Input) cases.Input {
		in.Files = known.Scrub(in.Files)
		return in
	}
	clean := scrubbed(input)
	found, err = keeps(ctx, clean)
	if found {
		small, err = Input(ctx, clean, keeps)
		return small, true, err
	}
	if err != nil || clean.Digest() == input.Digest() {
		return small, false, err
	}
	// A placeholder may have broken a part of the input that keeps can do without.
	found, err = keeps(ctx, input)
	if !found {
		return small, false, err
	}
	if small, err = Input(ctx, input, keeps); err != nil {
		return small, false, err
	}
	small = scrubbed(small)
	found, err = keeps(ctx, small)
	return small, found, err
}
