// Package inputs keeps a command from writing its output over a file that it reads. Which files those
// are shows only as it runs, so the command reserves its outputs first, and each reader asks here.
package inputs

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// reservation is an existing file that is about to be replaced.
type reservation struct {
	file    fs.FileInfo
	refuse  func() error
	wasRead atomic.Bool
}

var (
	mutex    sync.RWMutex
	reserved []*reservation
)

// Reserve makes Check return what refuse does for a file, under any of its names, until release is called.
// refuse may be called concurrently.
func Reserve(file fs.FileInfo, refuse func() error) (release func()) {
	r := &reservation{file: file, refuse: refuse}
	mutex.Lock()
	defer mutex.Unlock()
	reserved = append(reserved, r)
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		reserved = slices.DeleteFunc(reserved, func(other *reservation) bool { return other == r })
	}
}

func find(name string) *reservation {
	mutex.RLock()
	defer mutex.RUnlock()
	if len(reserved) == 0 {
		return nil
	}
	file, err := os.Stat(name)
	if err != nil {
		return nil
	}
	if i := slices.IndexFunc(reserved, func(r *reservation) bool { return os.SameFile(r.file, file) }); i >= 0 {
		return reserved[i]
	}
	return nil
}

// Check declares that name is an input, and fails if it is reserved as an output.
func Check(name string) error {
	if r := find(name); r != nil {
		r.wasRead.Store(true)
		return r.refuse()
	}
	return nil
}

// Refusal returns the error of any Check that failed. A reader may have gone on without the file, so
// the writer has to ask.
func Refusal() error {
	mutex.RLock()
	defer mutex.RUnlock()
	for _, r := range reserved {
		if r.wasRead.Load() {
			return r.refuse()
		}
	}
	return nil
}

// IsLastReport reports whether name is reserved and may well hold an earlier report. Code that takes a
// directory whole, not knowing which of its files matter, leaves such a file out.
func IsLastReport(name string) bool {
	r := find(name)
	if r == nil || r.file.Mode()&0o100 != 0 { // a plugin
		return false
	}
	if real, err := filepath.EvalSymlinks(name); err == nil {
		name = real
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml", ".json", ".tpl", ".env", ".properties", ".tgz":
		return isEmptyOrJSONReport(name)
	}
	return true
}

func isEmptyOrJSONReport(name string) bool {
	f, err := os.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()
	start, err := io.ReadAll(io.LimitReader(f, 64))
	return err == nil && (len(start) == 0 || bytes.HasPrefix(bytes.Join(bytes.Fields(start), nil), []byte(`{"schema":1,`)))
}
