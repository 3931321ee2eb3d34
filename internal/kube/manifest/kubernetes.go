package manifest

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// kubernetes reads scalars as sigs.k8s.io/yaml turns them into JSON. That library cannot do the whole
// job: it rounds large integers, lets a repeated key pass, and knows no lines.
type kubernetes struct {
	// bareTags are the places of the tag "!", which makes a scalar text and which nodes do not record.
	bareTags map[position]bool
}

type position struct{ line, column int }

var bareTag = regexp.MustCompile(`(?:&[\w-]+\s+)?!(?:\s|$)`)

func newKubernetes(data []byte) *kubernetes {
	k := &kubernetes{bareTags: map[position]bool{}}
	if !bytes.Contains(data, []byte("!")) {
		return k
	}
	at, counted := position{1, 1}, 0
	for _, match := range bareTag.FindAllIndex(data, -1) {
		for _, r := range string(text.LF(data[counted:match[0]])) {
			at.column++
			if strings.ContainsRune("\n\r\u0085\u2028\u2029", r) {
				at = position{at.line + 1, 1}
			}
		}
		k.bareTags[at], counted = true, match[0]
	}
	return k
}

// typed returns nil, a bool, a string, a json.Number for an integer, a longInteger or a float64.
func (k *kubernetes) typed(node *yaml.Node) (any, error) {
	tag := node.ShortTag()
	switch {
	case node.Style == 0 && !k.bareTags[position{node.Line, node.Column}]:
		return plain(node.Value, tag), nil
	case node.Style&yaml.TaggedStyle == 0 || tag == "!!str" || tag == "!!map" || tag == "!!seq" || !standardTags[tag]:
		return node.Value, nil
	case tag == "!!binary":
		data, err := base64.StdEncoding.DecodeString(node.Value)
		if err != nil {
			return nil, fmt.Errorf("line %d: !!binary: %w", node.Line, err)
		}
		return string([]rune(string(data))), nil // JSON replaces each byte that is not UTF-8
	}
	found := yamlnode.Plain(node.Value).ShortTag()
	v := plain(node.Value, found)
	if _, isBool := v.(bool); isBool {
		found = "!!bool"
	} else if _, isText := v.(string); isText && found == "!!int" {
		found = "!!str"
	}
	if n, isInteger := v.(json.Number); isInteger && tag == "!!float" {
		if whole, err := n.Int64(); err == nil {
			return float64(whole), nil
		}
	}
	if found != tag {
		return nil, fmt.Errorf("line %d: the value does not fit its tag, %s", node.Line, tag)
	}
	return v, nil
}

var (
	decimalInteger = regexp.MustCompile(`^(?:\+|(-))?0*(\d+)$`)
	nonFinite      = map[string]float64{".inf": math.Inf(1), "+.inf": math.Inf(1), "-.inf": math.Inf(-1), ".nan": math.NaN()}
)

// plain reads an untagged scalar, to which the YAML library has given a tag by the rules of YAML 1.2.
func plain(spelling, tag string) any {
	if b, ok := booleans[spelling]; ok {
		return b
	}
	if tag == "!!null" {
		return nil
	}
	if tag != "!!int" && tag != "!!float" {
		return spelling
	}
	digits := strings.ReplaceAll(spelling, "_", "")
	if f, ok := nonFinite[strings.ToLower(digits)]; ok {
		return f
	}
	if tag == "!!int" {
		return integer(spelling, digits)
	}
	if m := decimalInteger.FindStringSubmatch(digits); m != nil {
		// A shorter one, such as 089, is a float because it is not octal.
		if _, err := json.Number(digits).Int64(); err != nil {
			return longInteger(m[1] + m[2])
		}
	}
	f, _ := strconv.ParseFloat(digits, 64) // the library has parsed it
	return f
}

// longInteger is a whole number that Kubernetes takes for a float. As a value, it keeps every digit.
type longInteger string

func integer(spelling, digits string) any {
	// The parser of Kubernetes lets a sign follow 0b, but not 0o.
	if binary, ok := strings.CutPrefix(digits, "0b-"); ok {
		digits = "-0b" + binary
	}
	if n, ok := new(big.Int).SetString(strings.Replace(digits, "0b+", "0b", 1), 0); ok {
		return json.Number(n.String())
	}
	return spelling
}

func (k *kubernetes) scalar(node *yaml.Node) (any, error) {
	v, err := k.typed(node)
	switch v := v.(type) {
	case longInteger:
		return json.Number(v), nil
	case float64:
		if v == 0 { // -0 too
			return json.Number("0"), nil
		}
		return json.Number(spellFloat(v, 'f', 64)), nil
	}
	return v, err
}

// key returns the text that a key has in JSON: "true" for on, "1.1" for 1.10, "16" for 0x10.
func (k *kubernetes) key(node *yaml.Node) (string, error) {
	v, err := k.typed(node)
	if err != nil {
		return "", err
	}
	switch v := v.(type) {
	case string:
		return v, nil
	case bool:
		return strconv.FormatBool(v), nil
	case float64:
		return spellFloat(v, 'g', 32), nil
	case longInteger:
		f, _ := strconv.ParseFloat(string(v), 64)
		return spellFloat(f, 'g', 32), nil
	case json.Number:
		if _, err := v.Int64(); err == nil {
			return string(v), nil
		}
	}
	return "", fmt.Errorf("line %d: Kubernetes refuses a key that is null or a huge integer; put it in quotes", node.Line)
}

var yamlSpellings = map[string]string{"+Inf": ".inf", "-Inf": "-.inf", "NaN": ".nan"}

func spellFloat(f float64, format byte, bits int) string {
	spelling := strconv.FormatFloat(f, format, -1, bits)
	return cmp.Or(yamlSpellings[spelling], spelling)
}

func (k *kubernetes) isMerge(key *yaml.Node) bool {
	return key.Value == "<<" && (key.Tag == "!!merge" || k.bareTags[position{key.Line, key.Column}])
}

func (k *kubernetes) tagged(_ *yaml.Node, v any) any { return v }

func (k *kubernetes) mergeBeatsEarlierKeys() bool { return true }
