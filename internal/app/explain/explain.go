// Package explain finds the cases whose recorded errors are like one that a user met.
package explain

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/runner"
)

// Match is a case that may explain an error.
type Match struct {
	Case *cases.Case
	// Error is the case's message that fits best.
	Error string
	// Engines print that message, or one that fits about as well. It is empty for a symptom.
	Engines []string
	// Expected says that the error is the right behaviour for the case, not a fault.
	Expected bool
	// Score lies between 0 and 1.
	Score float64
}

// Index holds every error in the goldens.
type Index struct {
	entries []entry
	weights map[string]float64
}

// entry is one message of one case.
type entry struct {
	Match
	terms terms
}

// inputName finds the names in an input, which its errors repeat and a user's will not.
var inputName = regexp.MustCompile(`(?im)\b\w*name(?:space|prefix|suffix)?: *"?([a-z][a-z-]*)`)

// New indexes the errors that store records for corpus, and the cases' symptoms.
func New(corpus []*cases.Case, store golden.Store) *Index {
	index := &Index{weights: map[string]float64{}}
	for _, c := range corpus {
		first := len(index.entries)
		add := func(message string, expected bool, engines ...string) {
			for i := first; i < len(index.entries); i++ {
				if e := &index.entries[i]; e.Error == message {
					e.Engines = append(e.Engines, engines...)
					return
				}
			}
			index.entries = append(index.entries, entry{Match: Match{Case: c, Error: message, Engines: engines, Expected: expected}})
		}
		for _, result := range store.Results(c) {
			if result.Error != "" {
				add(result.Error, result.Verdict == runner.Pass, result.Engine)
			}
		}
		for _, symptom := range c.Symptoms {
			add(symptom, false)
		}
		names, inCase := namesIn(c), terms{}
		for i := first; i < len(index.entries); i++ {
			index.entries[i].terms = termsOf(index.entries[i].Error, func(word string) bool { return names[word] })
			maps.Copy(inCase, index.entries[i].terms)
		}
		for term := range inCase {
			index.weights[term]++
		}
	}
	// A term says more the fewer cases have it.
	for term, count := range index.weights {
		index.weights[term] = math.Log(1 + float64(len(corpus))/count)
	}
	return index
}

func namesIn(c *cases.Case) map[string]bool {
	names := map[string]bool{}
	for _, f := range c.Files {
		for _, m := range inputName.FindAllSubmatch(f.Data, -1) {
			for word := range strings.SplitSeq(strings.ToLower(string(m[1])), "-") {
				names[word] = true
			}
		}
	}
	return names
}

const (
	// minWording is the share of a case's wording that a text must hold, or else the share of the
	// text that the case must explain: a user may paste more than kustomize printed, or only its end.
	minWording = 0.7
	// minEvidence is about two rare words and their pair. Less is chance.
	minEvidence = 12
	// shortWording is two words and their pair.
	shortWording = 3
	// detailWeight is how much a shared path or value counts beside shared wording.
	detailWeight = 0.3
	// nearBest keeps the matches that are about as good as the first.
	nearBest = 0.85
)

// wrapping is what Argo CD and Flux put before kustomize's error, and what kustomize itself does.
var wrapping = regexp.MustCompile(`(?s:\A.*(?: failed exit status \d+: |kustomize build failed: ))|(?m:^# Warning: .*$)`)

// Match returns the cases that fit text, best first, or none.
func (x *Index) Match(text string) []Match {
	// Flux logs a line of JSON, with the cause in its error field.
	var logLine struct{ Error string }
	if json.Unmarshal([]byte(text), &logLine) == nil && logLine.Error != "" {
		text = logLine.Error
	}
	query := termsOf(wrapping.ReplaceAllString(text, ""), func(string) bool { return false })
	var matches []Match
	for _, e := range x.entries {
		e.Score = x.score(e, query)
		if e.Score > 0 {
			matches = append(matches, e.Match)
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(len(a.Case.ID), len(b.Case.ID)))
	})
	var best []Match
	for _, m := range matches {
		if m.Score < nearBest*matches[0].Score {
			break
		}
		if i := slices.IndexFunc(best, func(other Match) bool { return other.Case == m.Case }); i < 0 {
			best = append(best, m)
		} else if best[i].Expected == m.Expected {
			best[i].Engines = slices.Concat(best[i].Engines, m.Engines)
		}
	}
	return best
}

// share adds up the weight of some terms, and of those among them that the other side has too.
type share struct {
	held, total float64
	terms       int
}

func (s *share) add(weight float64, held bool) {
	s.terms++
	s.total += weight
	if held {
		s.held += weight
	}
}

func (s share) ratio() float64 { return s.held / max(s.total, 1e-9) }

func (x *Index) score(e entry, query terms) float64 {
	var wording, details, explained, asked share
	// In order, since a sum of floats depends on it and ties must fall the same way every time.
	for _, term := range slices.Sorted(maps.Keys(e.terms)) {
		if _, held := query[term]; e.terms[term] {
			wording.add(x.weights[term], held)
		} else {
			details.add(x.weights[term], held)
		}
	}
	if wording.held < min(minEvidence, wording.total) || wording.held == 0 {
		return 0
	}
	for _, term := range slices.Sorted(maps.Keys(query)) {
		_, held := e.terms[term]
		weight, known := x.weights[term]
		switch {
		case query[term] && !known: // a wrapper's words, or an error that no case has
			asked.add(minEvidence/2, false)
		case query[term]:
			asked.add(weight, held)
			explained.add(weight, held)
		default:
			explained.add(detailWeight*weight, held)
		}
	}
	inText := wording.ratio()
	if wording.terms <= shortWording && details.terms > 0 { // "is empty" alone could be about anything
		inText = min(inText, details.ratio())
	}
	if max(inText, asked.ratio()) < minWording {
		return 0
	}
	covered := (wording.held + detailWeight*details.held) / (wording.total + detailWeight*details.total)
	return math.Sqrt(covered*explained.ratio()) * usefulness(e)
}

// usefulness breaks near-ties in favour of a reported problem with a way out.
func usefulness(e entry) float64 {
	value := 0.9
	for _, helps := range []bool{!e.Expected, e.Case.Workaround != "", len(e.Case.Reports()) > 0, len(e.Case.Symptoms) > 0} {
		if helps {
			value += 0.025
		}
	}
	return value
}
