package manifest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Encode writes parsed values as a YAML stream with sorted keys. Parse gives the same values back.
func Encode(docs []any) ([]byte, error) {
	var stream []byte
	for i, doc := range docs {
		data, err := yamlnode.Encode(encodable(doc))
		if err != nil {
			return nil, err
		}
		if i > 0 {
			stream = append(stream, "---\n"...)
		}
		stream = append(stream, data...)
	}
	return stream, nil
}

// encodable wraps the scalars that the YAML library would not write faithfully.
func encodable(v any) any {
	switch v := v.(type) {
	case map[string]any:
		fields := make(map[mappingKey]any, len(v))
		for key, field := range v {
			fields[mappingKey(key)] = encodable(field)
		}
		return fields
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = encodable(item)
		}
		return list
	case json.Number:
		return yamlnode.Plain(string(v))
	case string:
		return yamlnode.Exact(v)
	}
	return v
}

type mappingKey string

// MarshalYAML quotes the key <<, which the YAML library would write as a merge key.
func (k mappingKey) MarshalYAML() (any, error) {
	if k == "<<" {
		return yamlnode.String(string(k)), nil
	}
	return yamlnode.Exact(k).MarshalYAML()
}

// Inline writes a value on one line, with strings quoted so that its type shows.
func Inline(v any) string {
	var b strings.Builder
	writeInline(&b, v)
	return b.String()
}

func writeInline(b *strings.Builder, v any) {
	switch v := v.(type) {
	case nil:
		b.WriteString("null")
	case string:
		b.WriteString(strconv.Quote(v))
	case []any:
		b.WriteByte('[')
		for i, item := range v {
			if i > 0 {
				b.WriteString(", ")
			}
			writeInline(b, item)
		}
		b.WriteByte(']')
	case map[string]any:
		b.WriteByte('{')
		for i, key := range slices.Sorted(maps.Keys(v)) {
			if i > 0 {
				b.WriteString(", ")
			}
			b.WriteString(word(key, "./") + ": ")
			writeInline(b, v[key])
		}
		b.WriteByte('}')
	default:
		fmt.Fprint(b, v)
	}
}

// word returns s bare if it holds only letters, digits, _, - and the extra characters, else quoted.
func word(s, extra string) string {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if s != "" && utf8.ValidString(s) && strings.Trim(s, bare+extra) == "" {
		return s
	}
	return strconv.Quote(s)
}

// Clone copies a value deeply.
func Clone(v any) any { return MapScalars(v, func(scalar any) any { return scalar }) }

// MapScalars copies a value deeply, with each scalar passed through change.
func MapScalars(v any, change func(any) any) any {
	switch v := v.(type) {
	case map[string]any:
		fields := make(map[string]any, len(v))
		for key, field := range v {
			fields[key] = MapScalars(field, change)
		}
		return fields
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = MapScalars(item, change)
		}
		return list
	}
	return change(v)
}

// Equal reports whether two values are the same in type and content.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, Equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	}
	return a == b
}

// Field returns the value under nested mapping keys, or nil.
func Field(v any, keys ...string) any {
	for _, key := range keys {
		fields, _ := v.(map[string]any)
		v = fields[key]
	}
	return v
}

// Text returns the scalar under nested mapping keys as text, or "".
func Text(v any, keys ...string) string {
	switch v := Field(v, keys...).(type) {
	case string:
		return v
	case json.Number, bool:
		return fmt.Sprint(v)
	}
	return ""
}
