package explain

import (
	"regexp"
	"strings"
	"unicode"
)

// terms are a message's words and pairs of adjacent words. The value says whether the term belongs
// to the tool's own wording, as opposed to a name, path or value taken from the input.
type terms map[string]bool

var (
	// unescape undoes what JSON logs and nested %q do to a message.
	unescape = strings.NewReplacer(`\n`, " ", `\t`, " ", `\"`, `"`, `\\`, "")
	// quoted is a value or a dump. Single quotes are left alone: kustomize nests whole errors in them.
	quoted = regexp.MustCompile(`"[^"]*"|\{[^{}]*\}|\[[^\[\]]*\]|` + "`[^`]*`")
	// token also takes "/-", which tells an append from other JSON pointers, and a wildcard.
	token = regexp.MustCompile(`[A-Za-z]+|/-|\*`)
)

// termsOf splits a message. isName says which bare words the input itself supplied.
func termsOf(message string, isName func(word string) bool) terms {
	message = unescape.Replace(message)
	inQuotes := make([]bool, len(message))
	for _, at := range quoted.FindAllStringIndex(message, -1) {
		for i := at[0]; i < at[1]; i++ {
			inQuotes[i] = true
		}
	}
	found := terms{}
	previous, previousIsWording := "", false
	for _, at := range token.FindAllStringIndex(message, -1) {
		word := strings.ToLower(message[at[0]:at[1]])
		isWording := !inQuotes[at[0]] && standsAlone(message, at[0], at[1]) && !isName(word)
		found[word] = found[word] || isWording
		if previous != "" {
			pair := previous + " " + word
			found[pair] = found[pair] || isWording && previousIsWording
		}
		previous, previousIsWording = word, isWording
	}
	return found
}

// standsAlone reports whether message[start:end] is a word of prose, not part of a path or an ID.
func standsAlone(message string, start, end int) bool {
	start = strings.LastIndexFunc(message[:start], unicode.IsSpace) + 1
	if length := strings.IndexFunc(message[end:], unicode.IsSpace); length >= 0 {
		end += length
	} else {
		end = len(message)
	}
	chunk := strings.TrimRight(strings.TrimLeft(message[start:end], "("), ":;,.)")
	return !strings.HasPrefix(chunk, "'") && !strings.ContainsAny(chunk, "/.=_|~$<>*0123456789")
}
