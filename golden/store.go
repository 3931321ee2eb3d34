// Package golden records what each engine really does on each case, and holds later runs to it.
package golden

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/runner"
)

// Extension ends the name of every golden file. The rest of its path is the case's ID.
const Extension = ".golden.yaml"

// Golden is all that is recorded for one case.
type Golden struct {
	// Digest is the case's Digest when it was recorded.
	Digest  string
	Records map[string]Record // by engine
}

// Store maps case IDs to their goldens.
type Store map[string]Golden

//go:embed data
var data embed.FS

// Builtin returns the goldens of the built-in corpus.
func Builtin() (Store, error) {
	sub, err := fs.Sub(data, "data")
	if err != nil {
		return nil, err
	}
	return load(sub, "golden/data")
}

// Load reads the goldens under dir. A directory that does not exist yet holds none.
func Load(dir string) (Store, error) {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Store{}, nil
	case err != nil:
		return nil, text.FileError(dir, err)
	case !info.IsDir():
		return nil, fmt.Errorf("%s: not a directory", dir)
	}
	return load(os.DirFS(dir), dir)
}

func load(files fs.FS, dir string) (Store, error) {
	store := Store{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(dir, name)
		if err != nil {
			return text.FileError(file, err)
		}
		id, isGolden := strings.CutSuffix(name, Extension)
		if !isGolden || entry.IsDir() || strings.HasPrefix(path.Base(name), ".") {
			return nil
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return text.FileError(file, err)
		}
		if store[id], err = parse(file, content); err != nil {
			return fmt.Errorf("corrupt golden: %w\nrestore it from version control, or delete it and record it again with --update", err)
		}
		return nil
	})
	return store, err
}

// Engines lists the engines that have a record for any case, in the matrix's order.
func (s Store) Engines() []string {
	names := map[string]bool{}
	for _, g := range s {
		for name := range g.Records {
			names[name] = true
		}
	}
	return slices.SortedFunc(maps.Keys(names), engines.Compare)
}

// Results returns the current records of a case as results, in the matrix's order. A golden that is
// older than the case gives none.
func (s Store) Results(c *cases.Case) []runner.Result {
	g := s[c.ID]
	if g.Digest != c.Digest() {
		return nil
	}
	var results []runner.Result
	judged := map[Record]runner.Result{}
	for _, engine := range slices.SortedFunc(maps.Keys(g.Records), engines.Compare) {
		record := g.Records[engine].Outline()
		result, known := judged[record]
		if !known {
			result = record.result(c, engines.Describe(engine))
			judged[record] = result
		}
		result.Engine = engine
		results = append(results, result)
	}
	return results
}
