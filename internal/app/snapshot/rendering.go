package snapshot

import (
	"crypto/sha256"
	"fmt"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/files/cache"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/secrets"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// format must change whenever the same output would be stored differently.
const format = 2

func (g *Gate) entry(work repo.Work, output string) cache.Entry {
	key := "shown"
	if g.Fingerprints != nil {
		key = "masked " + g.Fingerprints.Key
	}
	return cache.At(g.Runner.CacheDir, fmt.Sprintf("snapshot %d %q %s %x", format, key, work.Digest(), digest([]byte(output))))
}

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}

const header = "# Written by `kustcheck snapshot --update`. Do not edit or apply.\n"

// rendering is the output of a build, and the file that stores it.
type rendering struct {
	docs []any
	// known is nil if Secrets are shown.
	known *secrets.Known
	file  []byte
}

func (g *Gate) render(work repo.Work, output string) (*rendering, error) {
	docs, err := manifest.Parse("output", []byte(output))
	if err != nil {
		return nil, err
	}
	r := &rendering{docs: docs}
	if g.Fingerprints != nil {
		r.known = secrets.Find(work.Files(), output)
	}
	return r, g.encode(r)
}

func (g *Gate) encode(r *rendering) error {
	docs := r.docs
	if g.Fingerprints != nil {
		docs = g.Fingerprints.Mask(r.known, docs)
	}
	data, err := manifest.Encode(docs)
	r.file = append([]byte(header), data...)
	return err
}

// between returns the changes from a stored snapshot to a rendering. Each side may have a Secret's value
// in the clear where the other has a mask, so both are masked alike first, and r may change. leaks says
// that the stored one has such a value.
func (g *Gate) between(stored string, r *rendering, own *ignore.Set) (changes change.Set, leaks bool, err error) {
	diff := func(edits ...change.Edit) (change.Set, error) {
		renderings, err := change.Read(stored, string(r.file))
		if err != nil {
			return change.Set{}, corrupt{err}
		}
		return renderings.Between(edits...)
	}
	rules := []change.Edit{g.Rules.Apply}
	if own != nil {
		rules = append(rules, own.Apply)
	}
	if g.Fingerprints == nil {
		changes, err = diff(rules...)
		return changes, false, err
	}
	docs, err := manifest.Parse("the snapshot", []byte(stored))
	if err != nil {
		return changes, false, corrupt{err}
	}
	if changes, err = diff(); err != nil {
		return changes, false, err
	}
	if g.Fingerprints.Recall(r.known, changes.Fields()) {
		if err := g.encode(r); err != nil {
			return changes, false, err
		}
	}
	earlier := secrets.FindIn(docs) // it may have been stored with the Secrets shown
	if renewed := g.Fingerprints.Renew(r.known, docs); !manifest.Equal(docs, renewed) {
		data, err := manifest.Encode(renewed)
		if err != nil {
			return changes, false, err
		}
		stored, leaks = header+string(data), true
	}
	if changes, err = diff(); err != nil {
		return changes, false, err
	}
	earlier.Suspect(changes.Fields())
	changes, err = diff(append(rules, change.Masking(earlier.Mask))...)
	return changes, leaks, err
}

// corrupt is the error of a stored snapshot that does not parse.
type corrupt struct{ error }

func (g *Gate) redact(files cases.Tree, message string) string {
	if g.Fingerprints == nil {
		return message
	}
	return secrets.Find(files).Redact(message)
}
