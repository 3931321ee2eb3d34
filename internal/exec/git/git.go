// Package git reads history with the user's git. It changes no work tree, index or ref, and no text that
// it is given becomes an option.
package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
)

// hookVariables are set by git for a hook. They would point our commands at the hook's repository and index.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}

// run returns git's output without its last newline.
func run(ctx context.Context, dir string, extra []string, args ...string) (string, error) {
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(hookVariables, name)
	})
	env = slices.Concat(env, extra, []string{"GIT_TERMINAL_PROMPT=0"})
	output, err := proc.RunTool(ctx, proc.Command{Path: "git", Args: args, Dir: dir, Env: env})
	return strings.TrimSuffix(string(output), "\n"), err
}

// foundNothing tells git's "no such thing" from its failures, which have other exit codes.
func foundNothing(err error) bool {
	failed, ran := errors.AsType[*proc.ToolError](err)
	return ran && failed.Code == 1
}

// Repository is the work tree that holds some directory.
type Repository struct {
	// Root is the top of the work tree, and Prefix the way from there to the directory: "" or "a/b/".
	Root, Prefix string
	shallow      bool
}

// Open finds the work tree that holds dir.
func Open(ctx context.Context, dir string) (Repository, error) {
	output, err := run(ctx, dir, nil, "rev-parse", "--is-shallow-repository", "--show-toplevel", "--show-prefix")
	if err != nil {
		return Repository{}, fmt.Errorf("%s: cannot read its git history: %w", dir, err)
	}
	lines := strings.Split(output, "\n")
	if len(lines) != 3 {
		return Repository{}, fmt.Errorf("%s: cannot read its git history: git rev-parse printed %q", dir, output)
	}
	return Repository{shallow: lines[0] == "true", Root: filepath.FromSlash(lines[1]), Prefix: lines[2]}, nil
}

const checkoutHint = "in GitHub Actions, give actions/checkout `fetch-depth: 0`"

// MergeBase returns the last commit that HEAD and ref have in common.
func (r Repository) MergeBase(ctx context.Context, ref string) (commit string, err error) {
	if ref == "" || strings.HasPrefix(ref, "-") || strings.HasPrefix(ref, "^") {
		return "", fmt.Errorf("%q is not a branch, tag or commit", ref)
	}
	other, err := run(ctx, r.Root, nil, "rev-parse", "--verify", "--quiet", ref+"^{commit}")
	switch {
	case foundNothing(err) && r.shallow:
		return "", fmt.Errorf("the shallow clone %s has no commit %q: run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'` "+
			"and name a branch as origin/BRANCH; %s", r.Root, ref, checkoutHint)
	case foundNothing(err):
		return "", fmt.Errorf("%s has no commit %q: fetch it, and name a remote's branch as in origin/main", r.Root, ref)
	case err != nil:
		return "", fmt.Errorf("%s: looking up %q: %w", r.Root, ref, err)
	}
	commit, err = run(ctx, r.Root, nil, "merge-base", "HEAD", other)
	switch {
	case foundNothing(err) && r.shallow:
		return "", fmt.Errorf("the shallow clone %s lacks the merge base with %q: run `git fetch --unshallow`; %s", r.Root, ref, checkoutHint)
	case foundNothing(err):
		return "", fmt.Errorf("%s: HEAD and %q have no commit in common", r.Root, ref)
	case err != nil:
		return "", fmt.Errorf("%s: looking for the merge base with %q: %w", r.Root, ref, err)
	}
	return commit, nil
}

// wholeAndPrivate overrides the settings with which git would leave out files, write into the repository
// or run its hooks.
var wholeAndPrivate = []string{
	"-c", "core.sparseCheckout=false", "-c", "index.sparse=false", "-c", "core.splitIndex=false",
	"-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull,
}

// Export writes the files of a commit from MergeBase into the directory dest, as a checkout would. A
// submodule becomes an empty directory. It uses an index of its own, since `git archive` would leave out
// or rewrite what .gitattributes marks for export.
func (r Repository) Export(ctx context.Context, commit, dest string) error {
	dest, err := filepath.Abs(dest)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	index, err := filepath.Abs(filepath.Join(scratch, "index"))
	if err != nil {
		return err
	}
	for _, args := range [][]string{
		{"read-tree", "--no-recurse-submodules", "--", commit},
		{"checkout-index", "--all", "--prefix=" + filepath.ToSlash(dest) + "/"},
	} {
		if _, err := run(ctx, r.Root, []string{"GIT_INDEX_FILE=" + index}, slices.Concat(wholeAndPrivate, args)...); err != nil {
			return fmt.Errorf("%s: reading commit %.12s: %w", r.Root, commit, err)
		}
	}
	return nil
}

// RemoteTags lists the tags of the repository at url.
func RemoteTags(ctx context.Context, url string) (tags []string, err error) {
	output, err := run(ctx, os.TempDir(), nil, "ls-remote", "--tags", "--refs", "--", url)
	for line := range strings.Lines(output) {
		if _, tag, isTag := strings.Cut(strings.TrimSpace(line), "\trefs/tags/"); isTag {
			tags = append(tags, tag)
		}
	}
	return tags, err
}
