// Package oracle decides whether a build went wrong, with no expectation written for its input.
//
// False alarms bury real findings, so each oracle applies only where its preconditions hold.
// docs/fuzzing.md lists them.
package oracle

import (
	"regexp"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
)

// Builder builds an input. If it could not, the response has no Status.
type Builder func(cases.Input) engines.Response

// Env holds the engines and the model that oracles work with.
type Env struct {
	// Build is the engine under test, and Baseline the one that Differential compares it with.
	Build, Baseline Builder
	// Merge is Kubernetes' strategic merge. It returns nil where that has no answer.
	Merge func(object, patch any) any
	// Repeats is how often Repeat builds again.
	Repeats int
}

// Subject is an input and its build. It parses the output once for all oracles.
type Subject struct {
	Env
	*Tree
	Response engines.Response

	docs []any
}

// Examine builds an input.
func (e Env) Examine(in cases.Input) *Subject {
	return &Subject{Env: e, Tree: NewTree(in), Response: e.Build(in)}
}

// output returns the documents that were built, or none unless the input is well-formed and built.
func (s *Subject) output() []any {
	if s.docs == nil && s.Response.Status == engines.OK && s.wellFormed() {
		s.docs, _ = documents(s.Response)
	}
	return s.docs
}

// documents parses the output of a build, and reports whether it built and printed YAML.
func documents(r engines.Response) ([]any, bool) {
	docs, err := manifest.Parse("output", []byte(r.Output))
	return docs, r.Status == engines.OK && err == nil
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
		{Name: Crash, Rule: "A build ends with output or an ordinary error", Share: 100, Check: checkCrash},
		{Name: Repeat, Rule: "A build gives the same result each time", Share: 5, Check: checkRepeat},
		{Name: Differential, Rule: "Two engines agree", Share: 100, Check: checkDifferential},
		{Name: "leak", Rule: "No directive or internal annotation reaches the output", Share: 100, Check: checkLeaks},
		{Name: "untouched", Rule: "A value that nothing mentions stays as it is", Share: 100, Check: checkUntouched},
		{Name: "references", Rule: "A reference that resolved still resolves", Share: 100, Check: checkReferences},
		{Name: "frame", Rule: "A patch changes nothing that it does not mention", Share: 100, Check: checkFrame},
		{Name: "rfc6902", Rule: "A JSON patch does what RFC 6902 says", Share: 100, Check: checkJSONPatch},
		{Name: MergeModel, Rule: "A strategic merge patch does what Kubernetes does", Share: 100, Check: checkMerge},
		{Name: "overlay", Rule: "An empty overlay changes nothing", Share: 10, Check: equivalent(wrapInOverlay), Rewrites: true},
		{Name: "inline", Rule: "A patch does the same inline and in a file", Share: 12, Check: equivalent(movePatches), Rewrites: true},
		{Name: "style", Rule: "The style of YAML does not matter", Share: 10, Check: equivalent(restyle), Rewrites: true},
		{Name: "key-order", Rule: "The order of keys does not matter", Share: 5, Check: equivalent(reverseKeys), Rewrites: true},
		{Name: "aliases", Rule: "An alias is the same as its value", Share: 10, Check: equivalent(shareValues), Rewrites: true},
		{Name: "swap", Rule: "The order of resources does not change them", Share: 12, Check: equivalent(swapResources), Rewrites: true},
		{Name: "unrelated", Rule: "An unrelated resource changes no other", Share: 8, Check: checkUnrelated, Rewrites: true},
	}
}

// Named returns an oracle. The name must be that of one.
func Named(name string) Oracle {
	return All()[slices.IndexFunc(All(), func(o Oracle) bool { return o.Name == name })]
}

// violations makes one violation for each difference, all with a case that pins want.
func violations(differences []change.Difference, in cases.Input, want engines.Response) (list []Violation) {
	for _, difference := range differences {
		c := &cases.Case{Basis: cases.Observed, Input: in}
		pin.Expect(c, want)
		list = append(list, Violation{Difference: difference, Case: c})
	}
	return list
}

// ordinary reports whether a build ended with output or an ordinary error. The Crash oracle judges the others.
func ordinary(r engines.Response) bool { return r.Status == engines.OK || r.Status == engines.Failed }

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
		if want.Status == engines.OK && ordinary(got) && !change.Same(want, got) {
			detail := append(change.Differences(want, got), change.Reordered)[0].Detail // with no difference, the order changed
			return violations([]change.Difference{{Symptom: "the result varies", Detail: detail}}, s.Input, want)
		}
	}
	return nil
}

func checkDifferential(s *Subject) []Violation {
	want := s.Baseline(s.Input)
	if !ordinary(want) || !ordinary(s.Response) || failure.IsUnknownToRelease(want.Error+s.Response.Error) {
		return nil
	}
	return violations(change.Differences(withoutVersion(want), withoutVersion(s.Response)), s.Input, want)
}

var managedBy = regexp.MustCompile(`managed-by: kustomize-\S+`)

// withoutVersion hides the one place where a release is meant to name itself.
func withoutVersion(r engines.Response) engines.Response {
	r.Output = managedBy.ReplaceAllString(r.Output, "managed-by: kustomize")
	return r
}
