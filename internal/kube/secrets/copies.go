package secrets

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/armon/go-radix"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// shortestCopy is the length from which a value outside a Secret is taken for a copy, not for chance.
const shortestCopy = 6

// index finds copies in one pass over a text, however many values there are. It is a radix tree, which
// shares the values' memory: an automaton would take a kilobyte for each byte of a certificate.
type index struct {
	spellings *radix.Tree
	// starts holds the first two bytes of each spelling, which spares most of a text the tree.
	starts [256][256]bool
	// short are the values that only count in a field that a replacement copies them to.
	short map[string]bool
}

func newIndex() *index { return &index{spellings: radix.New(), short: map[string]bool{}} }

func (x *index) insert(spelling string) {
	x.spellings.Insert(spelling, nil)
	x.starts[spelling[0]][spelling[1]] = true
}

func (k *Known) index() *index {
	if k.built != nil {
		return k.built
	}
	k.built = newIndex()
	long := radix.New()
	for value, g := range k.values {
		if g == guessed || isStandIn(value) {
			continue
		}
		copied := []string{value}
		for c := range k.cuts {
			copied = append(copied, c.of(value)...)
		}
		for _, s := range copied {
			for _, s := range []string{strings.TrimSpace(s), asScalar(s)} {
				if len(s) >= shortestCopy {
					long.Insert(s, nil)
				} else if s != "" {
					k.built.short[s] = true
				}
			}
		}
		for _, part := range parts(value) {
			if len(part) >= shortestCopy {
				long.Insert(part, nil)
			}
		}
	}
	public := k.named(long)
	long.Walk(func(s string, _ any) bool {
		if !public[s] && !isStandIn(s) {
			for _, spelling := range spellings(s) {
				k.built.insert(spelling)
			}
		}
		return false
	})
	return k.built
}

// named returns those of some values that a resource or a file is named after.
func (k *Known) named(values *radix.Tree) map[string]bool {
	found := map[string]bool{}
	for name := range k.names {
		for i := range len(name) {
			values.WalkPath(name[i:], func(s string, _ any) bool {
				found[s] = k.values[s] == guessed || !looksRandom(s, unmistakable) // a part has no grade
				return false
			})
		}
	}
	return found
}

var (
	anyMask     = regexp.MustCompile(`\(masked [0-9a-f]{16}\)`)
	leadingMask = regexp.MustCompile(`^\(masked( [0-9a-f]{16})?\)`)
)

// isStandIn reports whether a value is one that this package put in the place of another.
func isStandIn(value string) bool {
	decoded, _ := base64.StdEncoding.DecodeString(value)
	return leadingMask.FindString(value) == value || value == placeholder || strings.TrimSpace(string(decoded)) == placeholder ||
		base64.StdEncoding.EncodeToString([]byte(value)) == placeholder
}

// span is the bytes of a text from one offset up to another.
type span struct{ from, to int }

// filter says whether a match counts as a copy.
type filter func(text string, at span) bool

func anywhere(string, span) bool { return true }

// exceptWords is for keys and for prose, where a value such as "password" turns up by chance.
func exceptWords(text string, at span) bool { return !isWord(text[at.from:at.to]) }

// find returns the copies in a text, outside its masks. Those that overlap or follow each other line
// by line are one.
func (x *index) find(text string, counts filter) (found []span) {
	// overlap is how far back into a copy another may start. Without a bound, a repetitive value costs its length squared.
	const overlap = 64
	for i := 0; i+shortestCopy <= len(text); i++ {
		if text[i] == '(' && strings.HasPrefix(text[i:], "(masked") {
			i += max(len(leadingMask.FindString(text[i:]))-1, 0)
		}
		if i+1 == len(text) || !x.starts[text[i]][text[i+1]] {
			continue
		}
		match, _, matched := x.spellings.LongestPrefix(text[i:])
		at := span{from: i, to: i + len(match)}
		if !matched || !counts(text, at) {
			continue
		}
		if last := len(found) - 1; last >= 0 && (i <= found[last].to || isLineBreak(text[found[last].to:i])) {
			found[last].to = max(found[last].to, at.to)
		} else {
			found = append(found, at)
		}
		i = max(i, at.to-overlap)
	}
	return found
}

func isLineBreak(gap string) bool { return strings.TrimSpace(gap) == "" && strings.Contains(gap, "\n") }

func (x *index) replace(text string, counts filter, mask func(copied string) string) string {
	found := x.find(text, counts)
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, at := range found {
		out.WriteString(text[done:at.from] + mask(text[at.from:at.to]))
		done = at.to
	}
	return out.String() + text[done:]
}

// IsIn reports whether a value has a copy of a known one in it.
func (k *Known) IsIn(value string) bool { return len(k.index().find(value, anywhere)) > 0 }

// Hide returns any text without the copies of known values. Unlike Redact it leaves alone whatever may be chance.
func (k *Known) Hide(text string) string {
	return k.index().replace(text, exceptWords, func(string) string { return Redacted })
}

// Mask is the package's Mask, and also masks the copies of known values that replacements, vars or
// a chart have made.
func (k *Known) Mask(docs []any) []any {
	k.addNamesOf(docs)
	return k.maskCopies(Mask(docs), randomMask)
}

// copySalt is the same for every copy, since a copy may move.
const copySalt = "copy"

// maskCopies returns documents with a mask for each copy in a key or a scalar of any type. Documents that
// differ still do, and a second call changes nothing.
func (k *Known) maskCopies(docs []any, mask func(salt string, value any) string) []any {
	x := k.index()
	if x.spellings.Len()+len(x.short) == 0 {
		return docs
	}
	maskText := func(copied string) string { return mask(copySalt, copied) }
	var walk func(key string, v any) any
	walk = func(key string, v any) any {
		switch v := v.(type) {
		case map[string]any:
			fields := make(map[string]any, len(v))
			for _, key := range slices.Sorted(maps.Keys(v)) {
				masked := x.replace(key, exceptWords, maskText)
				if _, taken := v[masked]; taken && masked != key { // only by a mask that was pasted in
					masked += "'"
				}
				fields[masked] = walk(key, v[key])
			}
			return fields
		case []any:
			list := make([]any, len(v))
			for i, item := range v {
				list[i] = walk(key, item)
			}
			return list
		}
		text := manifest.Text(v)
		_, isString := v.(string)
		switch {
		case k.holdsShort(key, text), !isString && len(x.find(text, anywhere)) > 0:
			return mask(copySalt, v)
		case isString:
			return x.replace(text, anywhere, maskText)
		}
		return v
	}
	return walk("", docs).([]any)
}

// holdsShort reports whether a replacement may have put a short value in a scalar under a key.
func (k *Known) holdsShort(key, scalar string) bool {
	short := func(s string) bool { return k.index().short[s] }
	return slices.ContainsFunc(k.targets[key], func(delimiter string) bool {
		return short(scalar) || delimiter != "" && slices.ContainsFunc(strings.Split(scalar, delimiter), short)
	})
}

// Blank makes the masks in a text all alike, so that a report is the same from run to run.
func Blank(text string) string { return anyMask.ReplaceAllString(text, Redacted) }
