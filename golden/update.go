package golden

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/runner"
)

// Changes lists, by case ID, what Update did.
type Changes struct {
	Written, Removed []string
	// Reset are edited cases whose goldens lost the records of engines that did not run.
	Reset []string
}

// Update records results in dir and removes the goldens named in orphans. Other engines' records
// stay, unless the case was edited since. A skipped case records nothing. Every file is staged
// before any is replaced. A record of schema 1 stays for as long as it holds; see Renew.
func Update(ctx context.Context, dir string, corpus []*cases.Case, results []runner.Result, orphans []string) (Changes, error) {
	return update(ctx, dir, corpus, orphans, func(s Store) Store { return s.With(corpus, results) })
}

// Renew is Update, but also replaces the records of schema 1 with whole ones.
func Renew(ctx context.Context, dir string, corpus []*cases.Case, results []runner.Result, orphans []string) (Changes, error) {
	return update(ctx, dir, corpus, orphans, func(s Store) Store { return s.Renewed(corpus, results) })
}

func update(ctx context.Context, dir string, corpus []*cases.Case, orphans []string, record func(Store) Store) (Changes, error) {
	unlock, err := lock(ctx, dir)
	if err != nil {
		return Changes{}, err
	}
	defer unlock()
	store, err := Load(dir) // again, under the lock: another run may have recorded other engines
	if err != nil {
		return Changes{}, err
	}
	after := record(store)
	var changes Changes
	files := map[string][]byte{}
	for _, c := range corpus {
		old, updated := store[c.ID], after[c.ID]
		if updated.Digest == old.Digest && maps.Equal(updated.Records, old.Records) {
			continue
		}
		if files[fileOf(dir, c.ID)], err = updated.format(); err != nil {
			return Changes{}, fmt.Errorf("%s: %w", c.ID, err)
		}
		changes.Written = append(changes.Written, c.ID)
		if updated.lacksEngineOf(old) {
			changes.Reset = append(changes.Reset, c.ID)
		}
	}
	if err := atomicfile.WriteAll(files); err != nil {
		return Changes{}, err
	}
	for _, id := range orphans {
		if err := os.Remove(fileOf(dir, id)); err != nil && !os.IsNotExist(err) {
			return changes, text.FileError(fileOf(dir, id), err)
		}
		changes.Removed = append(changes.Removed, id)
	}
	return changes, nil
}

// lacksEngineOf reports whether old has a record for some engine that g does not.
func (g Golden) lacksEngineOf(old Golden) bool {
	for engine := range old.Records {
		if _, kept := g.Records[engine]; !kept {
			return true
		}
	}
	return false
}

// With returns a store that holds results as if they had been recorded, on top of s.
func (s Store) With(corpus []*cases.Case, results []runner.Result) Store {
	return s.with(corpus, results, false)
}

// Renewed is to With as Renew is to Update.
func (s Store) Renewed(corpus []*cases.Case, results []runner.Result) Store {
	return s.with(corpus, results, true)
}

func (s Store) with(corpus []*cases.Case, results []runner.Result, renew bool) Store {
	byCase := map[string][]runner.Result{}
	for _, result := range results {
		if result.Verdict != runner.Skipped {
			byCase[result.Case] = append(byCase[result.Case], result)
		}
	}
	updated := Store{}
	maps.Copy(updated, s)
	for _, c := range corpus {
		if len(byCase[c.ID]) > 0 {
			updated[c.ID] = s[c.ID].with(c, byCase[c.ID], renew)
		}
	}
	return updated
}

// with returns the golden of c after results.
func (g Golden) with(c *cases.Case, results []runner.Result, renew bool) Golden {
	updated := Golden{Digest: c.Digest(), Records: map[string]Record{}}
	if g.Digest == updated.Digest {
		maps.Copy(updated.Records, g.Records)
	}
	for _, result := range results {
		old, recorded := updated.Records[result.Engine]
		actual := recordOf(c, result, old)
		effect := differ(c, old, actual, nil).effect
		// A record that still holds stays, so that neither another machine's update nor a new kustcheck makes a diff.
		holds := effect == "" || effect == Bytes && old.partial() || explainsDeath(result.Engine, old, actual)
		if !recorded || !holds || renew && old.partial() {
			updated.Records[result.Engine] = actual
		}
	}
	return updated
}

func fileOf(dir, id string) string { return filepath.Join(dir, filepath.FromSlash(id)+Extension) }

// lock keeps its file out of dir, which is under version control.
func lock(ctx context.Context, dir string) (unlock func(), err error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256([]byte(abs))
	l := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("kustcheck-%d-%x.lock", os.Getuid(), sum[:8])))
	_, err = l.TryLockContext(ctx, 50*time.Millisecond)
	return func() { _ = l.Unlock() }, err
}
