package behavior

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

var (
	// quotedConfig and outerLayers are what kustomize puts before a cause.
	quotedConfig = regexp.MustCompile("(?s)^.*with config: `.*\n`: ")
	outerLayers  = regexp.MustCompile(`(?s)^.*(recursed (accumulation of|merging from) path '[^']*'|couldn't make target for path '[^']*'|accumulating (resources|components) from '[^']*'): `)
	// failedAsDirectory follows the cause when a file that did not load is tried as a directory.
	failedAsDirectory = regexp.MustCompile(`(?s)': (must build at directory|got file '|evalsymlink failure).*`)
	incidental        = regexp.MustCompile(`<root>[^\s'":]*|"(\\.|[^"\\]){60,}"|\bline \d+|map\[string\]interface \{\}\{.*\}|\bmap\[[^\]]*:.*\]`)
	particulars       = regexp.MustCompile(`"(\\.|[^"\\])*"|\B'[^']*'|` + "`[^`]*`" + `|\[.*\]|\{.*\}|[^\s:]*[/\d=_$~][^\s:]*|[^\s:]+\.[^\s:]+`)
	gaps              = regexp.MustCompile(`…([ ,;:]*…)+`)
)

// Cause is the line of an error that says what went wrong, without the layers that led there, the
// paths, the line numbers and long quotations.
func Cause(message string) string {
	cause := failedAsDirectory.ReplaceAllString(message, "")
	cause = outerLayers.ReplaceAllString(quotedConfig.ReplaceAllString(cause, ""), "")
	cause, rest, _ := strings.Cut(strings.TrimSpace(cause), "\n")
	if next, _, _ := strings.Cut(rest, "\n"); strings.HasSuffix(cause, "errors:") {
		cause += "…" + strings.TrimSpace(next)
	}
	return cmp.Or(text.Head(incidental.ReplaceAllString(cause, "…"), 400), message)
}

// componentLayer is how kustomize passes on the error of a Component: quoted.
const componentLayer = `accumulateDirectory: "`

var unquote = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\t`, "\t").Replace

// unwrapped undoes that quoting, so that an error reads the same however it was reached.
func unwrapped(message string) string {
	for {
		before, quoted, found := strings.Cut(message, componentLayer)
		if !found {
			return message
		}
		message = before + unquote(strings.TrimSuffix(quoted, `"`))
	}
}

var (
	// wrongKind is a common error that v5 reworded beyond recognition.
	wrongKind = regexp.MustCompile(`(?is)wrong node kind.*?expected:? (\w+) (?:was|but got) (\w*).*`)
	// quotation is the first line of some input that an error quotes.
	quotation = regexp.MustCompile(` ?(\[[^\]]*|\{[^}]*)$`)
)

// Gist is Cause as a person would quote it, which unlike Cause need not be a part of the message.
func Gist(message string) string {
	cause := Cause(wrongKind.ReplaceAllString(unwrapped(message), "wrong node kind: expected $1 but got $2"))
	return cmp.Or(quotation.ReplaceAllString(cause, ""), cause)
}

// Shape is Gist without the names and values of one input, so that it is equal for all inputs that
// fail in one way.
func Shape(message string) string {
	return gaps.ReplaceAllString(particulars.ReplaceAllString(Gist(message), "…"), "…")
}
