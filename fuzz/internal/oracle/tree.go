package oracle

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Tree is an input, read on demand for what the oracles' preconditions ask about.
type Tree struct {
	cases.Input
	read func() *reading
}

type reading struct {
	// roles has every file that the build names, and layers the kustomization of each directory.
	roles  map[string]kustomization.Role
	layers map[string]*yaml.Node
	// objects are the documents of the resource files.
	objects []source
	// mergePatches are the documents of all strategic merge patches.
	mergePatches []*yaml.Node
	// instructions is the text of all but the resource files.
	instructions string
	traits       map[string]bool
	untidy       bool
}

// source is an object as it was written, and the directory that lists it.
type source struct {
	dir string
	doc any
}

// NewTree reads nothing yet.
func NewTree(in cases.Input) *Tree {
	in = in.WithDefaults()
	return &Tree{in, sync.OnceValue(func() *reading { return read(in) })}
}

// Traits names what an input uses, in order. Those of a reduced input tell its fault from others with
// the same symptom.
func (t *Tree) Traits() []string { return slices.Sorted(maps.Keys(t.read().traits)) }

// tidy reports whether every resource and patch is well-formed, and every object has an identity and
// metadata that Kubernetes would accept. What kustomize makes of other input is its own affair.
func (t *Tree) tidy() bool { return !t.read().untidy }

// usesOnly reports whether the input has no traits but these, and those of its spelling.
func (t *Tree) usesOnly(traits ...string) bool {
	for trait := range t.read().traits {
		if !slices.Contains(traits, trait) && trait != "aliases" && trait != "crlf" && !strings.HasPrefix(trait, "$") {
			return false
		}
	}
	return true
}

func (t *Tree) uses(traits ...string) bool {
	return slices.ContainsFunc(traits, func(trait string) bool { return t.read().traits[trait] })
}

// traitOf gives fields and built-in plugins that do one job one name. The others are their own trait.
var traitOf = map[string]string{
	"apiVersion": "", "kind": "", "metadata": "", "resources": "", "bases": "", "transformers": "", "generators": "",
	"patches": "patch", "patchesStrategicMerge": "patch", "patchesJson6902": "patch",
	"PatchTransformer": "patch", "PatchStrategicMergeTransformer": "patch", "PatchJson6902Transformer": "patch",
	"namePrefix": "rename", "nameSuffix": "rename", "PrefixTransformer": "rename", "SuffixTransformer": "rename", "PrefixSuffixTransformer": "rename",
	"configMapGenerator": "generator", "secretGenerator": "generator", "ConfigMapGenerator": "generator", "SecretGenerator": "generator",
	"commonLabels": "labels", "LabelTransformer": "labels", "commonAnnotations": "annotations", "AnnotationsTransformer": "annotations",
	"imageTags": "images", "ImageTagTransformer": "images", "NamespaceTransformer": "namespace",
	"ReplacementTransformer": "replacements", "ReplicaCountTransformer": "replicas", "configurations": "field-specs", "crds": "field-specs",
}

func read(in cases.Input) *reading {
	r := &reading{roles: map[string]kustomization.Role{}, layers: map[string]*yaml.Node{}, traits: map[string]bool{}}
	reach := kustomization.ScanTree(in.Files, in.Dir)
	r.readLayer(in, in.Dir)
	for _, use := range reach.Uses {
		name := tree.Rel(tree.Mount, use.Target)
		switch role, seen := r.roles[name]; {
		case !use.Exists:
		case reach.Entries[use.Target].Directory:
			r.traits["overlay"] = r.traits["overlay"] || use.Role != kustomization.Component
			r.untidy = r.untidy || use.Role == kustomization.Plugin
			r.readLayer(in, name)
		case seen:
			r.untidy = r.untidy || role != use.Role
		default:
			r.roles[name] = use.Role
			r.readFile(in.Files[name].Data, use)
		}
	}
	maps.DeleteFunc(r.traits, func(trait string, used bool) bool { return !used || trait == "" })
	return r
}

func (r *reading) addTrait(name string) {
	if trait, renamed := traitOf[name]; renamed {
		name = trait
	}
	r.traits[name] = true
}

func (r *reading) readLayer(in cases.Input, dir string) {
	if _, seen := r.layers[dir]; seen {
		return
	}
	name, k := kustomization.Root(in.Files, dir)
	if r.layers[dir] = k; k == nil {
		r.untidy = true
		return
	}
	r.instructions += string(in.Files[name].Data)
	r.value(k)
	for field := range slices.Chunk(k.Content, 2) {
		r.addTrait(field[0].Value)
		if !strings.HasSuffix(field[0].Value, "Generator") {
			r.readEmbedded(field[1])
		}
	}
}

// value converts a node, and notes how it is spelled.
func (r *reading) value(n *yaml.Node) any {
	yamlnode.Walk(n, func(n *yaml.Node) {
		r.traits["aliases"] = r.traits["aliases"] || n.Kind == yaml.AliasNode || n.Tag == "!!merge"
		r.untidy = r.untidy || n.Style&yaml.TaggedStyle != 0
		for i := 0; yamlnode.IsMap(n) && i < len(n.Content); i += 2 {
			key := n.Content[i]
			r.untidy = r.untidy || key.Value == "" || key.Tag != "!!merge" && (key.ShortTag() != "!!str" || ambiguous(key))
		}
	})
	v, err := manifest.FromNode(n)
	r.untidy = r.untidy || err != nil
	return v
}

func (r *reading) readFile(data []byte, use kustomization.Use) {
	r.traits["crlf"] = r.traits["crlf"] || bytes.Contains(data, []byte("\r\n"))
	if !use.Role.Builds() || use.Role == kustomization.Plugin {
		r.instructions += string(data)
	}
	if use.Role == kustomization.Data {
		return
	}
	stream := yamlnode.Parse(data)
	r.untidy = r.untidy || stream == nil
	for _, doc := range yamlnode.Items(stream) {
		if use.Role == kustomization.Patch || use.Role == kustomization.Plugin {
			r.readInstruction(doc)
		} else if v := r.value(doc); v != nil {
			r.addObject(tree.Rel(tree.Mount, use.From), v)
		}
	}
}

func (r *reading) addObject(dir string, doc any) {
	if items, isList := manifest.Field(doc, "items").([]any); isList && manifest.Text(doc, "kind") == "List" {
		r.traits["List"] = true
		for _, item := range items {
			r.addObject(dir, item)
		}
		return
	}
	r.untidy = r.untidy || !tidyObject(doc)
	r.objects = append(r.objects, source{dir, doc})
}

// readEmbedded reads the patches, plugin configs and field specs within a field.
func (r *reading) readEmbedded(field *yaml.Node) {
	yamlnode.Walk(field, func(n *yaml.Node) {
		if yamlnode.Get(n, "fieldSpecs") != nil || yamlnode.Get(n, "fields") != nil {
			r.traits["field-specs"] = true
		}
		if yamlnode.Text(n, "allowNameChange") == "true" || yamlnode.Text(n, "allowKindChange") == "true" {
			r.traits["patch-options"] = true
		}
		for _, doc := range yamlnode.Items(yamlnode.Embedded(n)) {
			r.readInstruction(doc)
		}
	})
}

func (r *reading) readInstruction(doc *yaml.Node) {
	switch v := r.value(doc); {
	case yamlnode.IsList(doc):
		r.traits["json6902"] = true
	case yamlnode.Text(doc, "apiVersion") == "builtin":
		r.addTrait(yamlnode.Text(doc, "kind"))
		r.readEmbedded(doc)
	case yamlnode.Get(doc, "kind") != nil:
		r.traits["strategic-merge"], r.mergePatches = true, append(r.mergePatches, doc)
		r.untidy = r.untidy || !tidyMetadata(v, true)
		yamlnode.Walk(doc, func(n *yaml.Node) {
			if verb := yamlnode.Text(n, "$patch"); verb != "" {
				r.traits["$patch: "+verb] = true
				r.untidy = r.untidy || !slices.Contains([]string{"delete", "replace", "merge"}, verb)
			} else if n.Value != "$patch" && directive(n.Value) != "" {
				r.traits[directive(n.Value)] = true
			}
		})
	}
}

// directive returns the strategic merge directive that a key is, or "".
func directive(key string) string {
	switch name, _, _ := strings.Cut(key, "/"); name {
	case "$patch", "$retainKeys", "$setElementOrder", "$deleteFromPrimitiveList":
		return name
	}
	return ""
}

// ambiguous reports whether YAML 1.1 and 1.2 read a scalar differently.
func ambiguous(n *yaml.Node) bool {
	if n.Kind != yaml.ScalarNode || n.Style != 0 {
		return false
	}
	v, _ := manifest.FromNode(n)
	_, isBool := v.(bool)
	return isBool && n.ShortTag() != "!!bool" || n.ShortTag() == "!!timestamp"
}

func isWord(v any, extra string) bool {
	s, _ := v.(string)
	return s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"+extra) == ""
}

var plainType = regexp.MustCompile(`^([a-z][a-z0-9.-]*/)?v\d[a-z0-9]* [A-Z][A-Za-z0-9]*$`)

func tidyObject(doc any) bool {
	return plainType.MatchString(manifest.Text(doc, "apiVersion")+" "+manifest.Text(doc, "kind")) && tidyMetadata(doc, false)
}

// tidyMetadata also refuses the annotations by which kustomize talks to itself.
func tidyMetadata(doc any, isPatch bool) bool {
	metadata, _ := manifest.Field(doc, "metadata").(map[string]any)
	if namespace := metadata["namespace"]; !isWord(metadata["name"], ".") || namespace != nil && !isWord(namespace, "") {
		return false
	}
	for _, field := range []string{"labels", "annotations"} {
		pairs, isMap := metadata[field].(map[string]any)
		for key, value := range pairs {
			_, isString := value.(string)
			instructs := isPatch && (value == nil || directive(key) != "")
			if !isString && !instructs || isInternal(key) {
				return false
			}
		}
		if !isMap && metadata[field] != nil {
			return false
		}
	}
	return true
}

const localConfig = "config.kubernetes.io/local-config"

func isInternal(key string) bool {
	prefix := path.Dir(key)
	return key != localConfig && (strings.HasSuffix(prefix, "config.kubernetes.io") || strings.HasSuffix(prefix, "config.k8s.io"))
}
