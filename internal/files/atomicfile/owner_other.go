//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// copyOwner does nothing: a new file takes its access rights from its directory.
func copyOwner(*os.File, fs.FileInfo) error { return nil }

// Links returns 1: the number of names that a file has is not known here.
func Links(fs.FileInfo) int { return 1 }
