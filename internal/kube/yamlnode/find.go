package yamlnode

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// HasExtension reports whether a file is named as YAML.
func HasExtension(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}

// Find lists, in order, the files under dir whose names are wanted. It passes over hidden
// directories, and follows each link for which follow is true, to any one directory once.
func Find(dir string, wanted func(name string) bool, follow func(link string) bool) ([]string, error) {
	var files []string
	visited := map[string]bool{}
	var walk func(dir string) error
	walk = func(dir string) error {
		real, err := filepath.EvalSymlinks(dir)
		if err == nil {
			real, err = filepath.Abs(real)
		}
		if err != nil {
			return text.FileError(dir, err)
		}
		if visited[real] {
			return nil
		}
		visited[real] = true
		entries, err := os.ReadDir(dir)
		if err != nil {
			return text.FileError(dir, err)
		}
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			hidden := strings.HasPrefix(entry.Name(), ".")
			if entry.Type()&os.ModeSymlink != 0 && !follow(path) {
				continue
			}
			info, err := os.Stat(path)
			switch {
			case err != nil && wanted(entry.Name()) && !hidden: // an editor's lock is a hidden link to nowhere
				return text.FileError(path, err)
			case err != nil:
			case info.IsDir() && !hidden:
				if err := walk(path); err != nil {
					return err
				}
			case info.Mode().IsRegular() && wanted(entry.Name()):
				files = append(files, path)
			}
		}
		return nil
	}
	err := walk(dir)
	return files, err
}
