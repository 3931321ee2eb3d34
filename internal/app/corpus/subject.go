package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Subject names what bisect and reduce work on: a directory, a case file, or the ID of a built-in case.
type Subject struct {
	Name string
	// Options are the build flags of a directory. A case has its own.
	Options cases.Options
	// ShowSecrets keeps the values of a directory's Secrets.
	ShowSecrets bool
}

// Load returns the input and, unless it is a user's directory, its case.
func (s Subject) Load() (cases.Input, *cases.Case, error) {
	dir := s.Name
	info, statErr := os.Stat(s.Name)
	switch {
	case statErr != nil:
		loaded, err := Source{}.Load()
		if err != nil {
			return cases.Input{}, nil, err
		}
		c, err := loaded.Find(s.Name)
		if err != nil {
			return cases.Input{}, nil, fmt.Errorf("%w, and %w", text.FileError(s.Name, statErr), err)
		}
		return c.Input, c, nil
	case info.IsDir():
	case slices.Contains(kustomization.FileNames, filepath.Base(s.Name)):
		dir = filepath.Dir(s.Name)
	default:
		list, err := cases.Load(s.Name)
		if err != nil {
			return cases.Input{}, nil, err
		}
		return list[0].Input, list[0], nil
	}
	pins, err := repo.PinsOf(dir)
	if err != nil {
		return cases.Input{}, nil, err
	}
	files, buildDir, _, err := kustomization.Load(dir, pins)
	return cases.Input{Operation: cases.Build, Dir: buildDir, Files: files, Options: s.Options}, nil, err
}

// RestrictorFor returns the load restrictor that a case of an input has to name. Flux builds without one,
// so a case that was made with Flux alone would not build elsewhere.
func RestrictorFor(input cases.Input, list []engines.Engine) string {
	restricted := func(e engines.Engine) bool { return !e.Info().Unrestricted }
	if input.Options.LoadRestrictor != "" || input.WithDefaults().Operation != cases.Build || slices.ContainsFunc(list, restricted) {
		return input.Options.LoadRestrictor
	}
	return cases.Unrestricted
}
