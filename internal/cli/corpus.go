package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/modfile"
	"golang.org/x/sync/errgroup"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/runner"
)

// corpusFlags say where cases and goldens come from.
type corpusFlags struct{ casesDir, goldenDir string }

func (f *corpusFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.casesDir, "cases", "", "use the cases in this `directory` instead of the built-in corpus")
	cmd.Flags().StringVar(&f.goldenDir, "golden", "", "use the goldens in this `directory`")
}

// corpus is cases with their goldens.
type corpus struct {
	cases []*cases.Case
	// store is nil for a user's cases without --golden.
	store golden.Store
	// goldenDir is where the store can be written, or "".
	goldenDir string
	// builtin says that the store is the project's own.
	builtin bool
}

// load reads the corpus. Inside a kustcheck checkout the built-in corpus is read from its files, so
// that an edited case needs no rebuild and --update has somewhere to write.
func (f *corpusFlags) load() (*corpus, error) {
	c := &corpus{goldenDir: f.goldenDir, builtin: f.casesDir == "" && f.goldenDir == ""}
	casesDir := f.casesDir
	if checkout := findCheckout(); checkout != "" && casesDir == "" {
		casesDir = filepath.Join(checkout, "cases")
		if own := filepath.Join(checkout, "golden", "data"); c.builtin || sameFile(own, f.goldenDir) {
			c.goldenDir, c.builtin = own, true
		}
	}
	var goldens errgroup.Group
	goldens.Go(func() (err error) {
		switch {
		case c.goldenDir != "":
			c.store, err = golden.Load(c.goldenDir)
		case c.builtin:
			c.store, err = golden.Builtin()
		}
		return err
	})
	var err error
	if casesDir == "" {
		c.cases, err = cases.Builtin()
	} else {
		c.cases, err = cases.Load(casesDir)
	}
	return c, cmp.Or(err, goldens.Wait())
}

func sameFile(a, b string) bool {
	x, xErr := os.Stat(a)
	y, yErr := os.Stat(b)
	return xErr == nil && yErr == nil && os.SameFile(x, y)
}

const modulePath = "github.com/kustcheck/kustcheck"

// findCheckout returns the relative path of the kustcheck checkout around the working directory, or "".
func findCheckout() string {
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		if mod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && modfile.ModulePath(mod) == modulePath {
			return dir
		}
		if _, err := os.Stat(dir); err != nil || sameFile(dir, filepath.Join(dir, "..")) {
			return ""
		}
	}
}

// find returns the case with the given ID.
func (c *corpus) find(id string) (*cases.Case, error) {
	ids := make([]string, len(c.cases))
	for i, candidate := range c.cases {
		if ids[i] = candidate.ID; candidate.ID == id {
			return candidate, nil
		}
	}
	return nil, fmt.Errorf("no case has the ID %q%s", id, text.Suggest(id, ids))
}

// focus returns the cases whose ID matches a regular expression, and the compiled expression.
func (c *corpus) focus(expr string) ([]*cases.Case, *regexp.Regexp, error) {
	pattern, err := regexp.Compile(expr)
	if err != nil {
		return nil, nil, fmt.Errorf("--focus: %w", err)
	}
	selected := slices.DeleteFunc(slices.Clone(c.cases), func(c *cases.Case) bool { return !pattern.MatchString(c.ID) })
	if len(selected) == 0 {
		return nil, nil, fmt.Errorf("--focus %q matches no case's ID; `kustcheck case list` lists them", expr)
	}
	return selected, pattern, nil
}

// passing returns the engines that are recorded as passing a case.
func (c *corpus) passing(of *cases.Case) []string {
	var names []string
	for _, result := range c.store.Results(of) {
		if result.Verdict == runner.Pass {
			names = append(names, result.Engine)
		}
	}
	return names
}

// spellEngines lists engines, which are in the matrix's order, with runs of releases as ranges.
func spellEngines(names []string) string {
	releases := engines.Releases()
	var parts []string
	for start := 0; start < len(names); {
		end, at := start, slices.Index(releases, names[start])
		for at >= 0 && end+1 < len(names) && slices.Index(releases, names[end+1]) == at+end+1-start {
			end++
		}
		if end-start < 2 {
			parts = append(parts, names[start:end+1]...)
		} else {
			parts = append(parts, names[start]+" to "+names[end])
		}
		start = end + 1
	}
	return strings.Join(parts, ", ")
}
