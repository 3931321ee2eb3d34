package cases

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

//go:embed */*.txtar
var corpus embed.FS

// Builtin returns the corpus that is compiled in, ordered by ID.
func Builtin() ([]*Case, error) {
	var l loader
	err := fs.WalkDir(corpus, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, err := corpus.ReadFile(name)
			l.add(name, path.Join("cases", name), data, err)
		}
		return err
	})
	return l.result(err)
}

// Load reads every case under a directory, or one case file, ordered by ID. Its error joins the
// faults of all bad files; the good ones are returned beside it.
func Load(root string) ([]*Case, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, text.FileError(root, err)
	}
	var l loader
	if info.IsDir() {
		err = l.walk(root, "", []fs.FileInfo{info})
	} else {
		data, readErr := text.ReadFile(root)
		l.add(filepath.Base(root), root, data, readErr)
	}
	if err == nil && len(l.cases)+len(l.faults) == 0 {
		err = fmt.Errorf("%s: holds no case (no file ends in %s)", root, Extension)
	}
	return l.result(err)
}

type loader struct {
	cases  []*Case
	faults []error
}

// walk follows links to directories, since passing over their cases would let a gate pass unseen.
func (l *loader) walk(dir, prefix string, ancestors []fs.FileInfo) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return text.FileError(dir, err)
	}
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		info, err := os.Stat(file)
		switch {
		case strings.HasPrefix(entry.Name(), "."): // editors' lock files, and .git
		case err == nil && info.IsDir():
			if slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
				return fmt.Errorf("%s: a symbolic link to a directory that holds it", file)
			}
			if err := l.walk(file, prefix+entry.Name()+"/", append(ancestors, info)); err != nil {
				return err
			}
		case strings.EqualFold(path.Ext(entry.Name()), Extension):
			data, err := text.ReadFile(file)
			l.add(prefix+entry.Name(), file, data, err)
		}
	}
	return nil
}

func (l *loader) add(name, file string, data []byte, err error) {
	var c *Case
	if err == nil {
		c, err = Parse(strings.TrimSuffix(name, path.Ext(name)), file, data)
	}
	if err != nil {
		l.faults = append(l.faults, &text.Fault{File: file, Err: err})
		return
	}
	l.cases = append(l.cases, c)
}

func (l *loader) result(err error) ([]*Case, error) {
	slices.SortFunc(l.cases, func(a, b *Case) int { return strings.Compare(a.ID, b.ID) })
	for i := 1; i < len(l.cases); i++ {
		if a, b := l.cases[i-1], l.cases[i]; a.ID == b.ID {
			l.faults = append(l.faults, &text.Fault{File: b.Path, Err: fmt.Errorf("%s: has the same ID as %s", b.Path, a.Path)})
		}
	}
	return l.cases, errors.Join(append(l.faults, err)...)
}
