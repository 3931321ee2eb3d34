package tree

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
)

// Overlay is a Source with some files replaced or added, and with parts of the disk shown under other names.
type Overlay struct {
	Source
	// Files hold the content of regular files.
	Files map[string][]byte
	// Mounts map a name to the file or directory on Disk that shows there.
	Mounts map[string]string
	// Disk reads the Mounts.
	Disk *Disk
}

// MountOf returns the nearest of the Mounts that holds name, or "".
func (o *Overlay) MountOf(name string) string {
	for at := name; len(o.Mounts) > 0 && at != "/" && at != "."; at = path.Dir(at) {
		if o.Mounts[at] != "" {
			return at
		}
	}
	return ""
}

// locate returns the Source that has name, and what that calls it.
func (o *Overlay) locate(name string) (Source, string) {
	if mount := o.MountOf(name); mount != "" {
		return o.Disk, path.Join(o.Mounts[mount], Rel(mount, name))
	}
	return o.Source, name
}

// Stat implements Source. The directories above a mount exist.
func (o *Overlay) Stat(name string) (File, error) {
	if _, replaced := o.Files[name]; replaced {
		return File{}, nil
	}
	source, there := o.locate(name)
	f, err := source.Stat(there)
	if err == nil || len(o.Mounts) == 0 {
		return f, err
	}
	isBelow := func(mount string) bool { return mount != name && Within(name, mount) }
	if errors.Is(err, fs.ErrNotExist) && slices.ContainsFunc(slices.Collect(maps.Keys(o.Mounts)), isBelow) {
		return File{Directory: true}, nil
	}
	return f, err
}

// Read implements Source.
func (o *Overlay) Read(name string) ([]byte, error) {
	if data, replaced := o.Files[name]; replaced {
		return data, nil
	}
	source, there := o.locate(name)
	return source.Read(there)
}

// List implements Source. It leaves out what was added, which only its name leads to.
func (o *Overlay) List(dir string) ([]string, error) {
	source, there := o.locate(dir)
	if _, err := source.Stat(there); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return source.List(there)
}
