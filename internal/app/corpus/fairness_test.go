package corpus

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/runner"
)

const (
	namedPod = "{apiVersion: v1, kind: Pod, metadata: {name: %s}}\n"
	sourced  = "sources: [https://github.com/kubernetes-sigs/kustomize/pull/1]\nfeatures: [namePrefix]\n"
	grounded = sourced + "evidence: E\n"
	never    = "no release"
)

// rulesBroken lints a case that expects a name, and that the releases pass from one on. Its workaround gives "other".
func rulesBroken(header, name, firstPassing string) (rules []string) {
	build := func(id, header, name string) *cases.Case {
		text := "title: " + id + "\n" + header + "-- kustomization.yaml --\nresources: [p.yaml] # " + id +
			"\n-- p.yaml --\n" + fmt.Sprintf(namedPod, "p")
		if name != "" {
			text += "-- want.yaml --\n" + fmt.Sprintf(namedPod, name)
		}
		c, err := cases.Parse(id, id, []byte(text))
		Expect(err).NotTo(HaveOccurred())
		return c
	}
	c, workaround := build("a/case", header, name), build("a/way", "basis: observed\n", "other")
	records := map[string]golden.Record{}
	first := slices.Index(engines.Releases(), firstPassing)
	for i, release := range engines.Releases() {
		records[release] = golden.Record{Verdict: runner.Fail, Error: "no"}
		if first >= 0 && i >= first {
			records[release] = golden.Record{Verdict: runner.Pass}
		}
	}
	works := map[string]golden.Record{engines.Library: {Verdict: runner.Pass, Accepted: string(workaround.Want)}}
	store := golden.Store{c.ID: {Digest: c.Digest(), Records: records}, workaround.ID: {Digest: workaround.Digest(), Records: works}}
	corpus := Corpus{Cases: []*cases.Case{c}, Store: store}
	linter := cases.Linter{Corpus: true, Others: []*cases.Case{workaround}}
	for _, problem := range append(linter.Lint(corpus.Cases), corpus.unfair(linter.Others)...) {
		rules = append(rules, problem.Rule)
	}
	return rules
}

var _ = DescribeTable("the corpus's rules of fairness",
	func(header, name, firstPassing string, want ...string) {
		Expect(rulesBroken(header, name, firstPassing)).To(ConsistOf(want))
	},
	Entry("pass a fix that shows", "basis: confirmed\nfixedIn: v5.4.1\n"+grounded, "x", "kustomize@v5.4.2"),
	Entry("want evidence", "basis: documented\n"+sourced, "x", "kustomize@v5.4.2", "missing-evidence"),
	Entry("want the release of a fix", "basis: confirmed\n"+grounded, "x", "kustomize@v5.4.2", "unproven-fix"),
	Entry("but not of one that never came", "basis: confirmed\n"+grounded, "x", never),
	Entry("find a case that passes before it", "basis: confirmed\nfixedIn: v5.4.1\n"+grounded, "x", "kustomize@v5.4.0", "unproven-fix"),
	Entry("or never after it", "basis: confirmed\nfixedIn: v5.4.1\n"+grounded, "x", never, "unproven-fix"),
	Entry("find a demand for wording", "basis: documented\nexpect: {error: x}\n"+grounded, "", never, "demanded-wording"),
	Entry("and a crash without a twin", "basis: confirmed\nexpect: {noCrash: true}\n"+sourced, "", never, "missing-twin"),
	Entry("and an expectation that is the input", "basis: documented\n"+grounded, "p", "kustomize@v5.4.2", "passes-echo"),
	Entry("find what was never observed", "basis: observed\n"+sourced, "x", never, "wrong-basis"),
	Entry("and a proposal that was", "basis: proposed\n"+sourced, "x", "kustomize@v5.8.3", "wrong-basis"),
	Entry("pass a workaround with the same output", "basis: proposed\nworkaround: a/way\n"+sourced, "other", never),
	Entry("find one with another", "basis: proposed\nworkaround: a/way\n"+sourced, "x", never, "different-workaround"),
	Entry("unless the case says how", "basis: proposed\nworkaround: a/way\nworkaroundDiffers: D\n"+sourced, "x", never),
)
