// Package coverage measures how much of kustomize a corpus exercises.
package coverage

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/cover"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/exec/guest"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/runner"
)

const apiModule = stock.APIModule + "/"

// Count is covered statements out of all.
type Count struct {
	Covered    int `json:"covered"`
	Statements int `json:"statements"`
}

// Percent rounds down to a tenth, so that a threshold is never met by rounding.
func (c Count) Percent() float64 { return float64(1000*c.Covered/max(c.Statements, 1)) / 10 }

// Package is the coverage of one package, named within kustomize's api module.
type Package struct {
	Name string `json:"name"`
	Count
}

// Function is a function that no case enters.
type Function struct {
	Position string `json:"position"`
	Name     string `json:"name"`
}

// Statements is a corpus's coverage of the measured part of kustomize's api module.
type Statements struct {
	Total              Count      `json:"total"`
	Packages           []Package  `json:"packages"`
	UncoveredFunctions []Function `json:"uncoveredFunctions"`
	// Profile is in the format of go tool cover.
	Profile []byte `json:"-"`
	// NotRun are the results of the cases that were skipped, or are not builds.
	NotRun []runner.Result `json:"-"`
}

// isMeasured leaves out what an offline corpus cannot reach, or reaches only with helm. The
// instrumented program links no other api package than krusty needs.
func isMeasured(file string) bool {
	name, inAPI := strings.CutPrefix(file, apiModule)
	return inAPI && !strings.Contains(strings.ToLower(path.Base(name)), "helm") &&
		!slices.Contains([]string{"internal/git", "internal/plugins/execplugin", "internal/plugins/fnplugin"}, path.Dir(name))
}

// Run builds an instrumented kustomize, which needs Go, and runs the corpus on it.
func Run(ctx context.Context, log io.Writer, r *runner.Runner, corpus []*cases.Case) (*Statements, error) {
	if stock.LinkedVersion == "" {
		return nil, errors.New("coverage is measured on a kustomize release, and the linked library is not a known one")
	}
	program, err := install.Installer{Log: log}.Build(ctx, guest.Coverage.Program(stock.LinkedVersion))
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	engine, err := engines.Open(ctx, fmt.Sprintf("instrumented=exec:%q %q", program.Path, dir))
	if err != nil {
		return nil, err
	}
	results, err := r.Run(ctx, corpus, []engines.Engine{engine})
	if err != nil {
		return nil, err
	}
	statements, err := readCounters(ctx, dir)
	if err != nil {
		return nil, err
	}
	statements.NotRun = slices.DeleteFunc(results, func(r runner.Result) bool { return !r.NotRun && r.Verdict != runner.Skipped })
	return statements, nil
}

func readCounters(ctx context.Context, dir string) (*Statements, error) {
	_, profileErr := install.Go(ctx, dir, "tool", "covdata", "textfmt", "-i=.", "-o=profile")
	functions, err := install.Go(ctx, dir, "tool", "covdata", "func", "-i=.")
	if err := cmp.Or(profileErr, err); err != nil {
		return nil, fmt.Errorf("reading the counters: %w", err)
	}
	profile, err := os.ReadFile(filepath.Join(dir, "profile"))
	if err != nil {
		return nil, err
	}
	return summarize(profile, string(functions))
}

// summarize takes the output of covdata's textfmt and func.
func summarize(profile []byte, functions string) (*Statements, error) {
	files, err := cover.ParseProfilesFromReader(bytes.NewReader(profile))
	if err != nil {
		return nil, err
	}
	s := &Statements{UncoveredFunctions: []Function{}, Profile: []byte("mode: atomic\n")}
	packages := map[string]Count{}
	for _, file := range files {
		if !isMeasured(file.FileName) {
			continue
		}
		name := path.Dir(strings.TrimPrefix(file.FileName, apiModule))
		count := packages[name]
		for _, b := range file.Blocks {
			count.Statements += b.NumStmt
			count.Covered += b.NumStmt * min(b.Count, 1)
			s.Profile = fmt.Appendf(s.Profile, "%s:%d.%d,%d.%d %d %d\n",
				file.FileName, b.StartLine, b.StartCol, b.EndLine, b.EndCol, b.NumStmt, b.Count)
		}
		packages[name] = count
	}
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		s.Packages = append(s.Packages, Package{Name: name, Count: packages[name]})
		s.Total.Covered += packages[name].Covered
		s.Total.Statements += packages[name].Statements
	}
	for line := range strings.Lines(functions) {
		fields := strings.Fields(line)
		if file, _, _ := strings.Cut(line, ":"); len(fields) == 3 && fields[2] == "0.0%" && isMeasured(file) {
			position := strings.TrimSuffix(strings.TrimPrefix(fields[0], apiModule), ":")
			s.UncoveredFunctions = append(s.UncoveredFunctions, Function{Position: position, Name: fields[1]})
		}
	}
	return s, nil
}
