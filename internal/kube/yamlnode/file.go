package yamlnode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// Documents yields the document nodes of a stream. The first error ends it; pass that through Error.
func Documents(data []byte) iter.Seq2[*yaml.Node, error] {
	return func(yield func(*yaml.Node, error) bool) {
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		for {
			var doc yaml.Node
			err := decoder.Decode(&doc)
			if errors.Is(err, io.EOF) || !yield(&doc, err) || err != nil {
				return
			}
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
		if err := values.Decode(target); err != nil {
			return nil, Error(name, err)
		}
	}
	return root, nil
}

// IsEmpty reports whether a document node holds nothing, or only null.
func IsEmpty(doc *yaml.Node) bool {
	return len(doc.Content) == 0 || doc.Content[0].Kind == yaml.ScalarNode && doc.Content[0].ShortTag() == "!!null"
}

var (
	linePrefix   = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)
	unknownField = regexp.MustCompile(`field (.*) not found in type .*`)
	repeatedKey  = regexp.MustCompile(`field (.*) already set in type .*`)
	wrongShape   = regexp.MustCompile(`cannot unmarshal !!(\w+)(.*) into (.*)`)
)

// Error rewords an error of the YAML library as "name:line: cause", free of Go's type names.
func Error(name string, err error) error {
	message := err.Error()
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = typeErr.Errors[0]
	}
	prefix := linePrefix.FindStringSubmatch(message)
	message = message[len(prefix[0]):]
	message = unknownField.ReplaceAllString(message, `unknown key "$1"`)
	message = repeatedKey.ReplaceAllString(message, `key "$1" is given twice`)
	if m := wrongShape.FindStringSubmatch(message); m != nil {
		message = fmt.Sprintf("expected %s, found %s%s", shapeOfGoType(m[3]), shapeOfTag(m[1]), m[2])
	}
	if message == "control characters are not allowed" {
		message += "; if the file is binary, or UTF-16 without a byte order mark, save it as UTF-8"
	}
	if prefix[1] != "" {
		name += ":" + prefix[1]
	}
	return fmt.Errorf("%s: %s", name, message)
}

func shapeOfGoType(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return "a list"
	case goType == "bool":
		return "true or false"
	case strings.HasPrefix(goType, "int"):
		return "a whole number"
	case goType == "time.Duration":
		return "a duration such as 5s"
	case goType == "string":
		return "text"
	case strings.HasPrefix(goType, "map["), strings.HasSuffix(goType, "s"): // a struct such as Options
		return "a mapping"
	}
	return "a " + strings.ToLower(goType[strings.LastIndex(goType, ".")+1:])
}

func shapeOfTag(tag string) string {
	switch tag {
	case "seq":
		return "a list"
	case "map":
		return "a mapping"
	}
	return "the value"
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
