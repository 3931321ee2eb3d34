package build

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// isKustomizationField reports whether a kustomization can have the top-level field.
func isKustomizationField(name string) bool {
	return slices.ContainsFunc(reflect.VisibleFields(reflect.TypeFor[types.Kustomization]()), func(field reflect.StructField) bool {
		tag, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		return strings.EqualFold(tag, name)
	})
}

func onlyKustomizationFields(content []byte) bool {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(content, &fields) // anything else is kustomize's to refuse
	for name := range fields {
		if !isKustomizationField(name) {
			return false
		}
	}
	return true
}

// resourcePaths returns the paths of ops that lead into a resource rather than into the
// kustomization: under a field that no kustomization has, or under a metadata that this one lacks.
func resourcePaths(ops jsonPatch, content []byte) []string {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(content, &fields)
	var paths []string
	for _, op := range ops {
		path, _ := op.Path()
		field, _, nested := strings.Cut(strings.TrimPrefix(path, "/"), "/")
		if fields[field] == nil && (!isKustomizationField(field) || field == "metadata" && nested) {
			paths = append(paths, path)
		}
	}
	return paths
}

// misplacedPatch explains a kustomization patch that was meant for a resource, and words the patch
// that would work.
func (b Request) misplacedPatch(unpatched filesys.FileSystem, file string, content []byte, ops jsonPatch, path string, cause error) error {
	message := fmt.Sprintf("%s addresses the kustomization file, %s, not the resources that it renders, and that file has no %s",
		PatchName, file, path)
	if cause != nil {
		message += fmt.Sprintf(" (%v)", cause)
	}
	candidates := b.resourcesThatTake(unpatched, ops)
	if len(candidates) == 0 {
		return errors.New(message + "\nThe patch applies to none of the rendered resources either.")
	}
	id := candidates[0]
	working, err := workingPatch(content, ops, id)
	if err != nil {
		return errors.Join(errors.New(message), err)
	}
	opsText, _ := json.Marshal(ops)
	message += fmt.Sprintf("\nTo patch %s, use this as the kustomization patch:\n\n%s\nor, with kustcheck build:\n\n--target %s --patch %s",
		id, working, text.ShellWord(spellTarget(id)), text.ShellWord(string(opsText)))
	if len(candidates) > 1 {
		message += "\n\nThe patch also applies to:"
		for _, other := range candidates[1:min(len(candidates), maxNearMisses+1)] {
			message += "\n" + spellTarget(other)
		}
	}
	return errors.New(message)
}

func (b Request) resourcesThatTake(fSys filesys.FileSystem, ops jsonPatch) []manifest.ID {
	resources, err := stock.Build(fSys, b.Dir, b.Options)
	if err != nil {
		return nil
	}
	var ids []manifest.ID
	for _, r := range resources.Resources() {
		if doc, err := r.MarshalJSON(); err == nil {
			if _, err := ops.apply(doc); err == nil {
				ids = append(ids, identify(r))
			}
		}
	}
	return ids
}

// workingPatch wraps ops in a patch that adds them to the kustomization's patches.
func workingPatch(content []byte, ops jsonPatch, id manifest.ID) ([]byte, error) {
	opsJSON, _ := json.Marshal(ops)
	docs, err := manifest.Parse(PatchName, opsJSON)
	if err != nil {
		return nil, err
	}
	opsYAML, err := manifest.Encode(docs)
	if err != nil {
		return nil, err
	}
	var k types.Kustomization
	_ = json.Unmarshal(content, &k) // the build has just read it
	// Patches run before this kustomization renames anything.
	name := strings.TrimSuffix(strings.TrimPrefix(id.Name, k.NamePrefix), k.NameSuffix)
	var entry any = map[string]any{"target": map[string]any{"kind": id.Kind, "name": name}, "patch": strings.TrimSpace(string(opsYAML))}
	path := "/patches/-"
	if k.Patches == nil {
		path, entry = "/patches", []any{entry}
	}
	return manifest.Encode([]any{[]any{map[string]any{"op": "add", "path": path, "value": entry}}})
}
