package child

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"syscall"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// fileSystem is the part of a disk that a build reads. Kustomize's own in-memory one refuses many
// file names and words its errors differently.
type fileSystem struct {
	filesys.FileSystem
	files map[string][]byte
	dirs  map[string]bool
}

func newFileSystem(files map[string][]byte) fileSystem {
	f := fileSystem{FileSystem: filesys.MakeFsInMemory(), files: map[string][]byte{}, dirs: map[string]bool{}}
	for name, data := range files {
		name = path.Join(Root, name)
		f.files[name] = data
		for dir := path.Dir(name); !f.dirs[dir]; dir = path.Dir(dir) {
			f.dirs[dir] = true
		}
	}
	return f
}

func clean(name string) string { return path.Clean(filepath.ToSlash(name)) }

func (f fileSystem) IsDir(name string) bool { return f.dirs[clean(name)] }

func (f fileSystem) Exists(name string) bool {
	_, isFile := f.files[clean(name)]
	return isFile || f.IsDir(name)
}

func (f fileSystem) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	cleaned := clean(name)
	switch {
	case f.IsDir(name):
		return filesys.ConfirmedDir(cleaned), "", nil
	case f.Exists(name):
		return filesys.ConfirmedDir(path.Dir(cleaned)), path.Base(cleaned), nil
	}
	return "", "", fmt.Errorf("evalsymlink failure on '%s' : %w", name, &fs.PathError{Op: "lstat", Path: name, Err: syscall.ENOENT})
}

func (f fileSystem) ReadFile(name string) ([]byte, error) {
	if data, ok := f.files[clean(name)]; ok {
		return append([]byte{}, data...), nil
	}
	if f.IsDir(name) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: syscall.EISDIR}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: syscall.ENOENT}
}
