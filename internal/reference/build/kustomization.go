package build

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	mergepatch "github.com/evanphx/json-patch/v5"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// What errors call the two edits.
const (
	MergeName = "the kustomization merge"
	PatchName = "the kustomization patch"
)

// editedFS shows one file with other content, on the first read: a later one is a generator's.
type editedFS struct {
	filesys.FileSystem
	path    string
	content []byte
	served  bool
}

func (e *editedFS) ReadFile(path string) ([]byte, error) {
	if path == e.path && !e.served {
		e.served = true
		return e.content, nil
	}
	return e.FileSystem.ReadFile(path)
}

// editKustomization returns a file system in which the directory's kustomization is edited.
func (b Request) editKustomization(disk filesys.FileSystem) (filesys.FileSystem, error) {
	if b.KustomizationMerge == "" && b.KustomizationPatch == "" {
		return disk, nil
	}
	at := slices.IndexFunc(kustomization.FileNames, func(name string) bool { return disk.Exists(filepath.Join(b.Dir, name)) })
	if at < 0 {
		return nil, InputError{fmt.Errorf("%s: has no kustomization file to edit", b.Dir)}
	}
	file := filepath.Join(b.Dir, kustomization.FileNames[at])
	dir, name, err := disk.CleanedAbs(file)
	if err != nil {
		return nil, err
	}
	content, err := disk.ReadFile(dir.Join(name))
	if err == nil {
		content, err = yaml.YAMLToJSON(content)
	}
	if err != nil {
		return nil, InputError{text.FileError(file, err)}
	}
	if string(content) == "null" {
		content = []byte("{}")
	}
	if content, err = mergeInto(content, b.KustomizationMerge); err != nil {
		return nil, InputError{err}
	}
	serve := func(content []byte) (filesys.FileSystem, error) {
		content, err := yaml.JSONToYAML(asciiOnly(content))
		return &editedFS{FileSystem: disk, path: dir.Join(name), content: content}, err
	}
	ops, err := parseKustomizationPatch(b.KustomizationPatch)
	if err != nil {
		return nil, InputError{err}
	}
	patched, err := ops.apply(content)
	if misplaced := resourcePaths(ops, content); len(misplaced) > 0 && (err != nil || !onlyKustomizationFields(patched)) {
		unpatched, serveErr := serve(content)
		if serveErr != nil {
			return nil, serveErr
		}
		return nil, InputError{b.misplacedPatch(unpatched, file, content, ops, misplaced[0], err)}
	}
	if err != nil {
		return nil, InputError{fmt.Errorf("%s does not apply to %s: %w", PatchName, file, err)}
	}
	return serve(patched)
}

// oneDocument parses an edit, and returns nil for one that holds nothing.
func oneDocument(name, edit string) (any, error) {
	docs, err := manifest.Parse(name, []byte(edit))
	if len(docs) > 1 {
		return nil, fmt.Errorf("%s: holds %d documents; only one is allowed", name, len(docs))
	}
	return append(docs, nil)[0], err
}

// mergeInto is RFC 7386: mappings combine, lists are replaced whole, and null deletes.
func mergeInto(content []byte, merge string) ([]byte, error) {
	doc, err := oneDocument(MergeName, merge)
	if doc == nil {
		return content, err
	}
	if _, isMapping := doc.(map[string]any); !isMapping {
		return nil, fmt.Errorf("%s: expected a mapping of kustomization fields, not %s", MergeName, text.Head(manifest.Inline(doc), 80))
	}
	patch, err := json.Marshal(doc)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", MergeName, err)
	}
	return mergepatch.MergePatch(content, patch)
}

func parseKustomizationPatch(patch string) (jsonPatch, error) {
	doc, err := oneDocument(PatchName, patch)
	if doc == nil {
		return nil, err
	}
	ops, err := checkedJSONPatch(doc)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", PatchName, err)
	}
	return ops, nil
}
