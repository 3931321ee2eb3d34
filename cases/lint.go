package cases

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Problem is something that a well-formed case gets wrong.
type Problem struct {
	File    string `json:"file"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
}

// Linter checks what Parse cannot: what a case means, and how cases relate.
type Linter struct {
	// Others are further cases that workarounds may name and that must not be repeated.
	Others []*Case
	// Corpus adds the rules of the built-in corpus.
	Corpus bool
	// Passing returns the engines that are recorded as passing a case, and whether any engine is
	// recorded at all. If nil, the rules that need results are left out.
	Passing func(c *Case) (engines []string, recorded bool)
}

var (
	report   = regexp.MustCompile(`/(issues|pull|discussions|merge_requests)/\d+`)
	corpusID = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*/[a-z0-9]+(-[a-z0-9]+)*$`)
)

// Reports returns the sources that are issue or pull request threads, without fragments.
func (c *Case) Reports() []string {
	var reports []string
	for _, source := range c.Sources {
		if at := report.FindStringIndex(source); at != nil {
			reports = append(reports, source[:at[1]])
		}
	}
	return reports
}

// Lint returns the problems of the given cases, in their order.
func (l Linter) Lint(list []*Case) []Problem {
	byID, byInput, byTitle := map[string]*Case{}, map[string]*Case{}, map[string]*Case{}
	register := func(c *Case) (sameInput, sameTitle *Case) {
		digest := c.Input.Digest()
		sameInput, sameTitle = byInput[digest], byTitle[c.Title]
		byInput[digest], byTitle[c.Title] = c, c
		return sameInput, sameTitle
	}
	for _, c := range list {
		byID[c.ID] = c
	}
	for _, other := range l.Others {
		if byID[other.ID] == nil {
			byID[other.ID] = other
			register(other)
		}
	}
	var problems []Problem
	for _, c := range list {
		problem := func(found bool, rule, format string, args ...any) {
			if found {
				problems = append(problems, Problem{File: c.Path, Rule: rule, Message: fmt.Sprintf(format, args...)})
			}
		}
		sameInput, sameTitle := register(c)
		if sameInput != nil {
			problem(true, "duplicate-input", "has the same input as %s", sameInput.ID)
		} else if sameTitle != nil {
			problem(l.Corpus, "duplicate-title", "has the same title as %s", sameTitle.ID)
		}
		l.lintHeader(c, problem)
		lintInput(c, problem)
		if c.Twin != nil {
			lintReach(c.Twin.Of(c.Input), problem)
		}
		l.lintLinks(c, byID, problem)
	}
	return problems
}

type problemFunc func(found bool, rule, format string, args ...any)

// Placeholder marks what `case new` and `case capture` leave for the author to write.
const Placeholder = "FILL IN"

func (l Linter) lintHeader(c *Case, problem problemFunc) {
	problem(strings.Contains(c.Title+c.Expect.Error, Placeholder), "placeholder", "still says %q", Placeholder)
	problem(len(c.Sources) == 0 && c.Basis != Observed && c.Basis != Proposed && !c.Expect.NoCrash, "missing-source",
		"a %s case needs sources: the URLs that justify its expectation", c.Basis)
	for _, source := range c.Sources {
		u, err := url.Parse(source)
		isWebAddress := err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http")
		problem(!isWebAddress, "bad-source", "the source %q is not a web address", source)
	}
	e := c.Expect
	onlyAbsence := len(e.Assert) == len(c.Expectation()) && !slices.ContainsFunc(e.Assert, func(a Assertion) bool {
		return !a.Absent && (a.Count == nil || *a.Count > 0)
	})
	problem(onlyAbsence, "weak-expectation",
		"only claims that things are absent, which a mistyped path satisfies; also assert something that is there")
	if l.Corpus {
		problem(!corpusID.MatchString(c.ID), "bad-id", "the ID should be AREA/SLUG, in lower case with hyphens")
		lintFairness(c, problem)
		problem(len(c.Features) == 0, "missing-feature", "lists no features")
		problem(c.Options.Helm && c.Options.HelmMajor == 0, "helm-version",
			"needs options.helmMajor (3 or 4), so that its goldens hold on any machine")
	}
}

// lintFairness holds the cases that count toward conformance to what another implementation could be asked for.
func lintFairness(c *Case, problem problemFunc) {
	if !c.Basis.Conformance() {
		return
	}
	problem(c.Evidence == "" && !c.Expect.NoCrash, "missing-evidence",
		"a %s case needs evidence: the section, comment, label or commit, and what it says", c.Basis)
	problem(c.Expect.Error != "", "demanded-wording", "demands the wording of an error: use refusal: true with a twin")
	problem(c.Expect.NoCrash && c.Twin == nil, "missing-twin", "is passed by an engine that refuses everything: add a twin")
}

func lintInput(c *Case, problem problemFunc) {
	needed := c.NewestFeature()
	for _, used := range FeaturesUsed(c.Input) {
		if used.Since != oldest && semver.Compare(used.Since, needed.Since) > 0 {
			needed = used
		}
	}
	problem(needed.Name != c.NewestFeature().Name, "missing-feature",
		"uses %s, which came with kustomize %s: add it to features, so that older releases count as unsupported", needed.Name, needed.Since)
	lintReach(c.Input, problem)
}

func lintReach(c Input, problem problemFunc) {
	if c.Operation != Build {
		return
	}
	reach := kustomization.ScanTree(c.Files, c.Dir)
	for _, remote := range reach.Remotes {
		problem(!c.Options.Served.Reaches(remote), "remote-resource", "fetches %s; a case holds all of its input", remote)
	}
	outside := reach.Escape(tree.Mount, c.Options.LoadRestrictor != Unrestricted)
	problem(outside != "", "outside-file",
		"reads %s, which lies outside the case; put the kustomization in a subdirectory and set dir", outside)
}

func (l Linter) lintLinks(c *Case, byID map[string]*Case, problem problemFunc) {
	workaround := byID[c.Workaround]
	if c.Workaround != "" {
		problem(workaround == nil, "dangling-workaround",
			"the workaround %q is not a case%s", c.Workaround, text.Suggest(c.Workaround, sortedKeys(byID)))
		problem(workaround == c, "dangling-workaround", "is its own workaround")
	}
	if l.Passing == nil {
		return
	}
	passing, recorded := l.Passing(c)
	isBacked := len(c.Reports()) > 0 || c.Evidence != "" || c.Expect.NoCrash
	problem(recorded && len(passing) == 0 && c.Basis.Conformance() && !isBacked, "unsupported-claim",
		"is %s, but no engine passes it and it cites no report: check the expectation against its source, and give evidence", c.Basis)
	if workaround != nil && workaround != c {
		works, known := l.Passing(workaround)
		helps := slices.ContainsFunc(works, func(engine string) bool { return !slices.Contains(passing, engine) })
		// With only the default engines recorded, the releases that need the workaround may be missing.
		problem(known && recorded && !helps && (len(works) == 0 || len(passing) == 0), "useless-workaround",
			"the workaround %s passes on no engine that fails this case", c.Workaround)
	}
}
