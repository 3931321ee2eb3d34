package ignore

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

func compilePointer(pointer string) (remover, error) {
	if !strings.HasPrefix(pointer, "/") {
		return nil, fmt.Errorf("invalid JSON Pointer %q: it must start with /", pointer)
	}
	tokens := strings.Split(pointer, "/")[1:]
	for i, token := range tokens {
		tokens[i] = unescapePointer.Replace(token)
	}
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
		switch present := err == nil && i >= 0 && i < len(v); {
		case present && last:
			return slices.Delete(v, i, i+1), 1
		case present:
			v[i], removed = removeAt(v[i], tokens[1:])
		}
	}
	return v, removed
}
