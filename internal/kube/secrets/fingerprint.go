package secrets

import (
	"cmp"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// shortestCopy is the length from which a value outside a Secret is taken for a copy, not for chance.
const shortestCopy = 6

// Mask is the package's Mask, and also masks the copies of known values that replacements, vars or
// a chart have put in other resources.
func (k *Known) Mask(docs []any) []any { return k.masked(docs, masker{mask: randomMask}) }

func (k *Known) masked(docs []any, m masker) []any {
	masked := m.values(docs)
	// A value such as "postgres" is no secret where resources are named after it.
	var names strings.Builder
	for _, doc := range docs {
		names.WriteString(manifest.Identify(doc).String() + " " + manifest.Text(doc, "apiVersion") + "\n")
	}
	var copies []string
	for _, value := range slices.Sorted(maps.Keys(k.values)) {
		if k.values[value] && len(value) >= shortestCopy && !strings.Contains(names.String(), value) {
			copies = append(copies, value, base64.StdEncoding.EncodeToString([]byte(value)))
		}
	}
	slices.SortStableFunc(copies, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return rewrite(masked, func(s string) string {
		for _, value := range copies {
			if strings.Contains(s, value) && anyMask.FindString(s) != s {
				s = strings.ReplaceAll(s, value, m.mask("copy", value))
			}
		}
		return s
	})
}

var anyMask = regexp.MustCompile(`\(masked [0-9a-f]{16}\)`)

// Blank makes the masks in a text all alike, so that a report is the same from run to run.
func Blank(text string) string { return anyMask.ReplaceAllString(text, Redacted) }

// rewrite copies parsed documents with each string passed through change.
func rewrite(docs []any, change func(string) string) []any {
	return manifest.MapScalars(docs, func(scalar any) any {
		if s, ok := scalar.(string); ok {
			return change(s)
		}
		return scalar
	}).([]any)
}

// rounds makes one guess at a value cost some tens of milliseconds. Snapshots depend on it.
const rounds = 100_000

// Fingerprints masks for files that are kept: a value gets the same mask in every process. The zero
// value is ready, and safe for concurrent use.
type Fingerprints struct {
	// Key, which the files do not hold, makes it impossible to test a guess rather than only slow.
	Key   string
	known sync.Map // [2]string{place, value} → func() []byte
}

func (f *Fingerprints) sum(place, value string) []byte {
	once, _ := f.known.LoadOrStore([2]string{place, value}, sync.OnceValue(func() []byte {
		salt := fmt.Appendf(nil, "kustcheck snapshot %q %q", f.Key, place)
		sum, _ := pbkdf2.Key(sha256.New, value, salt, rounds, sha256.Size) // the lengths are valid
		return sum
	}))
	return once.(func() []byte)()
}

// Mask gives lasting masks to the values in objects of kind Secret, and to the copies of certain
// values. It also replaces the hash in a generated Secret's name, which would let a guess be tested
// quickly, with one of the same form. Users' snapshots hold what it returns, so that must not change.
func (f *Fingerprints) Mask(known *Known, docs []any) []any {
	fingerprint := func(salt string, value any) string {
		return fmt.Sprintf("(masked %x)", f.sum(salt, manifest.Inline(value))[:8])
	}
	masked := known.masked(docs, masker{mask: fingerprint, saltedOnly: true})
	var hashes []string
	for _, doc := range docs {
		id := manifest.Identify(doc)
		if stem, hash := manifest.SplitHash(id.Name); id.Kind == "Secret" && hash != "" {
			standIn := slices.Clone(f.sum(stem, hash)[:len(hash)])
			for i, b := range standIn {
				standIn[i] = manifest.HashAlphabet[int(b)%len(manifest.HashAlphabet)]
			}
			hashes = append(hashes, id.Name, stem+"-"+string(standIn))
		}
	}
	return rewrite(masked, strings.NewReplacer(hashes...).Replace)
}
