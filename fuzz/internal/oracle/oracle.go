// Package oracle decides whether a build went wrong, with no expectation written for its input.
//
// An oracle that cries wolf is worse than none, so each applies only where its preconditions hold.
// docs/fuzzing.md lists them.
package oracle

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
)

// Builder builds an input. If it could not, the response has no Status.
type Builder func(cases.Input) engines.Response

// Bench is what oracles work with.
type Bench struct {
	// Build is the engine under test, and Baseline the one that Differential compares it with.
	Build, Baseline Builder
	// Merge is Kubernetes' strategic merge. It returns nil where that has no answer.
	Merge func(object, patch any) any
	// Repeats is how often Repeat builds again.
	Repeats int
}

// Subject is one input on one bench. It builds and parses what the oracles need once.
type Subject struct {
	Bench
	*Tree
	Response engines.Response

	parsed bool
	docs   []any
}

// Examine builds an input.
func (b Bench) Examine(in cases.Input) *Subject {
	return &Subject{Bench: b, Tree: NewTree(in), Response: b.Build(in)}
}

// output returns the documents that were built, or none unless the input is tidy and built.
func (s *Subject) output() []any {
	if !s.parsed && s.Response.Status == engines.OK && s.tidy() {
		s.docs, _ = manifest.Parse("output", []byte(s.Response.Output))
	}
	s.parsed = true
	return s.docs
}

// Violation is one thing that went wrong.
type Violation struct {
	change.Difference
	// Case has an input and an expectation that the engine does not meet.
	Case *cases.Case
}

// Oracle is one rule.
type Oracle struct {
	Name string
	// Rule is what the oracle holds to be true, worded to start a case's title.
	Rule string
	// Share is the percentage of inputs to try it on. It is low for those that cost a build.
	Share int
	Check func(*Subject) []Violation
	// Rewrites marks a metamorphic oracle, whose violations are about another input than the subject's.
	Rewrites bool
}

// The oracles that the fuzzer has to treat apart.
const (
	Crash        = "crash"
	Repeat       = "repeat"
	Differential = "differential"
	MergeModel   = "strategic-merge"
)

// All lists the oracles.
func All() []Oracle {
	return []Oracle{
		{Crash, "A build ends with output or an ordinary error", 100, checkCrash, false},
		{Repeat, "A build gives the same result each time", 5, checkRepeat, false},
		{Differential, "Two engines agree", 100, checkDifferential, false},
		{"leak", "No directive or internal annotation reaches the output", 100, checkLeaks, false},
		{"untouched", "A value that nothing mentions stays as it is", 100, checkUntouched, false},
		{"references", "A reference that resolved still resolves", 100, checkReferences, false},
		{"frame", "A patch changes nothing that it does not mention", 100, checkFrame, false},
		{"rfc6902", "A JSON patch does what RFC 6902 says", 100, checkJSONPatch, false},
		{MergeModel, "A strategic merge patch does what Kubernetes does", 100, checkMerge, false},
		{"overlay", "An empty overlay changes nothing", 10, equivalent(wrapInOverlay), true},
		{"inline", "A patch does the same inline and in a file", 12, equivalent(movePatches), true},
		{"style", "The style of YAML does not matter", 10, equivalent(restyle), true},
		{"key-order", "The order of keys does not matter", 5, equivalent(reverseKeys), true},
		{"aliases", "An alias is the same as its value", 10, equivalent(shareValues), true},
		{"swap", "The order of resources does not change them", 12, equivalent(swapResources), true},
		{"unrelated", "An unrelated resource changes no other", 8, checkUnrelated, true},
	}
}

// violations makes one violation for each difference, all with a case that pins want.
func violations(differences []change.Difference, in cases.Input, want engines.Response) (list []Violation) {
	for _, difference := range differences {
		c := &cases.Case{Basis: cases.Observed, Input: in}
		pin.Expect(c, want)
		list = append(list, Violation{difference, c})
	}
	return list
}

// ordinary reports whether builds ended with output or an ordinary error. The rest is Crash's.
func ordinary(responses ...engines.Response) bool {
	return !slices.ContainsFunc(responses, func(r engines.Response) bool { return r.Status != engines.OK && r.Status != engines.Failed })
}

func checkCrash(s *Subject) []Violation {
	if !change.Ending(s.Response).Died() {
		return nil
	}
	f := change.Failure(s.Response)
	return violations([]change.Difference{{Symptom: f.Signature(), Detail: s.Response.Error, Failure: f}}, s.Input, s.Response)
}

func checkRepeat(s *Subject) []Violation {
	for range s.Repeats {
		want, got := s.Response, s.Build(s.Input)
		if want.Status != engines.OK {
			want, got = got, want
		}
		if ordinary(want, got) && want.Status == engines.OK && !change.Same(want, got) {
			detail := append(change.Differences(want, got), change.Reordered)[0].Detail
			return violations([]change.Difference{{Symptom: "the result varies", Detail: detail}}, s.Input, want)
		}
	}
	return nil
}

func checkDifferential(s *Subject) []Violation {
	want := s.Baseline(s.Input)
	if !ordinary(want, s.Response) || failure.IsUnknownToRelease(want.Error+s.Response.Error) {
		return nil
	}
	return violations(change.Differences(withoutVersion(want), withoutVersion(s.Response)), s.Input, want)
}

var managedBy = regexp.MustCompile(`managed-by: kustomize-\S+`)

// withoutVersion hides the one place where a release is meant to name itself.
func withoutVersion(r engines.Response) engines.Response {
	if strings.Contains(r.Output, "managed-by") {
		r.Output = managedBy.ReplaceAllString(r.Output, "managed-by: kustomize")
	}
	return r
}
