package runner

import (
	"regexp"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// noise is what differs between two runs of the same build.
var noise = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{pattern: failure.LogPrefix},
	{pattern: regexp.MustCompile(`\b0x[0-9a-f]{9,16}\b`), replacement: "0x…"},          // an address
	{pattern: regexp.MustCompile(`<tmp>/([A-Za-z-]+?)-?\d+`), replacement: "<tmp>/$1"}, // a temporary name
	{pattern: regexp.MustCompile(`(?m)[ \t\r]+$`)},
	// Two libraries vary their wording on purpose, so that nobody relies on it.
	{pattern: regexp.MustCompile(`json: unable to `), replacement: "json: cannot "},
	{pattern: regexp.MustCompile("proto:\u00a0"), replacement: "proto: "},
}

// maxMessage keeps an error that quotes a whole input to a size that a golden can hold.
const maxMessage = 4000

// Normalize takes out of a response what differs between two runs of one build. A Runner does so itself.
func Normalize(response engines.Response) engines.Response {
	response.Error, response.Warnings = withoutNoise(response.Error), withoutNoise(response.Warnings)
	if len(response.Error) > maxMessage {
		response.Error = text.Head(response.Error, maxMessage/4) + text.Tail(response.Error, maxMessage/2)
	}
	if response.Status != engines.OK {
		response.Output = ""
		if response.Error == "" {
			response.Error = "(no message)"
		}
	}
	return response
}

func withoutNoise(message string) string {
	if message == "" {
		return ""
	}
	for _, n := range noise {
		message = n.pattern.ReplaceAllString(message, n.replacement)
	}
	return strings.TrimSpace(strings.ToValidUTF8(message, "\uFFFD"))
}
