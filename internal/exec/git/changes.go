package git

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// list runs a command that prints names, each ended by a zero byte.
func (r Repository) list(ctx context.Context, args ...string) ([]string, error) {
	output, err := run(ctx, r.Root, []string{"GIT_OPTIONAL_LOCKS=0"}, slices.Concat(wholeAndPrivate, args)...)
	if err != nil {
		return nil, fmt.Errorf("%s: git %s: %w", r.Root, args[0], err)
	}
	return strings.FieldsFunc(output, func(c rune) bool { return c == 0 }), nil
}

// Touched lists the files of the work tree that may differ from a commit's, the untracked ones too. It goes by the
// index's times, so it may list more.
func (r Repository) Touched(ctx context.Context, commit string) ([]string, error) {
	tracked, err := r.list(ctx, "diff-index", "-z", "--name-only", "--ignore-submodules=dirty", commit, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := r.list(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	return slices.Concat(tracked, untracked), err
}

// Ignored lists the files that git ignores. A directory that holds only such files stands for them, and ends in a slash.
func (r Repository) Ignored(ctx context.Context) ([]string, error) {
	return r.list(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
}

// Submodules lists those of a commit, without their URLs.
func (r Repository) Submodules(ctx context.Context, commit string) (list []Submodule, err error) {
	entries, err := r.list(ctx, "ls-tree", "-z", "-r", "-d", commit)
	for _, entry := range entries {
		if rest, isSubmodule := strings.CutPrefix(entry, "160000 commit "); isSubmodule {
			id, name, _ := strings.Cut(rest, "\t")
			list = append(list, Submodule{Path: name, Commit: id})
		}
	}
	return list, err
}

// RemoteURLs lists the URLs of the remotes of the checkout that holds dir. Without git or a checkout there are none.
func RemoteURLs(ctx context.Context, dir string) (urls []string) {
	output, _ := run(ctx, dir, nil, "config", "--local", "--get-regexp", `^remote\..*\.url$`)
	for line := range strings.Lines(output) {
		_, url, _ := strings.Cut(strings.TrimSpace(line), " ")
		urls = append(urls, url)
	}
	return urls
}
