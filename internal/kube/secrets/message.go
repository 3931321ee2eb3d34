package secrets

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
)

// Redacted stands for a value in text.
const Redacted = "(masked)"

const (
	// window is how many letters and digits in a row mark text as part of a longer value.
	window = 12
	// shortest is the fewest that can be told from chance, and then only as a word of their own.
	shortest = 3
)

var (
	escape = regexp.MustCompile(`\\+(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt])`)
	// assigned finds the value in a line of a configuration file.
	assigned      = regexp.MustCompile(`^[\s"'{-]*[\w.-]+["']?\s*[:=]\s*(.+)`)
	namedPassword = regexp.MustCompile(`(?i)(?:password|passwd|token|(?:secret|api|access)_?key)\\*["']?(?:: *|=)\\*["']?([^\s"',\\\]}]+)`)
	passwordInURL = regexp.MustCompile(`://[^\s/:@]+:([^\s/@]+)@`)
	// giveaways find a value by the text around it. Each pattern's first group is the value.
	giveaways = []*regexp.Regexp{
		namedPassword,
		passwordInURL,
		regexp.MustCompile(`\[(\d+(?: \d+){3,})\]`),  // a line of an env file, as bytes
		regexp.MustCompile("`([^`]{1,7})\\.\\.\\.`"), // the start of a value that the YAML library refused
		regexp.MustCompile(`(\w+…\w*|…\w+)`),         // where a long message was cut
	}
)

// skeleton is the ASCII letters and digits of a text, with the place of each. It stays the same
// however often an error quotes, escapes, folds or indents the text.
func skeleton(s string) (letters string, places []int) {
	s = escape.ReplaceAllStringFunc(s, func(e string) string { return strings.Repeat(" ", len(e)) })
	var kept []byte
	for i := range len(s) {
		if c := s[i]; '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' {
			kept = append(kept, c)
			places = append(places, i)
		}
	}
	return string(kept), places
}

// forms lists what of a value may be quoted by itself.
func forms(value string) []string {
	list := []string{value}
	for line := range strings.Lines(value) {
		list = append(list, strings.TrimSpace(line))
		for m := assigned.FindStringSubmatch(line); m != nil; m = assigned.FindStringSubmatch(m[1]) {
			list = append(list, strings.TrimSpace(m[1]))
		}
	}
	for _, form := range slices.Compact(slices.Clone(list)) {
		list = append(list, base64.StdEncoding.EncodeToString([]byte(form)))
	}
	return slices.Compact(list)
}

// redaction is a text and which of its bytes to hide.
type redaction struct {
	text    string
	hidden  []bool
	letters string
	places  []int
	windows map[string][]int
}

// Redact returns text, such as an error, without the known values or any piece of them, and without
// whatever else looks like a password. It errs on the side of hiding too much.
func (k *Known) Redact(text string) string { return k.redact(text, nil) }

func (k *Known) redact(text string, fileNames []string) string {
	r := redaction{text: text, hidden: make([]bool, len(text)), windows: map[string][]int{}}
	r.letters, r.places = skeleton(text)
	for i := 0; i+window <= len(r.letters); i++ {
		r.windows[r.letters[i:i+window]] = append(r.windows[r.letters[i:i+window]], i)
	}
	for value := range k.values {
		for _, form := range forms(value) {
			r.hideAll(form)
		}
	}
	for _, pattern := range giveaways {
		for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
			if text[at[2]:at[3]] != "0x…" { // an address, as errors are normalised
				r.hide(at[2], at[3])
			}
		}
	}
	for _, name := range fileNames {
		for _, i := range occurrences(text, name) {
			clear(r.hidden[i : i+len(name)])
		}
	}
	for _, at := range k.index().find(text, exceptWords) {
		r.hide(at.from, at.to)
	}
	var out strings.Builder
	for i, hidden := range r.hidden {
		if !hidden {
			out.WriteByte(text[i])
		} else if i == 0 || !r.hidden[i-1] {
			out.WriteString(Redacted)
		}
	}
	return out.String()
}

func (r *redaction) hide(from, to int) {
	for i := from; i < to; i++ {
		r.hidden[i] = true
	}
}

func occurrences(text, part string) []int {
	var starts []int
	for from := 0; ; from++ {
		i := strings.Index(text[from:], part)
		if i < 0 {
			return starts
		}
		from += i
		starts = append(starts, from)
	}
}

func (r *redaction) hideAll(form string) {
	letters, _ := skeleton(form)
	if len(form) > shortest && len(letters) < len(form) || len(form) > 2*shortest {
		for _, i := range occurrences(r.text, form) {
			r.hide(i, i+len(form))
		}
	}
	for i := 0; i+window <= len(letters); i++ {
		for _, at := range r.windows[letters[i:i+window]] {
			r.hide(r.places[at], r.places[at+window-1]+1)
		}
	}
	if len(letters) < shortest || len(letters) >= window {
		return
	}
	startsWord := func(i int) bool { return i == 0 || i == len(r.places) || r.places[i] > r.places[i-1]+1 }
	for _, i := range occurrences(r.letters, letters) {
		if end := i + len(letters); startsWord(i) && startsWord(end) {
			r.hide(r.places[i], r.places[end-1]+1)
		}
	}
}
