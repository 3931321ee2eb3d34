package coverage

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/app/coverage/faults"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/render/page"
)

// fuzzingReport is the part of the report that --fuzz adds.
type fuzzingReport struct {
	// Seconds is the limit for each fault, and Caught counts those that the fuzzer found in it without any case.
	Seconds float64 `json:"seconds"`
	Caught  int     `json:"caught"`

	missed, drafts []string
}

func (j Job) checkOut() error {
	if j.Fuzz == 0 {
		return nil
	}
	if err := atomicfile.Check(filepath.Join(j.Out, "draft"+cases.Extension)); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return nil
}

// fuzzFaults sets the fuzzer on one fault after another, with all cores.
func (j Job) fuzzFaults(ctx context.Context, console *job.Console, k *faults.Kustomize, result *faults.Result) (*fuzzingReport, error) {
	defer console.ClearStatus()
	r := &fuzzingReport{Seconds: j.Fuzz.Seconds()}
	for _, list := range [][]faults.Fault{result.Survivors, result.Caught} {
		for i := range list {
			console.Status(fmt.Sprintf("fuzzing: %d faults caught and %d missed, of %d", r.Caught, len(r.missed), result.Planted))
			if err := k.Fuzz(ctx, &list[i], j.Fuzz, j.Seed); err != nil {
				return nil, err
			}
			if err := r.add(&list[i], j.Out); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

// add counts a fault, and writes its draft if no case catches it.
func (r *fuzzingReport) add(f *faults.Fault, dir string) error {
	if f.Fuzzed.Caught {
		r.Caught++
	} else {
		r.missed = append(r.missed, describe(*f))
	}
	if f.CaughtBy != "" || f.Fuzzed.Draft == nil {
		return nil
	}
	name := text.Slug(fmt.Sprint(f.Position, " ", f.Forced))
	f.Fuzzed.File = filepath.Join(dir, name+cases.Extension)
	r.drafts = append(r.drafts, f.Fuzzed.File)
	data, err := f.Fuzzed.Draft.Format()
	if err != nil {
		return err
	}
	return atomicfile.Write(f.Fuzzed.File, data)
}

func (r *fuzzingReport) blocks() []page.Block {
	if r == nil {
		return nil
	}
	summary := page.Textf("the fuzzer catches %d of %s, in at most %g s each and with no case as a seed",
		r.Caught, text.Count(r.Caught+len(r.missed), "planted fault"), r.Seconds)
	return slices.Concat(
		titledList("Planted faults that the fuzzer missed", r.missed),
		titledList("Drafts of cases that catch a survivor", r.drafts),
		[]page.Block{page.Line{}, page.Line{summary}},
	)
}
