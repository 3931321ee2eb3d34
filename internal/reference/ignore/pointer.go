package ignore

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-openapi/jsonpointer"
)

func compilePointer(pointer string) (remover, error) {
	parsed, err := jsonpointer.New(pointer)
	if err != nil || parsed.IsEmpty() {
		return nil, fmt.Errorf("invalid JSON Pointer %q: it must start with /", pointer)
	}
	tokens := parsed.DecodedTokens()
	return func(doc any) (any, int, error) {
		rest, removed := removeAt(doc, tokens)
		return rest, removed, nil
	}, nil
}

// removeAt deletes the value at a path of one or more tokens, and returns 1 if it was there. As in
// Argo CD's JSON Patch library, a negative index counts from the end.
func removeAt(v any, tokens []string) (rest any, removed int) {
	token, last := tokens[0], len(tokens) == 1
	switch v := v.(type) {
	case map[string]any:
		child, present := v[token]
		switch {
		case present && last:
			delete(v, token)
			return v, 1
		case present:
			v[token], removed = removeAt(child, tokens[1:])
		}
	case []any:
		i, err := strconv.Atoi(token)
		if i < 0 {
			i += len(v)
		}
		present := err == nil && i >= 0 && i < len(v)
		switch {
		case present && last:
			return slices.Delete(v, i, i+1), 1
		case present:
			v[i], removed = removeAt(v[i], tokens[1:])
		}
	}
	return v, removed
}
