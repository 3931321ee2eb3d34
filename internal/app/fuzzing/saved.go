package fuzzing

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
)

// savedFinding is a finding and its case file.
type savedFinding struct {
	fuzz.Finding
	New bool `json:"new"`
	// Fails says that it fails the run.
	Fails bool   `json:"fails"`
	File  string `json:"file"`
}

// savedFindings writes findings as they come, so that Ctrl-C loses none.
type savedFindings struct {
	dir     string
	failOn  golden.Effect
	nearOwn bool
	console *job.Console
	list    []savedFinding
}

func (s *savedFindings) add(f fuzz.Finding) error {
	found := savedFinding{Finding: f, New: f.Known == "", File: filepath.Join(s.dir, f.Case.ID+cases.Extension)}
	found.Fails = s.fails(f)
	s.list = append(s.list, found)
	if found.Fails {
		s.console.ClearStatus()
		s.console.Logf("%s: %s", cmp.Or(string(f.Effect), "new"), text.Head(f.Signature, 150))
	}
	return s.write(found)
}

// fails says whether a finding fails the run. That the built-in corpus shows a difference does not say that it is meant,
// so it excuses neither a regression nor what happens near the user's own kustomizations.
func (s *savedFindings) fails(f fuzz.Finding) bool {
	switch {
	case f.Effect == "":
		return f.Known == ""
	case f.Accepted || f.Effect.Compare(s.failOn) > 0:
		return false
	}
	return f.Known == "" || f.Effect == golden.Regression || s.nearOwn
}

func (s *savedFindings) update(f fuzz.Finding) error {
	found := &s.list[slices.IndexFunc(s.list, func(earlier savedFinding) bool { return earlier.Signature == f.Signature })]
	found.Finding = f
	return s.write(*found)
}

// write puts the cases of a finding's other symptoms in a directory beside its own.
func (s *savedFindings) write(f savedFinding) error {
	all := map[string]*cases.Case{f.File: f.Case}
	for _, symptom := range f.Symptoms {
		all[filepath.Join(s.dir, f.Case.ID, symptom.Case.ID+cases.Extension)] = symptom.Case
	}
	files := map[string][]byte{}
	for name, c := range all {
		data, err := c.Format()
		if err != nil {
			return err
		}
		files[name] = data
	}
	return atomicfile.WriteAll(files)
}
