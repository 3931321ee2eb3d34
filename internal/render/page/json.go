package page

import (
	"fmt"
	"regexp"
	"unicode/utf8"
)

// liveInJSON is what encoding/json leaves as it is although a terminal or a CI log acts on it.
var liveInJSON = regexp.MustCompile(`[\x{7f}-\x{9f}\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]|##\[`)

// InertJSON respells the strings of a JSON document so that it is safe to print. Its value is the same.
func InertJSON(document []byte) []byte {
	return liveInJSON.ReplaceAllFunc(document, func(match []byte) []byte {
		r, size := utf8.DecodeRune(match)
		return fmt.Appendf(nil, `\u%04x%s`, r, match[size:])
	})
}
