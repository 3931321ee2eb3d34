package repo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/exec/git"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/inputs"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// Revision shows a checkout as it was at a commit, under the work tree's own paths. The files that git ignores, and all
// that lies outside the checkout, are the same as now. A nil Revision shows the work tree.
type Revision struct {
	Commit string
	// Edited are the files that differ from the work tree's, in order.
	Edited []string

	// checkout and exported are directories on Disk.
	checkout, exported string
	ignored            map[string]bool
}

// OpenRevision copies the merge base of HEAD and ref out of the checkout that holds dir. The caller closes it.
func OpenRevision(ctx context.Context, dir, ref string) (*Revision, error) {
	repository, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	v := &Revision{ignored: map[string]bool{}}
	if v.Commit, err = repository.MergeBase(ctx, ref); err != nil {
		return nil, err
	}
	if v.checkout, err = tree.DiskPath(repository.Root); err != nil {
		return nil, err
	}
	private, err := proc.TempDir()
	if err != nil {
		return nil, err
	}
	v.exported, err = tree.DiskPath(private)
	if err == nil {
		err = v.export(ctx, repository, v.Commit, ".")
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(private))
	}
	slices.Sort(v.Edited)
	v.Edited = slices.Compact(v.Edited)
	return v, nil
}

// Close removes the copy.
func (v *Revision) Close() { os.RemoveAll(tree.HostPath(v.exported)) }

// export copies a commit of the checkout, or of its submodule in dir.
func (v *Revision) export(ctx context.Context, repository git.Repository, commit, dir string) error {
	if err := repository.Export(ctx, commit, tree.HostPath(path.Join(v.exported, dir))); err != nil {
		return err
	}
	ignored, err := repository.Ignored(ctx)
	if err != nil {
		return err
	}
	for _, name := range ignored {
		if _, err := os.Lstat(tree.HostPath(path.Join(v.exported, dir, name))); err != nil {
			v.ignored[path.Join(v.checkout, dir, name)] = true
		}
	}
	touched, err := repository.Touched(ctx, commit)
	if err != nil {
		return err
	}
	for _, name := range touched {
		if name := path.Join(v.checkout, dir, name); !inputs.IsLastReport(tree.HostPath(name)) && v.differs(name) {
			v.Edited = append(v.Edited, name)
		}
	}
	submodules, err := repository.Submodules(ctx, commit)
	for _, submodule := range submodules {
		err = errors.Join(err, v.exportSubmodule(ctx, submodule, path.Join(dir, submodule.Path)))
	}
	return err
}

// exportSubmodule leaves one that is not checked out empty, as it is in the work tree.
func (v *Revision) exportSubmodule(ctx context.Context, submodule git.Submodule, dir string) error {
	if inWorkTree := path.Join(v.checkout, dir); tree.CheckoutOf(inWorkTree) != inWorkTree {
		return nil
	}
	repository, err := git.Open(ctx, tree.HostPath(path.Join(v.checkout, dir)))
	if err == nil {
		err = v.export(ctx, repository, submodule.Commit, dir)
	}
	if err != nil {
		return fmt.Errorf("%w\nthe submodule %s needs its commit %.12s, which `git fetch` there may bring", err, dir, submodule.Commit)
	}
	return nil
}

func (v *Revision) differs(name string) bool {
	var disk tree.Disk
	before, absentBefore := disk.Stat(v.place(name))
	now, absentNow := disk.Stat(name)
	dataBefore, _ := disk.Read(v.place(name)) // a directory, or what is absent, has none
	dataNow, _ := disk.Read(name)
	return (absentBefore == nil) != (absentNow == nil) || before.Symlink != now.Symlink || !bytes.Equal(dataBefore, dataNow)
}

// place returns where on Disk the revision keeps a name.
func (v *Revision) place(name string) string {
	if v == nil || !tree.Within(v.checkout, name) {
		return name
	}
	for at := name; len(v.ignored) > 0 && at != v.checkout; at = path.Dir(at) {
		if v.ignored[at] {
			return name
		}
	}
	return v.exported + strings.TrimPrefix(name, strings.TrimSuffix(v.checkout, "/"))
}

// readDir is os.ReadDir.
func (v *Revision) readDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(tree.HostPath(v.place(dir)))
	if err != nil || v.place(dir) == dir || len(v.ignored) == 0 {
		return entries, err
	}
	now, _ := os.ReadDir(tree.HostPath(dir)) // the work tree may lack it
	for _, entry := range now {
		if v.ignored[path.Join(dir, entry.Name())] {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}
