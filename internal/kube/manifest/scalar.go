package manifest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

var standardTags = map[string]bool{
	"!!str": true, "!!int": true, "!!float": true, "!!bool": true, "!!null": true,
	"!!map": true, "!!seq": true, "!!binary": true, "!!timestamp": true,
}

// booleans are YAML 1.1's, because Kubernetes reads manifests so: an unquoted `on` is not a string.
var booleans = map[string]bool{
	"true": true, "True": true, "TRUE": true, "yes": true, "Yes": true, "YES": true,
	"on": true, "On": true, "ON": true, "y": true, "Y": true,
	"false": false, "False": false, "FALSE": false, "no": false, "No": false, "NO": false,
	"off": false, "Off": false, "OFF": false, "n": false, "N": false,
}

// maxNumberLength keeps exact arithmetic cheap. Longer numbers are compared as written.
const maxNumberLength = 4096

var hugeExponent = regexp.MustCompile(`[eE][-+]?0*[1-9]\d{3,}$`)

// asWritten is the reading of Parse.
type asWritten struct{}

func (asWritten) key(node *yaml.Node) (string, error) { return node.Value, nil }

func (asWritten) isMerge(key *yaml.Node) bool { return yamlnode.Resolve(key).Tag == "!!merge" }

func (asWritten) tagged(node *yaml.Node, v any) any { return map[string]any{node.Tag: v} }

func (asWritten) mergeBeatsEarlierKeys() bool { return false }

func (asWritten) scalar(node *yaml.Node) (any, error) {
	tag := node.ShortTag()
	if b, ok := booleans[node.Value]; ok && (node.Style == 0 || tag == "!!bool") {
		return b, nil
	}
	switch tag {
	case "!!null":
		return nil, nil
	case "!!int", "!!float":
		return number(node), nil
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(node.Value), ""))
		if err != nil {
			return nil, fmt.Errorf("line %d: !!binary: %w", node.Line, err)
		}
		return string(data), nil
	}
	return node.Value, nil
}

// number gives equal numbers of one type the same spelling: 0x10 is 16, and 1e3 is 1000.0.
func number(node *yaml.Node) json.Number {
	digits := strings.ReplaceAll(node.Value, "_", "")
	if len(digits) > maxNumberLength || hugeExponent.MatchString(digits) {
		return json.Number(digits)
	}
	// The YAML library calls an integer beyond 64 bits a float.
	if n, ok := new(big.Int).SetString(digits, 0); ok && (node.Style&yaml.TaggedStyle == 0 || node.ShortTag() == "!!int") {
		return json.Number(n.String())
	}
	if r, ok := new(big.Rat).SetString(digits); ok {
		decimals, _ := r.FloatPrec()
		return json.Number(r.FloatString(max(decimals, 1)))
	}
	return json.Number(strings.ToLower(strings.TrimPrefix(digits, "+"))) // .inf, .nan
}
