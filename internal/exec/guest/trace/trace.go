// Package trace is compiled into a probe's kustomize, whose every block and condition reports to it.
//
// This file may import only the standard library. A build runs in one goroutine, so nothing is locked.
package trace

import (
	"math"
	"math/bits"
	"reflect"
	"strings"
)

// The tables have a fixed size, so that a report costs no more than an index.
const (
	maxSites = 1 << 16
	maxEdges = 1 << 18
)

// Settings say what to do besides counting.
type Settings struct {
	// Never is a site of a condition that is never to be reached, so that the condition always has its other value.
	// No site has the number 0.
	Never int
	// MaxSteps, unless it is 0, ends the run with a panic once that many sites have been passed.
	MaxSteps int
	// Counts and Comparisons ask for those of the Record.
	Counts, Comparisons bool
}

// Record is what one run did.
type Record struct {
	// Sites has a bit for each site that was reached.
	Sites []byte
	// Features are those that this process had not seen before: one site after another, and roughly how often.
	Features    []uint32
	Counts      map[int]uint32
	Comparisons []Comparison
}

// Comparison is a string that kustomize compared with a constant Word, or searched for it.
type Comparison struct{ Value, Word string }

// OutOfSteps is the value of the panic that MaxSteps causes.
const OutOfSteps = "out of steps"

var (
	tables   []string
	nextSite = 1

	settings    Settings
	steps, last int
	limit       uint32 = usualLimit
	counts      [maxSites]uint32
	edges       [maxEdges]uint32
	taken       []uint32
	seen        [maxEdges << 2]bool
	compared    map[Comparison]bool
	comparisons []Comparison
)

// Register is called once by each file, with its table as JSON. It returns the number of the file's first site.
func Register(table string, sites int) int {
	tables = append(tables, table)
	nextSite += sites
	return nextSite - sites
}

// Tables returns the files' tables in the order of their sites.
func Tables() []string { return tables }

// usualLimit is how often a site is counted, unless the Settings need every step. Nearly all steps are in a few inner
// loops, and counting them would take a quarter of a build's time.
const usualLimit = 24

// Hit counts a site.
func Hit(site int) {
	if counts[uint(site)%maxSites] < limit {
		step(site)
	}
}

func step(site int) {
	counts[site%maxSites]++
	edge := uint32(last*40503+site) % maxEdges
	if edges[edge] == 0 {
		taken = append(taken, edge)
	}
	edges[edge]++
	last = site
	steps++
	if steps == settings.MaxSteps {
		panic(OutOfSteps)
	}
}

// If returns the value that a condition is to have. site counts false, and the next one true.
func If(site int, value bool) bool {
	if uint(settings.Never-site) < 2 {
		value = settings.Never == site
	}
	if value {
		site++
	}
	Hit(site)
	return value
}

// notAString is equal to no constant of kustomize's.
const notAString = "\x00not a string"

// Compared notes the words that a value is compared with, and returns it as a string. The value can have any string
// type, or be an interface.
func Compared(value any, words ...string) string {
	text, isPlain := value.(string)
	if !isPlain {
		reflected := reflect.ValueOf(value)
		if reflected.Kind() != reflect.String {
			return notAString
		}
		text = reflected.String()
	}
	if settings.Comparisons {
		for _, word := range words {
			note(Comparison{Value: strings.Clone(text), Word: strings.Clone(word)})
		}
	}
	return text
}

func note(c Comparison) {
	const longest = 100
	if c.Value != c.Word && len(c.Value) <= longest && !compared[c] {
		compared[c] = true
		comparisons = append(comparisons, c)
	}
}

// Start forgets what has run so far.
func Start(s Settings) {
	clear(counts[:min(nextSite, maxSites)])
	for _, edge := range taken {
		edges[edge] = 0
	}
	taken = taken[:0]
	steps, last = 0, 0
	Continue(s)
}

// Continue is Start, but counts what has run so far.
func Continue(s Settings) {
	compared, comparisons = map[Comparison]bool{}, nil
	settings, limit = s, usualLimit
	if s.Counts || s.MaxSteps > 0 {
		limit = math.MaxUint32
	}
}

// Stop returns what has run since Start. With features, the Record has its Features.
func Stop(features bool) Record {
	r := Record{Sites: make([]byte, nextSite/8+1), Comparisons: comparisons}
	if settings.Counts {
		r.Counts = map[int]uint32{}
	}
	for site, count := range counts[:min(nextSite, maxSites)] {
		if count == 0 {
			continue
		}
		r.Sites[site/8] |= 1 << (site % 8)
		if settings.Counts {
			r.Counts[site] = count
		}
	}
	if features {
		r.Features = unseenFeatures()
	}
	settings = Settings{}
	return r
}

// unseenFeatures tells an edge that was taken once, up to 3 times, up to 7 and more often. Finer counts would only
// reward large inputs.
func unseenFeatures() (features []uint32) {
	for _, edge := range taken {
		feature := edge<<2 | uint32(min(bits.Len32(edges[edge]), 4)-1)
		if !seen[feature] {
			seen[feature] = true
			features = append(features, feature)
		}
	}
	return features
}

// Reached reports whether the run reached a site.
func (r Record) Reached(site int) bool {
	return site/8 < len(r.Sites) && r.Sites[site/8]&(1<<(site%8)) != 0
}
