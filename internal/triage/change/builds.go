package change

import (
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// Failure reads how a build failed.
func Failure(r engines.Response) failure.Failure { return failure.Parse(r.Status, r.Error) }

// Ending is the Kind of a build's Failure, at little cost.
func Ending(r engines.Response) failure.Kind { return failure.KindOf(r.Status, r.Error) }

// Same reports whether two builds gave the same documents in the same order, or failed for the same
// cause. Warnings, formatting and the wording of an error do not count.
func Same(a, b engines.Response) bool {
	if a.Status != engines.OK || b.Status != engines.OK {
		return failure.Same(Failure(a), Failure(b))
	}
	if a.Output == b.Output {
		return true
	}
	from, to, err := Parse(a.Output, b.Output)
	return err == nil && manifest.Equal(from, to)
}

// Reordered is the difference between two builds that are not the Same, and have no Differences.
var Reordered = Difference{Symptom: "the objects are reordered", Detail: "the objects are reordered"}

// Differences lists how the build got departs from the build want, each symptom once. Two failures do
// not differ, and neither does the order of documents.
func Differences(want, got engines.Response) []Difference {
	switch {
	case want.Status != engines.OK && got.Status != engines.OK, want.Status == got.Status && want.Output == got.Output:
		return nil
	case got.Status != engines.OK:
		f := Failure(got)
		return []Difference{{Symptom: f.Signature(), Detail: "the build fails: " + got.Error, Failure: f}}
	case want.Status != engines.OK:
		f := Failure(want)
		detail := "the build succeeds, where it failed with: " + want.Error
		return []Difference{{Symptom: "no longer " + f.Signature(), Detail: detail, Failure: f}}
	}
	from, to, err := ParseDiffering(want.Output, got.Output)
	if err != nil {
		return []Difference{{Symptom: "output that is not YAML changes", Detail: manifest.LineDiff(want.Output, got.Output)}}
	}
	return Between(from, to).Symptoms()
}
