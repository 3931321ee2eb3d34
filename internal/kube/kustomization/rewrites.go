package kustomization

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// A directory under generators, transformers or validators is built, and its output is plugin configs.
// So its kustomization can change which files those configs name. This file follows the changes that
// spell a path out, and recognises those that cannot touch one. Anything else makes a Reach Rewritten.

// inertFields of a kustomization cannot change the files that a plugin config names.
var inertFields = []string{
	"apiVersion", "kind", "metadata", "resources", "bases", "components", "namePrefix", "nameSuffix", "namespace",
	"commonLabels", "commonAnnotations", "images", "imageTags", "replicas", "buildMetadata", "sortOptions", "vars",
	"generatorOptions", "configMapGenerator", "secretGenerator",
}

// examinedFields are inert or not by what they hold.
var examinedFields = []string{"labels", "patches", "patchesStrategicMerge", "patchesJson6902", "replacements"}

func among(keys []string, key string) bool {
	return slices.ContainsFunc(keys, func(other string) bool { return strings.EqualFold(other, key) })
}

// rewrites is what one kustomization does to the plugin configs that it builds.
type rewrites struct {
	// named are the files that its patches add to them.
	named references
	// unknown is set if it may do more.
	unknown bool
	// read returns a file that the kustomization names, or nil.
	read func(name string) []byte
}

func (r *rewrites) unknownIf(condition bool) { r.unknown = r.unknown || condition }

func (r *rewrites) fromKustomization(k *yaml.Node) {
	for _, field := range yamlnode.Fields(k) {
		r.unknownIf(!among(inertFields, field.Key.Value) && !among(examinedFields, field.Key.Value))
	}
	r.unknownIf(len(yamlnode.All(k, "labels", "fields")) > 0 || allowsKindChange(k))

	// An entry of these is a file if there is one, and a patch itself otherwise.
	for _, entry := range slices.Concat(texts(k, "patchesStrategicMerge"), texts(k, "patches")) {
		r.fromPatch([]byte(entry))
		r.fromPatch(r.file(entry))
	}
	for _, field := range []string{"patches", "patchesJson6902"} {
		for _, inline := range texts(k, field, "patch") {
			r.fromPatch([]byte(inline))
		}
		for _, name := range texts(k, field, "path") {
			r.fromPatch(r.file(name))
		}
	}

	replacements := yamlnode.All(k, "replacements")
	for _, name := range texts(k, "replacements", "path") {
		replacements = append(replacements, r.parse(r.file(name))...)
	}
	for _, fieldPath := range texts(yamlnode.List(replacements...), "targets", "fieldPaths") {
		key, _, _ := strings.Cut(fieldPath, ".")
		r.unknownIf(!isHarmless(key))
	}
}

func (r *rewrites) file(name string) []byte {
	r.unknownIf(alwaysRemote.MatchString(name) || path.IsAbs(name))
	return r.read(name)
}

// parse gives up on what is malformed, in case the engine's parser reads more than ours.
func (r *rewrites) parse(data []byte) []*yaml.Node {
	docs, err := yamlnode.Nodes(data)
	r.unknownIf(err != nil)
	return docs
}

var plainKey = regexp.MustCompile(`^[A-Za-z]+$`)

// isHarmless reports whether any value may go under a key of a config. A wildcard could be any key.
func isHarmless(key string) bool {
	return plainKey.MatchString(key) && !among(fileKeys, key) && !among(otherKeys, key)
}

func allowsKindChange(n *yaml.Node) (allows bool) {
	yamlnode.Walk(n, func(n *yaml.Node) { allows = allows || strings.HasSuffix(strings.ToLower(n.Value), "allowkindchange") })
	return allows
}

func (r *rewrites) fromPatch(data []byte) {
	for _, patch := range r.parse(data) {
		r.unknownIf(allowsKindChange(patch))
		for _, operation := range yamlnode.Items(patch) {
			r.fromOperation(operation)
		}
		for _, field := range yamlnode.Fields(patch) {
			key := field.Key.Value
			// These two say which config is meant.
			r.unknownIf(among(otherKeys, key) && key != "apiVersion" && key != "kind")
		}
		if yamlnode.IsMap(patch) {
			r.addFiles(patch)
		}
	}
}

func (r *rewrites) addFiles(partOfConfig *yaml.Node) {
	r.named.fromPluginFiles(partOfConfig)
	r.named.fromChartValues(partOfConfig)
}

var listIndex = regexp.MustCompile(`^[-+]?\d*$`)

// fromOperation reads an operation of a JSON patch.
func (r *rewrites) fromOperation(operation *yaml.Node) {
	ops := texts(operation, "op")
	pointers := texts(operation, "path")
	if len(ops) != 1 || len(pointers) != 1 {
		r.unknown = true
		return
	}
	_, pointer, _ := strings.Cut(pointers[0], "/")
	keys := strings.Split(pointer, "/")
	switch {
	case ops[0] == "test" || isHarmless(keys[0]):
	case !among(fileKeys, keys[0]) || ops[0] == "copy" || ops[0] == "move":
		r.unknown = true
	default:
		part := yamlnode.List(yamlnode.All(operation, "value")...)
		for _, key := range slices.Backward(keys) {
			if !listIndex.MatchString(key) {
				part = yamlnode.Set(yamlnode.Map(), key, part)
			}
		}
		r.addFiles(part)
	}
	// Without one of the otherKeys, a chart has another path.
	for _, from := range texts(operation, "from") {
		r.unknownIf(ops[0] == "move" && among(otherKeys, strings.TrimPrefix(from, "/")))
	}
}
