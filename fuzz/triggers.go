package fuzz

import (
	"maps"
	"regexp"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
)

// trigger is a peculiarity of YAML that kustomize mishandles in code that has no condition to force, or in many places
// for one reason. Replacing its pattern in an input's files takes it out.
type trigger struct {
	name        string
	pattern     *regexp.Regexp
	replacement string
}

// otherType is a word that YAML does not read as a string unless it is quoted.
const otherType = `[-+.]?\d[\w.:+-]*|(?i:true|false|null|yes|no|on|off|y|n|[-+]?\.inf|\.nan)|~`

var triggers = []trigger{
	newTrigger("a value that reads as another type", `(["'])(`+otherType+`|)(\\?["'])`, "${1}x$2$3"),
	// This takes plain numbers out too, which more often keeps the input from building.
	newTrigger("a value that reads as another type", `(?m)(["'=]|: |- )(`+otherType+`)(\\?["',}\]]|$)`, "${1}x$2$3"),
	newTrigger("a final line break", `(?m)( [|>]\d?)\+?$`, "$1-"),
	newTrigger("an unusual character", `\\[NLPet0_]|\\x\w\w|\\u\w{4}|\\U\w{8}|[^\n\r -~]`, "x"),
}

func newTrigger(name, pattern, replacement string) trigger {
	return trigger{name: name, pattern: regexp.MustCompile(pattern), replacement: replacement}
}

// triggersOf names the triggers without which a candidate is cured.
func (j *job) triggersOf(c candidate) (names []string) {
	for _, t := range triggers {
		if !slices.Contains(names, t.name) && j.curedWithout(c, t.name) {
			names = append(names, t.name)
		}
	}
	return names
}

// curedWithout reports whether a candidate's input still builds without a trigger, and then satisfies the oracle.
func (j *job) curedWithout(c candidate, name string) bool {
	return slices.ContainsFunc(triggers, func(t trigger) bool {
		if t.name != name {
			return false
		}
		plain := t.remove(c.input)
		if plain.Digest() == c.input.Digest() || !isSafe(plain) {
			return false
		}
		subject := j.env(c.target, fastest, 1).Examine(plain)
		return subject.Response.Status == engines.OK && subject.WellFormed() && len(c.check(subject)) == 0
	})
}

func (t trigger) remove(in cases.Input) cases.Input {
	in.Files = maps.Clone(in.Files)
	for name, f := range in.Files {
		f.Data = t.pattern.ReplaceAll(f.Data, []byte(t.replacement))
		in.Files[name] = f
	}
	return in
}
