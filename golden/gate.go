package golden

import (
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/runner"
)

// Kind says how a run departs from what it is held to.
type Kind string

// The kinds of departure.
const (
	NewFailure        Kind = "new-failure"        // it should pass, and does not
	NowPasses         Kind = "now-passes"         // a known failure passes
	FailsDifferently  Kind = "fails-differently"  // a known failure has another verdict, output or error
	PassesDifferently Kind = "passes-differently" // it still passes, with other output, another error or other warnings
	PartialGolden     Kind = "partial-golden"     // too little is recorded to compare Bytes; only if the gate fails on those
	MissingGolden     Kind = "missing-golden"
	StaleGolden       Kind = "stale-golden"  // the case was edited since it was recorded
	OrphanGolden      Kind = "orphan-golden" // the case is gone
	WasSkipped        Kind = "skipped"       // only if skips are not allowed
	NothingJudged     Kind = "nothing-judged"
)

// Departure is one way in which a run differs from what it is held to.
type Departure struct {
	Kind Kind `json:"kind"`
	// Effect is absent from the results of kustcheck's first release.
	Effect Effect `json:"effect,omitempty"`
	Case   string `json:"case,omitempty"`
	Engine string `json:"engine,omitempty"`
	Detail string `json:"detail"`
}

// Standard is what an engine is held to: the records of an engine, or else expectations.
type Standard struct {
	// Engine is whose records apply: its own, or a baseline's.
	Engine string `json:"engine,omitempty"`
	// Bases are the bases whose expectations must be met.
	Bases []cases.Basis `json:"bases,omitempty"`
}

// Gate compares results with goldens.
type Gate struct {
	// Store holds the goldens. It is nil if there are none, as for a user's cases without --golden.
	Store Store
	// Builtin says that Store is the built-in corpus's, which lacks most releases by design.
	Builtin bool
	// Baseline names the engine that engines without goldens are held to.
	Baseline string
	// Ignore, if set, is applied to outputs before they are compared, unless FailOn is Bytes.
	Ignore Filter
	// NoSkips makes a skipped case a departure.
	NoSkips bool
	// FailOn is the least effect that fails the gate. By default it is Change.
	FailOn Effect
}

// Fails reports whether a departure fails the gate. Under a FailOn that is not known, all do.
func (g Gate) Fails(d Departure) bool {
	threshold, err := ParseEffect(string(g.FailOn))
	return err != nil || d.Effect.Compare(threshold) <= 0
}

// Standards decides what each engine is held to. If every engine has goldens, a Baseline applies to
// them all, since it would otherwise be ignored.
func (g Gate) Standards(list []engines.Info) map[string]Standard {
	recorded := g.Store.Engines()
	hasGoldens := func(e engines.Info) bool { return slices.Contains(recorded, e.Name) }
	allRecorded := !slices.ContainsFunc(list, func(e engines.Info) bool { return !hasGoldens(e) })
	standards := map[string]Standard{}
	for _, e := range list {
		switch {
		case g.Baseline != "" && (allRecorded || !hasGoldens(e)):
			standards[e.Name] = Standard{Engine: g.Baseline}
		case g.Store == nil:
			standards[e.Name] = Standard{Bases: []cases.Basis{cases.Documented, cases.Confirmed, cases.Observed}}
		// In a user's directory, an engine that could have been recorded and was not is missing.
		case hasGoldens(e) || !g.Builtin && (!e.Local || len(recorded) == 0):
			standards[e.Name] = Standard{Engine: e.Name}
		default:
			standards[e.Name] = Standard{Bases: []cases.Basis{cases.Documented, cases.Confirmed}}
		}
	}
	return standards
}

// Check returns the departures of results that fail the gate, in their order. See also Orphans and Unjudged.
func (g Gate) Check(corpus []*cases.Case, standards map[string]Standard, results []runner.Result) []Departure {
	return slices.DeleteFunc(g.Compare(corpus, standards, results), func(d Departure) bool { return !g.Fails(d) })
}

// Compare is Check with the departures that do not fail the gate too.
func (g Gate) Compare(corpus []*cases.Case, standards map[string]Standard, results []runner.Result) []Departure {
	byID, digests := map[string]*cases.Case{}, map[string]string{}
	for _, c := range corpus {
		byID[c.ID], digests[c.ID] = c, c.Digest()
	}
	if g.FailOn == Bytes {
		g.Ignore = nil
	}
	// The fingerprint of an output with a Secret is slow on purpose, so the results are checked side by side.
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	if g.Ignore != nil { // a Filter need not be safe for concurrent use
		group.SetLimit(1)
	}
	checked := make([]Departure, len(results))
	for i, result := range results {
		group.Go(func() error {
			checked[i] = g.check(byID[result.Case], digests[result.Case], standards[result.Engine], result)
			checked[i].Case, checked[i].Engine = result.Case, result.Engine
			return nil
		})
	}
	_ = group.Wait() // no check has an error
	var departures []Departure
	for _, d := range checked {
		if d.Kind != "" {
			departures = append(departures, d)
		}
	}
	return departures
}

func (g Gate) check(c *cases.Case, digest string, standard Standard, result runner.Result) Departure {
	golden, hasFile := g.Store[c.ID]
	recorded, hasRecord := golden.Records[standard.Engine]
	switch {
	case result.Verdict == runner.Skipped && g.NoSkips:
		return Departure{Kind: WasSkipped, Effect: Regression, Detail: result.Reason}
	case standard.Engine != "" && hasFile && golden.Digest != digest:
		return Departure{Kind: StaleGolden, Effect: Regression, Detail: "the case was edited since its golden was recorded"}
	case result.Verdict == runner.Skipped, g.Incomparable(c, standard, result):
		return Departure{}
	case standard.Engine == "":
		if result.Verdict == runner.Unsupported || !slices.Contains(standard.Bases, c.Basis) {
			return Departure{}
		}
		recorded = Record{Verdict: runner.Pass}
	case !hasRecord:
		detail := "nothing is recorded for " + standard.Engine + "; the verdict is " + string(result.Verdict)
		return Departure{Kind: MissingGolden, Effect: Regression, Detail: detail}
	}
	if recorded.partial() {
		result.Whole = false // spares the work of masking what cannot be compared
	}
	actual := recordOf(c, result, recorded)
	d := differ(c, recorded, actual, g.Ignore)
	departure := Departure{Kind: FailsDifferently, Effect: d.effect, Detail: d.detail}
	switch {
	case d.effect == "" && g.FailOn == Bytes && actual.partial():
		return Departure{Kind: PartialGolden, Effect: Bytes, Detail: "order, formatting, wording and warnings are not recorded, so not verified"}
	case d.effect == "", standard.Engine == result.Engine && explainsDeath(result.Engine, recorded, actual):
		return Departure{}
	case recorded.Verdict == runner.Pass && result.Verdict == runner.Pass:
		departure.Kind = PassesDifferently
	case d.effect == Bytes: // the verdicts differ, if at all, in what is ignored
	case recorded.Verdict == runner.Pass:
		departure.Kind, departure.Detail = NewFailure, string(result.Verdict)+": "+result.Reason
	case result.Verdict == runner.Pass:
		reason := recorded.result(c, engines.Describe(standard.Engine)).Reason
		departure.Kind, departure.Detail = NowPasses, "passes; recorded was "+string(recorded.Verdict)+": "+reason
	}
	return departure
}

// Incomparable reports whether a case needs an optional part of the protocol that only one of an engine and its
// baseline has. That is no departure, and verifies nothing.
func (g Gate) Incomparable(c *cases.Case, standard Standard, result runner.Result) bool {
	recorded, hasRecord := g.Store[c.ID].Records[standard.Engine]
	isOptional := c.OptionalPart() != "" || c.Twin != nil && c.Twin.Of(c.Input).OptionalPart() != ""
	return isOptional && hasRecord && standard.Engine != result.Engine && result.Verdict != runner.Skipped && recorded.NotRun != result.NotRun
}

// VerdictOnly returns the IDs of the cases on which a result passes as its golden does, but could have changed
// unseen: the golden is of schema 1, and the expectation allows more than one output or cause.
func (g Gate) VerdictOnly(corpus []*cases.Case, standards map[string]Standard, results []runner.Result) []string {
	unseen := map[string]bool{}
	for _, result := range results {
		recorded := g.Store[result.Case].Records[standards[result.Engine].Engine]
		if result.Verdict == runner.Pass && recorded.Verdict == runner.Pass && recorded.partial() {
			unseen[result.Case] = true
		}
	}
	var ids []string
	for _, c := range corpus {
		if unseen[c.ID] && !pinsContent(c) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// Orphans returns the IDs that have a golden and no case, in order.
func (s Store) Orphans(corpus []*cases.Case) []string {
	orphans := maps.Clone(s)
	for _, c := range corpus {
		delete(orphans, c.ID)
	}
	return slices.Sorted(maps.Keys(orphans))
}

// Unjudged returns a departure if the run held no result to anything, or held none of a local
// engine's: such a run proves nothing, and must not pass for a gate.
func Unjudged(corpus []*cases.Case, list []engines.Info, standards map[string]Standard, results []runner.Result) []Departure {
	bases := map[string]cases.Basis{}
	for _, c := range corpus {
		bases[c.ID] = c.Basis
	}
	judged := map[string]bool{}
	for _, r := range results {
		standard := standards[r.Engine]
		if !r.NotRun && (standard.Engine != "" || r.Verdict != runner.Unsupported && slices.Contains(standard.Bases, bases[r.Case])) {
			judged[r.Engine] = true
		}
	}
	const detail = "nothing was judged: every case was skipped, unsupported, or of a basis that is not enforced"
	if len(judged) == 0 {
		return []Departure{{Kind: NothingJudged, Effect: Regression, Detail: detail}}
	}
	var departures []Departure
	for _, e := range list {
		if e.Local && !judged[e.Name] {
			departures = append(departures, Departure{Kind: NothingJudged, Effect: Regression, Engine: e.Name, Detail: detail})
		}
	}
	return departures
}
