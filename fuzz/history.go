package fuzz

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/cases"
)

// signature tells one fault from another: what goes wrong, and what a minimal input needs for it.
type signature struct {
	symptom string
	traits  []string
}

func (s signature) String() string {
	if len(s.traits) == 0 {
		return s.symptom
	}
	return s.symptom + " [" + strings.Join(s.traits, ", ") + "]"
}

// within reports whether an input with these traits has all that the signature needs.
func (s signature) within(traits []string) bool {
	return !slices.ContainsFunc(s.traits, func(trait string) bool { return !slices.Contains(traits, trait) })
}

// history remembers what a run has triaged, so that each fault is reduced and reported once.
type history struct {
	mu sync.Mutex
	// hits counts the violations, and reduced has the signature of each reduced input, by symptom.
	hits    map[string]uint
	reduced map[string][]signature
	// started has the signatures whose reduction has begun. finished has the signatures and the digests
	// of the inputs that reductions ended with.
	started, finished map[string]bool
}

func newHistory() *history {
	return &history{hits: map[string]uint{}, reduced: map[string][]signature{}, started: map[string]bool{}, finished: map[string]bool{}}
}

// startReducing reports whether a violation is worth reducing, and if so records that it has begun.
// One that an earlier finding may explain is reduced only on its symptom's 2nd, 4th, 8th… hit: two
// faults can share a symptom, so it cannot be skipped altogether.
func (h *history) startReducing(s signature) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	key := s.String()
	if h.started[key] || h.finished[key] {
		return false
	}
	h.hits[s.symptom]++
	explained := slices.ContainsFunc(h.reduced[s.symptom], func(earlier signature) bool { return earlier.within(s.traits) })
	h.started[key] = !explained || bits.OnesCount(h.hits[s.symptom]) == 1
	return h.started[key]
}

// addReduced records a reduced input, and reports whether its signature and the input itself are new.
func (h *history) addReduced(s signature, in cases.Input) (newSignature, newInput bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.reduced[s.symptom] = append(h.reduced[s.symptom], s)
	newSignature = !h.finished[s.String()]
	newInput = !h.finished[in.Digest()]
	h.finished[s.String()] = true
	h.finished[in.Digest()] = true
	return newSignature, newInput
}
