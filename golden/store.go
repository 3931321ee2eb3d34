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

// Record is what one engine did on one case.
type Record struct {
	Verdict runner.Verdict
	// Output is recorded only where it was not the expected one.
	Output string
	// Error is recorded even where it was expected, for explain. The gate then ignores its wording.
	Error string
	// NotRun says that the engine lacks the operation or an option.
	NotRun bool
}

func recordOf(r runner.Result) Record {
	return Record{Verdict: r.Verdict, Output: r.Output, Error: r.Error, NotRun: r.NotRun}
}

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
		record := g.Records[engine]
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

// result words the record's reason again, from the case as it stands.
func (r Record) result(c *cases.Case, engine engines.Info) runner.Result {
	result := runner.Result{Case: c.ID, Verdict: r.Verdict, Output: r.Output, Error: r.Error, NotRun: r.NotRun}
	switch {
	case r.NotRun:
		result.Reason = "the engine lacks this operation or option"
	case r.Verdict == runner.Crash || r.Verdict == runner.Timeout:
		result.Reason = r.Error
	case r.Verdict != runner.Pass:
		result.Reason = runner.Judge(c, engine, r.outcome()).Reason
		if result.Reason == "" { // warnings are not recorded
			result.Reason = "the warnings are not the expected ones"
		}
	}
	return result
}

func (r Record) outcome() runner.Outcome {
	response := engines.Response{Status: engines.OK, Output: r.Output, Error: r.Error}
	switch {
	case r.Verdict == runner.Timeout:
		response.Status = engines.TimedOut
	case r.Verdict == runner.Crash:
		response.Status = engines.Crashed
	case r.Error != "":
		response.Status = engines.Failed
	}
	return runner.Outcome{Response: response}
}
