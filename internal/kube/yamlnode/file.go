package yamlnode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// Documents yields the document nodes of a stream. The first error ends it; pass that through Error.
func Documents(data []byte) iter.Seq2[*yaml.Node, error] {
	return func(yield func(*yaml.Node, error) bool) {
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		for soundLine := 1; ; {
			var doc yaml.Node
			err := decoder.Decode(&doc)
			if err != nil && !errors.Is(err, io.EOF) {
				yield(&doc, &syntaxError{error: err, data: data, soundLine: soundLine})
			}
			if err != nil || !yield(&doc, nil) {
				return
			}
			soundLine = doc.Line
		}
	}
}

// Nodes returns the root of each non-empty document of a stream. With an error, it returns those
// before the malformed one.
func Nodes(data []byte) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	for doc, err := range Documents(data) {
		if err != nil {
			return roots, err
		}
		if !IsEmpty(doc) {
			roots = append(roots, doc.Content[0])
		}
	}
	return roots, nil
}

// Decode reads the one non-empty document of data into v and returns its node, for Line. An unknown
// or repeated key is an error. A file with no content leaves v alone.
func Decode(name string, data []byte, v any) (*yaml.Node, error) {
	data = text.Decode(data)
	// A node has lines, but only a Decoder can refuse unknown keys, so one keeps step with the nodes.
	values := yaml.NewDecoder(bytes.NewReader(data))
	values.KnownFields(true)
	root := &yaml.Node{}
	for doc, err := range Documents(data) {
		if err != nil {
			return nil, Error(name, err)
		}
		target := v
		switch {
		case IsEmpty(doc):
			target = &yaml.Node{}
		case root.Kind != 0:
			return nil, fmt.Errorf("%s:%d: a second YAML document; only one is allowed", name, doc.Line)
		default:
			root = doc.Content[0]
		}
		err = new(Expansion).Add(doc)
		if err == nil {
			err = values.Decode(target)
		}
		if err != nil {
			return nil, ErrorIn(name, data, err)
		}
	}
	return root, nil
}

// IsEmpty reports whether a document node holds nothing, or only null.
func IsEmpty(doc *yaml.Node) bool {
	return len(doc.Content) == 0 || doc.Content[0].Kind == yaml.ScalarNode && doc.Content[0].ShortTag() == "!!null"
}

// Encode writes v as YAML with two-space indentation.
func Encode(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	return b.Bytes(), nil
}

// Exact is a string that reads back byte for byte. The YAML library's block style does not when the
// text starts with white space.
type Exact string

// MarshalYAML implements yaml.Marshaler.
func (t Exact) MarshalYAML() (any, error) {
	s := string(t)
	if s == strings.ToValidUTF8(s, "") && (s != strings.TrimLeft(s, " \t\n") || strings.ContainsAny(s, "\r\u0085\u2028\u2029\uFEFF")) {
		return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: s}, nil
	}
	return s, nil
}
