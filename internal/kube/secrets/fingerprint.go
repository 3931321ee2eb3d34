package secrets

import (
	"cmp"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// maskCertain replaces the plain copies of certain values. Stored snapshots hold its results.
func (f *Fingerprints) maskCertain(known *Known, docs, masked []any) []any {
	var names strings.Builder
	for _, doc := range docs {
		id := manifest.Identify(doc)
		id.GenerateName = "" // it did not count in the first release
		names.WriteString(id.String() + " " + manifest.Text(doc, "apiVersion") + "\n")
	}
	var copies []string
	x := newIndex()
	for _, value := range slices.Sorted(maps.Keys(known.values)) {
		if known.values[value] == certain && len(value) >= shortestCopy && !strings.Contains(names.String(), value) {
			encoded := base64.StdEncoding.EncodeToString([]byte(value))
			copies = append(copies, value, encoded)
			x.insert(value)
			x.insert(encoded)
		}
	}
	slices.SortStableFunc(copies, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return rewrite(masked, func(s string) string {
		if anyMask.FindString(s) == s || !strings.Contains(s, "(masked") && len(x.find(s, anywhere)) == 0 {
			return s
		}
		for _, value := range copies {
			if strings.Contains(s, value) && anyMask.FindString(s) != s {
				s = strings.ReplaceAll(s, value, f.fingerprint(copySalt, value))
			}
		}
		return s
	})
}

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

func (f *Fingerprints) fingerprint(salt string, value any) string {
	return fmt.Sprintf("(masked %x)", f.sum(salt, manifest.Inline(value))[:8])
}

// MaskOf is the lasting mask of a value's copies.
func (f *Fingerprints) MaskOf(value string) string { return f.fingerprint(copySalt, value) }

// Seal returns the fingerprint of a whole text that holds a value.
func (f *Fingerprints) Seal(text string) string { return fmt.Sprintf("%x", f.sum("text", text)[:8]) }

// Mask gives lasting masks to the values in objects of kind Secret, and to the copies of known values.
func (f *Fingerprints) Mask(known *Known, docs []any) []any {
	known.addNamesOf(docs)
	return f.Renew(known, f.released(known, docs))
}

// Renew masks the copies that a snapshot of an earlier version has in the clear, so that it equals what
// Mask returns for the same rendering. A new rule for copies belongs behind it.
func (f *Fingerprints) Renew(known *Known, stored []any) []any {
	return known.maskCopies(stored, f.fingerprint)
}

// released masks as the first release did. Users' snapshots hold what it returns, so that must not change.
// It also replaces the hash in a generated Secret's name, which would let a guess be tested quickly, with
// one of the same form.
func (f *Fingerprints) released(known *Known, docs []any) []any {
	masked := f.maskCertain(known, docs, cover{mask: f.fingerprint, saltedOnly: true}.values(docs))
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
