//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives f the owner and group of old.
func copyOwner(f *os.File, old fs.FileInfo) error {
	fresh, err := f.Stat()
	if err != nil {
		return err
	}
	have, want := fresh.Sys().(*syscall.Stat_t), old.Sys().(*syscall.Stat_t)
	if have.Uid == want.Uid && have.Gid == want.Gid { // some file systems refuse every chown
		return nil
	}
	return f.Chown(int(want.Uid), int(want.Gid))
}

// Links returns the number of names that a file has.
func Links(file fs.FileInfo) int { return int(file.Sys().(*syscall.Stat_t).Nlink) }
