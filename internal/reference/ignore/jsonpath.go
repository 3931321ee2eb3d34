package ignore

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/theory/jsonpath"
)

func compileJSONPath(expression string) (*jsonpath.Path, error) {
	quoted, inserted := quoteBareWords(expression)
	path, err := jsonpath.Parse(quoted)
	if err != nil {
		return nil, fmt.Errorf("invalid JSONPath %s: %s%s", expression, positionAsWritten(err, inserted), jsonPathHint(expression))
	}
	return path, nil
}

// literalOrOperand finds string literals, to pass over them, and the word after a comparison. A
// word that ends in ( is a function.
var literalOrOperand = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:[=!]=|[<>]=?)\s*([\pL\pN_/][\pL\pN_./:@+-]*\(?)`)

// quoteBareWords turns `@.key == control-plane` into RFC 9535, and leaves valid RFC 9535 as it is.
// It also returns the offsets of the quotes that it added.
func quoteBareWords(expression string) (quoted string, inserted []int) {
	var b strings.Builder
	copied := 0
	for _, match := range literalOrOperand.FindAllStringSubmatchIndex(expression, -1) {
		start, end := match[2], match[3]
		if start < 0 || expression[end-1] == '(' || json.Valid([]byte(expression[start:end])) {
			continue
		}
		for _, part := range []string{expression[copied:start], expression[start:end]} {
			b.WriteString(part)
			inserted = append(inserted, b.Len())
			b.WriteByte('"')
		}
		copied = end
	}
	return b.String() + expression[copied:], inserted
}

var errorPosition = regexp.MustCompile(`at position (\d+)`)

// positionAsWritten words a parser's error with its position in the expression before quoting.
func positionAsWritten(err error, inserted []int) string {
	message := strings.TrimPrefix(err.Error(), "jsonpath: ")
	return errorPosition.ReplaceAllStringFunc(message, func(match string) string {
		position, _ := strconv.Atoi(errorPosition.FindStringSubmatch(match)[1])
		before, _ := slices.BinarySearch(inserted, position-1)
		return fmt.Sprintf("at position %d", position-before)
	})
}

var dottedKeyWithPunctuation = regexp.MustCompile(`^[^?'"]*\.\w+[-/]`)

func jsonPathHint(expression string) string {
	switch {
	case strings.HasPrefix(expression, "/"):
		return "; a JSON Pointer belongs under jsonPointers in an ignore file"
	case !strings.HasPrefix(expression, "$"):
		return "; a JSONPath starts with $, as in $.spec.replicas"
	case dottedKeyWithPunctuation.MatchString(expression):
		return "; put a key with punctuation in brackets, as in $.metadata.labels['app.kubernetes.io/name']"
	}
	return ""
}
