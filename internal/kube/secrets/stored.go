package secrets

import (
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// A stored snapshot and today's rendering may know different values. Each side's masks then show where
// the other side has a value in the clear.

// Recall adds to known the values that have left their Secret and still have a copy. changes lead from a
// stored snapshot, which has the copy's fingerprint, to the masked rendering. It reports whether there was one.
func (f *Fingerprints) Recall(known *Known, changes []manifest.Change) (recalled bool) {
	for _, p := range counterparts(changes) {
		_, isString := p.to.(string)
		for _, g := range guesses(manifest.Text(p.from), manifest.Text(p.to)) {
			var value any = g.text
			if !isString {
				value = p.to
			}
			if f.fingerprint(copySalt, value) == g.mask {
				known.addAt(p.key, g.text)
				recalled = true
			}
		}
	}
	return recalled
}

// Suspect adds to k whatever a stored snapshot has in the clear where the rendering has a mask: it may
// be the copy of a value that has changed since. changes are as for Recall.
func (k *Known) Suspect(changes []manifest.Change) {
	for _, p := range counterparts(changes) {
		stored, masked := manifest.Text(p.from), manifest.Text(p.to)
		found := guesses(masked, stored)
		for _, g := range found {
			if g.close {
				k.addAt(p.key, g.text)
			}
		}
		gainsMask := len(anyMask.FindAllString(masked, -1)) > len(anyMask.FindAllString(stored, -1))
		if gainsMask && (len(found) == 0 || !found[0].close) {
			for _, text := range anyMask.Split(stored, -1) {
				k.addAt(p.key, text)
			}
		}
	}
}

// addAt adds a value that counts under a key however short it is.
func (k *Known) addAt(key, value string) {
	k.add(value, sure)
	if len(value) < shortestCopy && len(k.targets[key]) == 0 {
		k.targets[key] = []string{""}
	}
}

// counterpart is a scalar or a key, and the one that took its place.
type counterpart struct {
	key      string
	from, to any
}

// counterparts pairs what was removed from a list or a mapping with what was added to it.
func counterparts(changes []manifest.Change) (pairs []counterpart) {
	// rivals bounds the removals that one addition is tried against, since each try may cost a fingerprint.
	const rivals = 8
	type parent struct {
		resource manifest.ID
		path     string
	}
	parentOf := func(c manifest.Change) parent {
		return parent{resource: c.Resource, path: c.Path[:len(c.Path)-1].String()}
	}
	removed := map[parent][]manifest.Change{}
	for _, c := range changes {
		if c.Kind == manifest.Removed && len(c.Path) > 0 {
			removed[parentOf(c)] = append(removed[parentOf(c)], c)
		}
	}
	for _, c := range changes {
		key := ""
		for _, step := range c.Path {
			if !step.InList {
				key = step.Key
			}
		}
		switch {
		case c.Kind == manifest.Changed:
			pairs = append(pairs, counterpart{key: key, from: c.From, to: c.To})
		case c.Kind == manifest.Added && len(c.Path) > 0:
			others := removed[parentOf(c)]
			if len(others) > rivals {
				removed[parentOf(c)] = others[1:]
			}
			for _, old := range others[:min(len(others), rivals)] {
				from, to := old.Path[len(old.Path)-1], c.Path[len(c.Path)-1]
				pairs = append(pairs, counterpart{key: key, from: old.From, to: c.To},
					counterpart{from: from.Key, to: to.Key}, counterpart{key: to.Key, from: from.Value, to: to.Value})
			}
		}
	}
	return pairs
}

// guess is a text that a mask may stand for. It is close if much of what surrounds both is the same.
type guess struct {
	mask, text string
	close      bool
}

// guesses finds in plain what stands where masked has a mask.
func guesses(masked, plain string) (found []guess) {
	// Each guess may cost a fingerprint.
	const context, tries = 12, 4
	const edge = "\x00"
	masked, plain = edge+masked+edge, edge+plain+edge
	masks, around := anyMask.FindAllString(masked, -1), anyMask.Split(masked, -1)
	for i, mask := range masks {
		if strings.Contains(plain, mask) {
			continue
		}
		for _, width := range []int{context, 1} {
			before, after := around[i][max(len(around[i])-width, 0):], around[i+1][:min(len(around[i+1]), width)]
			rest := plain
			for range tries {
				_, rest, _ = strings.Cut(rest, before)
				if text, _, ends := strings.Cut(rest, after); ends && text != "" && !anyMask.MatchString(text) {
					found = append(found, guess{mask: mask, text: text, close: width == context})
				}
			}
		}
	}
	return found
}
