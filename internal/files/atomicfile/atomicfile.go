// Package atomicfile writes files so that a reader sees the old content or the new, never a part.
//
// There is one exception. A file whose owner or group the writer cannot give to a new file is
// overwritten in place, so that it keeps them.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// Check reports whether path could be written, and leaves it as it is.
func Check(path string) error {
	s, err := stage(path, nil, false)
	if err == nil {
		s.discard()
	}
	return err
}

// Write replaces path with data. A device or pipe, such as /dev/stdout, is written to directly.
func Write(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe) != 0 {
		return os.WriteFile(path, data, 0o666)
	}
	return WriteAll(map[string][]byte{path: data})
}

// WriteAll stages every file before it replaces any, so that a full disk or a read-only directory
// changes nothing. If a file then cannot be replaced, those before it get their content back.
// A hard link that is not among the files keeps the old content.
func WriteAll(files map[string][]byte) error {
	var all []*staged
	defer func() {
		for _, s := range slices.Backward(all) {
			s.discard()
		}
	}()
	swept := map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		s, err := stage(path, files[path], true)
		if err != nil {
			return err
		}
		if dir := filepath.Dir(s.temp); !swept[dir] {
			swept[dir] = true
			sweep(dir)
		}
		all = append(all, s)
		if err := s.relink(all[:len(all)-1]); err != nil {
			return err
		}
	}
	return commitAll(all)
}

// sweep removes the temporary files of writers that were killed.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir) // a leftover file is no reason to fail
	for _, entry := range entries {
		var pid int
		var rest string
		if _, err := fmt.Sscanf(entry.Name(), tempName, &pid, &rest); err == nil && filepath.Ext(rest) == ".tmp" && hasEnded(pid) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func hasEnded(pid int) bool {
	p, err := os.FindProcess(pid)
	if err != nil {
		return true
	}
	defer p.Release() //nolint:errcheck // only frees a handle
	return errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func commitAll(all []*staged) error {
	var undo []func() error
	for i, s := range all {
		var restore func() error
		var err error
		if i < len(all)-1 {
			restore, err = restorer(s.path)
		}
		if err == nil {
			err = s.commit()
		}
		if err != nil {
			for _, restore := range undo {
				if failed := restore(); failed != nil {
					err = fmt.Errorf("%w\nchanged, and could not be restored: %w", err, failed)
				}
			}
			return err
		}
		undo = append(undo, restore)
	}
	return nil
}

// restorer returns a function that makes path what it is now.
func restorer(path string) (func() error, error) {
	f, err := os.Open(path) // not text.ReadFile, which would declare it an input
	if errors.Is(err, fs.ErrNotExist) {
		return func() error { return os.Remove(path) }, nil
	}
	if err != nil {
		return nil, text.FileError(path, err)
	}
	defer f.Close()
	old, err := text.ReadAll(path, f)
	return func() error { return Write(path, old) }, err
}

// WriteDisposable is Write without the flush to disk, for content that carries its own checksum.
func WriteDisposable(path string, data []byte) error {
	s, err := stage(path, data, false)
	if err != nil {
		return err
	}
	return s.commit()
}
