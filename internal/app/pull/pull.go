// Package pull fetches a repository's remote inputs into the cache, and pins them in its lock file.
package pull

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
)

// fetchesAtOnce is low enough for a host's rate limit.
const fetchesAtOnce = 4

// Job is the work of `pull`.
type Job struct {
	Dir, ConfigFile string
	// Update moves each pin to what its address stands for now. Locked only restores, and fails on what is not pinned.
	Update, Locked bool
	// Base is a git ref. The pins of the merge base with it are restored too.
	Base string
}

// Run fails if some remote input has no copy afterwards, or could not be updated.
func (j Job) Run(ctx context.Context, console *job.Console) (job.Result, error) {
	config, err := repo.LoadConfig(j.Dir, j.ConfigFile)
	if err != nil {
		return job.Result{}, err
	}
	root, err := tree.DiskPath(j.Dir)
	if err != nil {
		return job.Result{}, err
	}
	cache, err := install.CacheDir()
	if err != nil {
		return job.Result{}, err
	}
	r := &report{Schema: 1, File: config.LockFile(root)}
	stored, old, err := readLock(r.File)
	if err != nil {
		return job.Result{}, err
	}
	p := newPuller(old, cache, console)
	p.update, p.locked = j.Update, j.Locked
	if err := p.pullAll(ctx, j.Dir, config, nil); err != nil {
		return job.Result{}, err
	}
	r.Inputs = p.inputs()
	// A run in a subdirectory does not see what the others need, and a failed fetch hides what its files name.
	lockDir, _ := tree.DiskPath(filepath.Dir(r.File))
	isWhole := lockDir == root && !r.failed() && !j.Locked
	lock := maps.Clone(p.pins)
	for _, key := range slices.SortedFunc(maps.Keys(old), remotes.Key.Compare) {
		if _, used := lock[key]; !used && isWhole {
			r.Inputs = append(r.Inputs, input{Pin: old[key], Status: dropped})
		} else if !used {
			lock[key] = old[key]
		}
	}
	if r.Written, err = writeLock(r.File, lock, old, stored); err != nil {
		return job.Result{}, err
	}
	if j.Base != "" {
		more, err := j.restoreBase(ctx, config, cache, console)
		if err != nil {
			return job.Result{}, fmt.Errorf("--base: %w", err)
		}
		r.add(more)
	}
	r.OK = !r.failed()
	return job.Result{Report: r, Failed: !r.OK}, nil
}

func readLock(file string) (stored []byte, lock remotes.Lock, err error) {
	if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
		return nil, remotes.Lock{}, nil
	}
	if stored, err = text.ReadFile(file); err != nil {
		return nil, nil, err
	}
	lock, err = remotes.ParseLock(file, stored)
	return stored, lock, err
}

// writeLock leaves a file alone whose pins stay the same, and makes none for a repository that needs none.
func writeLock(file string, lock, old remotes.Lock, stored []byte) (written bool, err error) {
	if maps.Equal(lock, old) {
		return false, nil
	}
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return false, fmt.Errorf("%s: is not a plain file, and a pull would write through it", file)
	}
	if now, _, _ := readLock(file); !bytes.Equal(now, stored) {
		return false, fmt.Errorf("%s: has changed during the pull; pull again", file)
	}
	data, err := lock.Format()
	if err == nil {
		err = atomicfile.Write(file, data)
	}
	return err == nil, err
}

// restoreBase fetches what the merge base needs and has pinned. What it has not pinned is no fault of this change.
func (j Job) restoreBase(ctx context.Context, config *repo.Config, cache string, console *job.Console) ([]input, error) {
	revision, err := repo.OpenRevision(ctx, j.Dir, j.Base)
	if err != nil {
		return nil, err
	}
	defer revision.Close()
	base, err := repo.Open(j.Dir, config, repo.Options{Revision: revision, MayBeEmpty: true})
	if err != nil {
		return nil, err
	}
	lock := remotes.Lock{}
	for _, other := range slices.Backward(base.Pins().Locks) {
		maps.Copy(lock, other)
	}
	p := newPuller(lock, cache, console)
	p.locked = true
	err = p.pullAll(ctx, j.Dir, config, revision)
	return slices.DeleteFunc(p.inputs(), func(in input) bool { return in.Status == unpinned }), err
}

// pullAll fetches round by round, since a remote base may name others.
func (p *puller) pullAll(ctx context.Context, dir string, config *repo.Config, revision *repo.Revision) error {
	defer p.console.ClearStatus()
	done := map[remotes.Remote]bool{}
	for {
		pins := remotes.Pins{Locks: []remotes.Lock{maps.Clone(p.pins)}, CacheDir: p.old.CacheDir}
		found, err := repo.Open(dir, config, repo.Options{Pins: &pins, Revision: revision, MayBeEmpty: revision != nil})
		if err != nil {
			return err
		}
		due := slices.DeleteFunc(found.Remotes(), func(r remotes.Remote) bool { return done[r] })
		if len(due) == 0 {
			return nil
		}
		var group errgroup.Group
		group.SetLimit(fetchesAtOnce)
		for _, remote := range due {
			done[remote] = true
			group.Go(func() error {
				p.pull(ctx, remote)
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
}
