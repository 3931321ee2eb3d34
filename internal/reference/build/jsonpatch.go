package build

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-openapi/jsonpointer"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// jsonPatch uses the version of the JSON patch library that kustomize does, whose departures from
// the RFC have to be the same here.
type jsonPatch []jsonpatch.Operation

// decodeJSONPatch reads a patch as kustomize does.
func decodeJSONPatch(text string) (jsonPatch, error) {
	data := []byte(text)
	if !strings.HasPrefix(text, "[") {
		var err error
		if data, err = yaml.YAMLToJSON(data); err != nil {
			return nil, err
		}
	}
	patch, err := jsonpatch.DecodePatch(data)
	return jsonPatch(patch), err
}

func isAppend(op jsonpatch.Operation) bool {
	path, err := op.Path()
	// Labels and annotations are mappings, in which "-" is an ordinary key.
	return err == nil && op.Kind() == "add" && strings.HasSuffix(path, "/-") &&
		!strings.HasPrefix(path, "/-") && path != "/metadata/annotations/-" && path != "/metadata/labels/-"
}

// creatingLists returns the patch with an operation that creates the list before each append that
// finds it missing or null in target. An append whose list has no parent is an error. Any other
// fault is left for applying the patch to find.
func (p jsonPatch) creatingLists(target *resource.Resource) (jsonPatch, error) {
	doc, err := target.MarshalJSON()
	if err != nil {
		return p, nil //nolint:nilerr // kustomize reports it in its own words
	}
	var completed jsonPatch
	applied := 0
	for i, op := range p {
		if !isAppend(op) {
			completed = append(completed, op)
			continue
		}
		if doc, err = completed[applied:].apply(doc); err != nil {
			return append(completed, p[i:]...), nil //nolint:nilerr // as above
		}
		applied = len(completed)
		path, _ := op.Path()
		create, missing := listCreation(doc, strings.TrimSuffix(path, "/-"))
		if missing != "" {
			return nil, fmt.Errorf("add operation does not apply: doc is missing path: %q: missing value: "+
				"%s has no %s, and only the list itself is created", path, identify(target), missing)
		}
		if create != nil {
			completed = append(completed, create)
		}
		completed = append(completed, op)
	}
	return completed, nil
}

func (p jsonPatch) apply(doc []byte) (patched []byte, err error) {
	if len(p) == 0 {
		return doc, nil
	}
	defer func() {
		if cause := recover(); cause != nil { // the library panics on a path through null
			err = fmt.Errorf("the patch does not apply: %v", cause)
		}
	}()
	return jsonpatch.Patch(p).Apply(doc)
}

// listCreation returns the operation that puts an empty list at pointer if nothing but null is
// there, or the pointer of the first parent that is missing.
func listCreation(doc []byte, pointer string) (create jsonpatch.Operation, missing string) {
	var at any
	if json.Unmarshal(doc, &at) != nil {
		return nil, ""
	}
	tokens := strings.Split(pointer, "/")
	verb := "add"
	for i := 1; i < len(tokens); i++ {
		reached := strings.Join(tokens[:i+1], "/")
		switch parent := at.(type) {
		case map[string]any:
			at, verb = parent[jsonpointer.Unescape(tokens[i])], "add"
		case []any:
			index, err := strconv.Atoi(tokens[i])
			if index < 0 {
				index += len(parent)
			}
			if err != nil || index < 0 || index >= len(parent) {
				return nil, reached
			}
			at, verb = parent[index], "replace" // an add would insert before the null
		default:
			return nil, reached
		}
		if at == nil && reached != pointer {
			return nil, reached
		}
	}
	if at != nil {
		return nil, ""
	}
	path, _ := json.Marshal(pointer)
	return jsonpatch.Operation{
		"op":    new(json.RawMessage(`"` + verb + `"`)),
		"path":  new(json.RawMessage(path)),
		"value": new(json.RawMessage(`[]`)),
	}, ""
}

func identify(r *resource.Resource) manifest.ID {
	return manifest.ID{Group: r.GetGvk().Group, Kind: r.GetKind(), Namespace: r.GetNamespace(), Name: r.GetName()}
}

// asciiOnly escapes JSON's other characters in a way that YAML reads too. Kustomize reads a config
// as YAML, which refuses some of them raw.
func asciiOnly(data []byte) []byte {
	var out []byte
	for _, r := range string(data) {
		if r < 0x7f {
			out = append(out, byte(r))
		} else {
			out = fmt.Appendf(out, `\U%08x`, r)
		}
	}
	return out
}
