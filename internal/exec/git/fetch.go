package git

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Fetch is a request for the files of one commit of another repository.
type Fetch struct {
	// Ref is a branch, a tag or a commit, or "" for the default branch. Commit, if it is set, is what Ref once was.
	URL, Ref, Commit string
	NoSubmodules     bool
}

// unconverted gives the same bytes on every machine, and ends a transfer that stalls.
var unconverted = []string{
	"-c", "core.autocrlf=false", "-c", "core.eol=lf", "-c", "core.attributesFile=" + os.DevNull,
	"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60",
}

// Into writes the files into the empty directory dest, without git's own, and returns their commit. It uses the
// user's credentials.
func (f Fetch) Into(ctx context.Context, dest string) (commit string, err error) {
	git := func(args ...string) (string, error) {
		return run(ctx, dest, nil, slices.Concat(wholeAndPrivate, unconverted, args)...)
	}
	// A submodule's relative URL starts at the remote named origin.
	for _, args := range [][]string{{"init", "--quiet", "--template="}, {"remote", "add", "--", "origin", f.URL}} {
		if _, err := git(args...); err != nil {
			return "", err
		}
	}
	ref := cmp.Or(f.Ref, "HEAD")
	_, err = git("fetch", "--quiet", "--depth=1", "--", "origin", cmp.Or(f.Commit, ref))
	// Some servers give no shallow history, and some no commit by its ID.
	if err != nil && ctx.Err() == nil {
		whole := []string{"fetch", "--quiet", "--", "origin", ref}
		if f.Commit != "" {
			whole = []string{"fetch", "--quiet", "--tags", "origin"}
		}
		_, err = git(whole...)
	}
	if err != nil {
		return "", err
	}
	if commit, err = git("rev-parse", "--verify", cmp.Or(f.Commit, "FETCH_HEAD")+"^{commit}"); err != nil {
		return "", err
	}
	_, err = git("checkout", "--quiet", "--detach", commit)
	if err == nil && !f.NoSubmodules {
		_, err = git("submodule", "--quiet", "update", "--init", "--recursive")
	}
	if err != nil {
		return "", err
	}
	return commit, removeHistory(dest)
}

func removeHistory(dir string) error {
	return filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != ".git" {
			return err
		}
		if err := os.RemoveAll(name); err != nil || !entry.IsDir() {
			return err
		}
		return filepath.SkipDir
	})
}
