package build

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Patch is a JSON 6902 or strategic merge patch for rendered resources.
type Patch struct {
	// Name is what errors call the patch: its file, or its flag.
	Name string
	Text string
	// Target selects resources, as in "kind=Ingress,name=grafana". A strategic merge patch that
	// names its own resource needs none.
	Target string
}

// outsidePatch is one document of a Patch, ready to apply.
type outsidePatch struct {
	name   string
	target target
	ops    jsonPatch
	merge  *resource.Resource
}

func parsePatches(patches []Patch) ([]outsidePatch, error) {
	var parsed []outsidePatch
	for _, p := range patches {
		docs, err := manifest.Parse(p.Name, []byte(p.Text))
		if err != nil {
			return nil, err
		}
		if len(docs) == 0 {
			return nil, fmt.Errorf("%s: the patch is empty", p.Name)
		}
		for _, doc := range docs {
			patch, err := parseDocument(p, doc)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", p.Name, err)
			}
			parsed = append(parsed, patch)
		}
	}
	return parsed, nil
}

func parseDocument(p Patch, doc any) (patch outsidePatch, err error) {
	patch.name = p.Name
	if p.Target != "" {
		if patch.target, err = parseTarget(p.Target); err != nil {
			return patch, err
		}
	}
	fields, isMerge := doc.(map[string]any)
	if _, isOperation := fields["op"]; !isMerge || isOperation && fields["path"] != nil {
		patch.ops, err = checkedJSONPatch(doc)
		if err == nil && p.Target == "" {
			err = errors.New("a JSON 6902 patch needs a target, such as kind=Ingress,name=grafana")
		}
		return patch, err
	}
	if id := manifest.Identify(doc); p.Target == "" {
		if id.Kind == "" || id.Name == "" {
			return patch, errors.New("a strategic merge patch needs a target, or a kind and a metadata.name of its own")
		}
		patch.target = targetOf(id)
	}
	// Kustomize loads only whole resources, and then puts each target's own identity into the patch.
	metadata, _ := fields["metadata"].(map[string]any)
	if metadata == nil {
		metadata = map[string]any{}
	}
	metadata["name"] = "patch"
	fields["metadata"] = metadata
	fields["kind"] = "Patch"
	text, err := manifest.Encode([]any{fields})
	if err == nil {
		patch.merge, err = provider.NewDefaultDepProvider().GetResourceFactory().FromBytes(text)
	}
	return patch, err
}

// operationNeeds lists the members that RFC 6902 requires of each operation, beside path.
var operationNeeds = map[string]string{
	"add": "value", "remove": "path", "replace": "value", "move": "from", "copy": "from", "test": "value",
}

// checkedJSONPatch converts a parsed document to a patch, and says what is wrong with a bad one.
func checkedJSONPatch(doc any) (jsonPatch, error) {
	list, isList := doc.([]any)
	if !isList {
		return nil, fmt.Errorf(`a JSON 6902 patch is a list of operations, such as [{"op": "replace", "path": "/a", "value": 1}], not %s`,
			manifest.Inline(doc))
	}
	for i, op := range list {
		fields, _ := op.(map[string]any)
		verb := manifest.Text(op, "op")
		needed, known := operationNeeds[verb]
		if !known {
			return nil, fmt.Errorf("operation %d: op is %q; use add, remove, replace, move, copy or test", i+1, verb)
		}
		for _, member := range []string{"path", needed} {
			value, present := fields[member]
			pointer, isText := value.(string)
			if !present {
				return nil, fmt.Errorf("operation %d: %s needs %q", i+1, verb, member)
			}
			if member != "value" && (!isText || pointer != "" && !strings.HasPrefix(pointer, "/")) {
				return nil, fmt.Errorf("operation %d: %s is %s, but a JSON Pointer starts with /", i+1, member, manifest.Inline(value))
			}
		}
	}
	text, err := json.Marshal(list)
	if err != nil {
		return nil, err
	}
	return decodeJSONPatch(string(text))
}

func (p outsidePatch) apply(resources resmap.ResMap, strict bool) error {
	targets, err := p.target.selectFrom(resources)
	if err != nil {
		return err
	}
	if p.merge != nil {
		defer resources.RemoveBuildAnnotations()
		return resources.ApplySmPatch(resource.MakeIdSet(targets), p.merge)
	}
	for _, target := range targets {
		if err := p.applyOps(target, strict); err != nil {
			return err
		}
	}
	return nil
}

func (p outsidePatch) applyOps(target *resource.Resource, strict bool) (err error) {
	ops := p.ops
	if !strict && slices.ContainsFunc(ops, isAppend) {
		if ops, err = ops.creatingLists(target); err != nil {
			return err
		}
	}
	id := identify(target)
	doc, err := target.MarshalJSON()
	if err == nil {
		doc, err = ops.apply(doc)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", id, err)
	}
	// Read as YAML, since kustomize's own way back from JSON rounds large integers.
	patched, err := kyaml.Parse(string(asciiOnly(doc)))
	if err != nil {
		return fmt.Errorf("%s: %w", id, err)
	}
	target.SetYNode(patched.YNode())
	return nil
}
