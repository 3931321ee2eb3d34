package snapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// FileName is the name of every snapshot.
const FileName = repo.SnapshotName

// store is a directory that mirrors a repository, with a snapshot in place of each kustomization.
type store string

func (s store) file(target string) string {
	return filepath.Join(string(s), filepath.FromSlash(target), FileName)
}

// list returns the directories that have a snapshot.
func (s store) list() (map[string]bool, error) {
	targets := map[string]bool{}
	if _, err := os.Lstat(string(s)); errors.Is(err, fs.ErrNotExist) {
		return targets, nil
	}
	err := fs.WalkDir(os.DirFS(string(s)), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(string(s), name)
		switch {
		case err != nil:
			return text.FileError(file, err)
		case !entry.IsDir() && !entry.Type().IsRegular(): // an update would write through a link, to anywhere
			return fmt.Errorf("%s: only plain files and directories may lie among the snapshots", file)
		case entry.Name() == FileName && !entry.IsDir():
			targets[path.Dir(name)] = true
		}
		return nil
	})
	return targets, err
}

// update writes all of the snapshots or none, and then removes the orphans.
func (s store) update(renderings map[string][]byte, orphans []string) error {
	files := map[string][]byte{}
	for target, data := range renderings {
		files[s.file(target)] = data
	}
	if err := atomicfile.WriteAll(files); err != nil {
		return err
	}
	for _, target := range orphans {
		if err := os.Remove(s.file(target)); err != nil {
			return text.FileError(s.file(target), err)
		}
		for target != "." && os.Remove(filepath.Dir(s.file(target))) == nil { // only an empty directory goes
			target = path.Dir(target)
		}
	}
	return nil
}
