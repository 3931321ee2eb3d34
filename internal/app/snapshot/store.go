package snapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// FileName is the name of every snapshot.
const FileName = repo.SnapshotName

// store is a directory that mirrors a repository, with a snapshot in place of each kustomization.
type store struct {
	dir string
	// top is the one that mirrors the settings' directory. It is dir, or lies above it.
	top string
}

// The first release stored only directories, and built some of them in another way; see repo.Options.AsReleased. A
// store gets a formatFile once that makes a difference to it, and is held to the old ways until then.
const (
	formatFile = "format.txt"
	formatText = "kustcheck snapshots, format 2: with deployments\n"
)

// isFirstFormat reports whether there are snapshots, and no formatFile among, above or below them.
func (s store) isFirstFormat() (bool, error) {
	var marks []string
	for dir := filepath.Clean(s.dir); dir != filepath.Clean(s.top) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		marks = append(marks, filepath.Join(filepath.Dir(dir), formatFile))
	}
	hasSnapshots := false
	err := s.walk(func(name string) {
		hasSnapshots = hasSnapshots || path.Base(name) == FileName
		if path.Base(name) == formatFile {
			marks = append(marks, filepath.Join(s.dir, name))
		}
	})
	for _, mark := range marks {
		data, _ := text.ReadFile(mark) // most are not there
		said := string(text.LF(text.Decode(data)))
		switch {
		case said == formatText:
			return false, err
		case strings.HasPrefix(said, "kustcheck snapshots"):
			return false, fmt.Errorf("%s:1: the snapshots have a format that this kustcheck does not know; upgrade it", mark)
		}
	}
	return hasSnapshots, err
}

func (s store) file(target string) string {
	return filepath.Join(s.dir, filepath.FromSlash(target), FileName)
}

// list returns the targets that have a snapshot.
func (s store) list() (map[string]bool, error) {
	targets := map[string]bool{}
	return targets, s.walk(func(name string) {
		if path.Base(name) == FileName {
			targets[path.Dir(name)] = true
		}
	})
}

// walk visits each file, by its path in the store.
func (s store) walk(visit func(name string)) error {
	if _, err := os.Lstat(s.dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fs.WalkDir(os.DirFS(s.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(s.dir, name)
		switch {
		case err != nil:
			return text.FileError(file, err)
		case !entry.IsDir() && !entry.Type().IsRegular(): // an update would write through a link, to anywhere
			return fmt.Errorf("%s: only plain files and directories may lie among the snapshots", file)
		case !entry.IsDir():
			visit(name)
		}
		return nil
	})
}

// update writes all of the snapshots or none, and then removes the orphans.
func (s store) update(renderings map[string][]byte, orphans []string, markFormat bool) error {
	files := map[string][]byte{}
	if markFormat {
		files[filepath.Join(s.dir, formatFile)] = []byte(formatText)
	}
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
