package corpus

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/runner"
)

// unfair applies the lint rules of the built-in corpus that hold a header to what the releases really did.
// A rule whose goldens are still to be recorded finds nothing. all holds the cases that a workaround may name.
func (c *Corpus) unfair(all []*cases.Case) (problems []cases.Problem) {
	byID := map[string]*cases.Case{}
	for _, each := range all {
		byID[each.ID] = each
	}
	for _, each := range c.Cases {
		add := func(rule, message string) {
			if message != "" {
				problems = append(problems, cases.Problem{File: each.Path, Rule: rule, Message: message})
			}
		}
		verdicts := c.verdicts(each)
		add("wrong-basis", wrongBasis(each, verdicts))
		add("unproven-fix", unprovenFix(each, verdicts))
		add("passes-echo", passesEcho(each))
		if workaround := byID[each.Workaround]; workaround != nil {
			add("different-workaround", c.differentWorkaround(each, workaround))
		}
	}
	return problems
}

// verdicts holds the current golden verdict of each engine.
type verdicts map[string]runner.Verdict

func (c *Corpus) verdicts(of *cases.Case) verdicts {
	v := verdicts{}
	for _, result := range c.Store.Results(of) {
		v[result.Engine] = result.Verdict
	}
	return v
}

func wrongBasis(c *cases.Case, v verdicts) string {
	var meets []string
	for engine, verdict := range v {
		if verdict == runner.Pass && engine != engines.Reference {
			meets = append(meets, engine)
		}
	}
	unrecorded := slices.ContainsFunc(engines.Releases(), func(release string) bool { return v[release] == "" })
	switch {
	case c.Basis == cases.Observed && len(meets) == 0 && !unrecorded:
		return "is observed, but no release does this: an expectation of our own is proposed"
	case c.Basis == cases.Proposed && len(meets) > 0:
		return fmt.Sprintf("is proposed, but %s does this: that makes it observed", slices.MaxFunc(meets, engines.Compare))
	}
	return ""
}

var fix = regexp.MustCompile(`github\.com/kubernetes-sigs/kustomize/(pull|commit)/`)

func unprovenFix(c *cases.Case, v verdicts) string {
	releases := engines.Releases()
	if c.FixedIn == "" {
		citesFix := c.Basis == cases.Confirmed && slices.ContainsFunc(c.Sources, fix.MatchString)
		if citesFix && v[releases[len(releases)-1]] == runner.Pass {
			return "cites a fix, and needs fixedIn: the first release that has it"
		}
		return ""
	}
	first := slices.IndexFunc(releases, func(release string) bool {
		return semver.Compare(engines.Describe(release).KustomizeVersion, c.FixedIn) >= 0
	})
	switch {
	case first < 0:
		return "says that it is fixed in " + c.FixedIn + ", which is newer than every release of the matrix"
	case first > 0 && v[releases[first-1]] == runner.Pass:
		return fmt.Sprintf("says that it is fixed in %s, but %s passes it already: the input misses the fault", c.FixedIn, releases[first-1])
	case !slices.ContainsFunc(releases[first:], func(release string) bool { return cmp.Or(v[release], runner.Pass) == runner.Pass }):
		return "says that it is fixed in " + c.FixedIn + ", but no release since passes it"
	}
	return ""
}

func passesEcho(c *cases.Case) string {
	if c.Basis.Conformance() && c.Operation == cases.Build && !c.Expect.NoCrash && accepts(c, Echo(c.Input)) {
		return "is passed by an engine that only prints the listed resources: also expect something that the kustomization changes"
	}
	return ""
}

func accepts(c *cases.Case, output string) bool {
	outcome := runner.Outcome{Response: engines.Response{Status: engines.OK, Output: output}}
	return runner.Judge(c, engines.Info{}, outcome).Verdict == runner.Pass
}

func (c *Corpus) differentWorkaround(of, workaround *cases.Case) string {
	if of.WorkaroundDiffers != "" || len(c.Passing(workaround)) == 0 {
		return ""
	}
	judged := *of
	judged.Expect.Warning, judged.Expect.NoWarnings = "", false
	if of.Expect.NoCrash { // it states no output, so hold the workaround to the one that some engine gives
		judged.Expect, judged.Want = cases.Expect{}, []byte(c.passingOutput(of))
	}
	bothRefuse := of.Expect.WantsError() && workaround.Expect.WantsError()
	if bothRefuse || workaround.Operation == of.Operation && !workaround.Expect.WantsError() && accepts(&judged, c.passingOutput(workaround)) {
		return ""
	}
	return "the workaround " + workaround.ID + " does not give what this case expects: make it do so, or add workaroundDiffers"
}

// passingOutput returns an output that meets a case's expectation, or "".
func (c *Corpus) passingOutput(of *cases.Case) string {
	output := ""
	for _, engine := range c.Passing(of) {
		record := c.Store[of.ID].Records[engine]
		if record.Seal != "" && of.Want != nil { // the record has fingerprints for its Secrets
			return string(of.Want)
		}
		output = cmp.Or(record.Accepted, output)
	}
	return output
}
