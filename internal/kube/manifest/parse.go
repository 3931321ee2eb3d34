// Package manifest parses rendered YAML and compares it. It is the project's one differ.
//
// A parsed value is a map[string]any, a []any, a string, a bool, nil or a json.Number, which keeps
// every digit. Parse reads what engines print and cases expect; ParseObjects reads as Kubernetes does.
package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// MaxDepth is far beyond the deepest CRD schemas, which stay under 100.
const MaxDepth = 1000

// Parse returns the non-empty documents of a YAML or JSON stream, as they are written: a key is its
// text, 1.0 is not 1, and a tag is content. That tells engines' outputs apart, and users' cases and
// snapshots depend on it, so it must not change. Errors start with name.
func Parse(name string, data []byte) ([]any, error) { return parse(name, data, false) }

func parse(name string, data []byte, asObjects bool) ([]any, error) {
	data = text.Decode(data)
	c := converter{reading: asWritten{}}
	if asObjects {
		c.reading = newKubernetes(data)
	}
	var docs []any
	for node, err := range yamlnode.Documents(data) {
		if err != nil {
			if stream, ok := jsonAsYAML(data); ok && !bytes.Equal(stream, data) {
				return parse(name, stream, asObjects)
			}
			return nil, yamlnode.Error(name, err)
		}
		if yamlnode.IsEmpty(node) {
			continue
		}
		root := node.Content[0]
		doc, err := c.convert(root)
		if err == nil && asObjects && !yamlnode.IsCollection(yamlnode.Resolve(root)) {
			err = fmt.Errorf("line %d: document %d is plain text, not a manifest", root.Line, len(docs)+1)
		}
		if err != nil {
			return nil, yamlnode.ErrorIn(name, data, err)
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

// jsonAsYAML respells the JSON that YAML rejects: several values in a row, as jq prints them, and
// the escapes \/ and \ud83d\ude00. It works on tokens, so that a repeated key is still seen.
func jsonAsYAML(data []byte) ([]byte, bool) {
	if start := bytes.TrimSpace(data); len(start) == 0 || start[0] != '{' && start[0] != '[' {
		return nil, false
	}
	var out []byte
	depth, copied := 0, int64(0)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			return append([]byte("--- "), out...), errors.Is(err, io.EOF) && depth == 0
		}
		raw := data[copied:decoder.InputOffset()]
		copied = decoder.InputOffset()
		if s, ok := token.(string); ok {
			raw = fmt.Appendf(bytes.Clone(raw[:bytes.IndexByte(raw, '"')]), "%q", s)
		}
		out = append(out, raw...)
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		if depth == 0 {
			out = append(out, "\n--- "...)
		}
	}
}
