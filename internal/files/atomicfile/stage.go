package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// staged is content written beside its destination and not yet in place.
type staged struct {
	temp, path string
	data       []byte
	// old describes the file that is replaced, if there is one.
	old fs.FileInfo
	// inPlace is set if temp could not be given the owner of old, so that only overwriting keeps it.
	inPlace bool
	// madeDirs did not exist before. The deepest comes first.
	madeDirs []string
}

// tempName holds its writer's process ID, so that a later writer can tell what a killed one left.
const tempName = ".kustcheck-%d-%s"

// stage writes data to a temporary file beside path, creating directories as needed. An existing
// file keeps its owner, group and mode, and a symbolic link is written through.
func stage(path string, data []byte, durable bool) (*staged, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir := filepath.Dir(path)
	s := &staged{path: path, data: data, madeDirs: missingDirs(dir)}
	s.temp = filepath.Join(dir, fmt.Sprintf(tempName, os.Getpid(), rand.Text()[:10]+".tmp"))
	s.old, _ = os.Stat(path)
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		err = s.write(durable)
	}
	if err != nil {
		s.discard()
		return nil, text.FileError(path, err)
	}
	return s, nil
}

// missingDirs lists dir and its parents up to the first that exists.
func missingDirs(dir string) []string {
	var missing []string
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

func (s *staged) write(durable bool) error {
	f, err := os.OpenFile(s.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if s.old != nil {
		err = s.inherit(f, durable)
	}
	if err == nil {
		_, err = f.Write(s.data)
	}
	if err == nil && durable {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// inherit gives f the owner, group and mode of the old file. Disposable content may change its owner.
func (s *staged) inherit(f *os.File, durable bool) error {
	if copyOwner(f, s.old) == nil || !durable {
		return f.Chmod(s.old.Mode())
	}
	const refusal = "cannot be replaced without changing its owner or group"
	if Links(s.old) > 1 { // overwriting would change the file under its other names too
		return errors.New(refusal + ", and has other hard links")
	}
	old, err := os.OpenFile(s.path, os.O_WRONLY, 0)
	if err != nil {
		return errors.New(refusal + ", and is not writable")
	}
	s.inPlace = true
	return errors.Join(old.Close(), f.Chmod(0o600))
}

// relink keeps two names of one file together if both get the same content.
func (s *staged) relink(earlier []*staged) error {
	if s.old == nil || Links(s.old) == 1 {
		return nil
	}
	for _, other := range earlier {
		if other.old != nil && os.SameFile(s.old, other.old) && bytes.Equal(s.data, other.data) && s.path != other.path {
			if err := errors.Join(os.Remove(s.temp), os.Link(other.temp, s.temp)); err != nil {
				return text.FileError(s.path, err)
			}
			break
		}
	}
	return nil
}

func (s *staged) commit() error {
	if s.inPlace {
		return s.overwrite()
	}
	if err := os.Rename(s.temp, s.path); err != nil {
		s.discard()
		return text.FileError(s.path, errors.Unwrap(err))
	}
	return nil
}

// overwrite is not atomic, so the staged copy stays until it is done, and for good if it fails midway.
func (s *staged) overwrite() error {
	f, err := os.OpenFile(s.path, os.O_WRONLY, 0)
	if err != nil {
		return text.FileError(s.path, err)
	}
	_, err = f.Write(s.data)
	if err == nil {
		err = f.Truncate(int64(len(s.data)))
	}
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		kept := s.temp + ".new" // a name that no sweep removes
		return errors.Join(text.FileError(s.path, err), os.Rename(s.temp, kept), errors.New("its whole new content is in "+kept))
	}
	return nil
}

// discard drops content that was not committed, and the directories made for it that are empty.
func (s *staged) discard() {
	_ = os.Remove(s.temp)
	for _, dir := range s.madeDirs {
		_ = os.Remove(dir)
	}
}
