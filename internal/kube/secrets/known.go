package secrets

import (
	"bytes"
	"encoding/base64"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Known is the Secret values of one build, so that they can be found wherever else they turn up.
type Known struct {
	files tree.Tree
	// values is true for a Secret's value, and false for what only may be one.
	values map[string]bool
}

// Find collects the values in a build's files and outputs: those of Secrets, of secretGenerator's
// literals, env files and files, and of patches that may be meant for a Secret.
func Find(files tree.Tree, outputs ...string) *Known {
	k := &Known{files: files, values: map[string]bool{}}
	for name, f := range files {
		data, _ := text.Decode(f.Data)
		k.stream(path.Dir(name), data, false)
	}
	for _, output := range outputs {
		k.stream("", []byte(output), false)
	}
	return k
}

// mayHold spares parsing to the many documents that only mention Secrets, as CRDs do.
func mayHold(doc []byte) bool {
	for rest := doc; ; {
		before, after, found := bytes.Cut(rest, []byte("Secret"))
		if !found {
			break
		}
		if bytes.HasSuffix(bytes.TrimRight(before, "\"'\\: \t"), []byte("kind")) {
			return true
		}
		rest = after
	}
	has := func(word string) bool { return bytes.Contains(doc, []byte(word)) }
	return has("ecretGenerator") || has("ecretgenerator") || has("sourceValue") || has("/stringData") || has("/data") && operation.Match(doc)
}

var operation = regexp.MustCompile(`op\W+(add|replace|test)\b`)

// stream reads YAML from a file in dir. patch says that it is applied to a Secret.
func (k *Known) stream(dir string, data []byte, patch bool) {
	for doc := range bytes.SplitSeq(data, []byte("\n---")) {
		if !patch && !mayHold(doc) {
			continue
		}
		nodes, err := yamlnode.Nodes(doc)
		for _, node := range nodes {
			k.walk(dir, node, patch)
		}
		if at := valuesStart.FindIndex(doc); err != nil && at != nil {
			k.add(string(doc[at[1]:]), false)
		}
	}
}

// valuesStart is where values may begin in a document that is too malformed to tell.
var valuesStart = regexp.MustCompile(`(?i)(data|literals|value)["']?:`)

func fields(node *yaml.Node, names ...string) []*yaml.Node {
	var found []*yaml.Node
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, node.Content[i].Value) }) {
			found = append(found, node.Content[i+1])
		}
	}
	return found
}

// scalars returns the values, but not the keys, at any depth under some fields of a mapping.
func scalars(node *yaml.Node, names ...string) []string {
	var found []string
	seen := map[*yaml.Node]bool{nil: true}
	for queue := fields(node, names...); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if seen[at] {
			continue
		}
		seen[at] = true
		if at.Kind == yaml.ScalarNode && at.ShortTag() != "!!null" {
			found = append(found, at.Value)
		}
		queue = append(queue, at.Alias)
		for i, child := range at.Content {
			if at.Kind != yaml.MappingNode || i%2 == 1 {
				queue = append(queue, child)
			}
		}
	}
	return found
}

func isKind(node *yaml.Node, kind string) bool { return slices.Contains(scalars(node, "kind"), kind) }

func (k *Known) walk(dir string, node *yaml.Node, patch bool) {
	if node.Kind == yaml.ScalarNode && strings.ContainsAny(node.Value, "\n{") { // an inline patch or config
		if node.Style != 0 {
			k.stream(dir, []byte(node.Value), false)
		}
		return
	}
	if patch || isKind(node, "Secret") {
		for _, value := range scalars(node, "stringData") {
			k.add(value, true)
		}
		for _, value := range scalars(node, "data") {
			k.add(value, true)
			if decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(value), "")); err == nil {
				k.add(string(decoded), true)
			}
		}
	}
	suspects := scalars(node, "sourceValue")
	if slices.ContainsFunc(scalars(node, "path"), func(p string) bool { return strings.HasPrefix(p, "/data") || strings.HasPrefix(p, "/stringData") }) {
		suspects = append(suspects, scalars(node, "value")...)
	}
	for _, value := range suspects {
		decoded, _ := base64.StdEncoding.DecodeString(value)
		k.add(value, false)
		k.add(string(decoded), false)
	}
	if slices.ContainsFunc(fields(node, "target"), func(target *yaml.Node) bool { return isKind(target, "Secret") }) {
		for _, content := range append(scalars(node, "patch"), k.read(dir, scalars(node, "path"))...) {
			k.stream(dir, []byte(content), true)
		}
	}
	if isKind(node, "SecretGenerator") {
		k.generator(dir, node)
	}
	for _, list := range fields(node, "secretGenerator") {
		for _, generator := range append([]*yaml.Node{list}, list.Content...) {
			k.generator(dir, generator)
		}
	}
	for _, child := range node.Content {
		k.walk(dir, child, false)
	}
}

func (k *Known) generator(dir string, node *yaml.Node) {
	pairs := scalars(node, "literals")
	for _, content := range k.read(dir, scalars(node, "envs", "env")) {
		pairs = append(pairs, strings.Split(strings.ReplaceAll(content, "\r", ""), "\n")...)
	}
	for _, pair := range pairs {
		if key, value, found := strings.Cut(pair, "="); !found || strings.Trim(value, "=") == "" && value != "" {
			k.add(pair, false) // perhaps the rest of the value above
		} else if !strings.HasPrefix(key, "#") {
			k.add(value, true)
			k.add(strings.Trim(value, `"'`), true)
		}
	}
	sources := scalars(node, "files")
	for i, source := range sources {
		sources[i] = source[strings.Index(source, "=")+1:]
	}
	for _, content := range k.read(dir, sources) {
		k.add(content, true)
	}
}

// read returns the files that a file in dir names. The paths of a plugin config start at whichever
// kustomization uses it, so one that leads nowhere from dir stands for every file that ends so.
func (k *Known) read(dir string, names []string) []string {
	var contents []string
	source := k.files.Source()
	for _, name := range names {
		candidates := []string{path.Join(dir, name)}
		if _, err := tree.Resolve(source, path.Join(tree.Mount, candidates[0]), nil); err != nil {
			candidates = slices.DeleteFunc(k.files.Paths(), func(p string) bool { return !strings.HasSuffix("/"+p, path.Join("/", name)) })
		}
		for _, candidate := range candidates {
			real, _ := tree.Resolve(source, path.Join(tree.Mount, candidate), nil)
			data, _ := source.Read(real)
			contents = append(contents, string(data))
		}
	}
	return contents
}

func (k *Known) add(value string, certain bool) {
	if value = strings.TrimSpace(value); value != "" {
		k.values[value] = k.values[value] || certain
	}
}
