package ignore

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Load returns the rules of --ignore and --ignore-file.
func Load(paths, files []string) (*Set, error) {
	var s Set
	for _, file := range files {
		if err := s.AddFile(file); err != nil {
			return nil, err
		}
	}
	for _, path := range paths {
		if err := s.Add("--ignore", Rule{JSONPaths: []string{path}}); err != nil {
			return nil, err
		}
	}
	return &s, nil
}

// AddFile appends the rules of a YAML or JSON file. Its documents may be lists of rules, bare or
// under ignoreDifferences, and Argo CD's Applications, ApplicationSets and argocd-cm.
func (s *Set) AddFile(path string) error {
	data, err := text.ReadFile(path)
	if err != nil {
		return err
	}
	if data, err = text.Decode(data); err != nil {
		return text.FileError(path, err)
	}
	docs, err := yamlnode.Nodes(data)
	if err != nil {
		return yamlnode.Error(path, err)
	}
	r := reader{file: file{name: path}}
	for _, doc := range docs {
		if err := r.document(doc); err != nil {
			return err
		}
	}
	if !r.recognised && len(docs) > 0 {
		return fmt.Errorf("%s: holds no ignore rules: expected a list of rules, an Argo CD Application or argocd-cm", path)
	}
	return s.add(slices.Concat(r.rules, r.systemRules))
}

// file locates nodes, which may have been parsed from a string inside it.
type file struct {
	name string
	// holder is the line of that string. Its own lines follow only if it is a block.
	holder int
	block  bool
}

func (f file) at(node *yaml.Node) string {
	line := node.Line
	if f.block {
		line += f.holder
	} else if f.holder > 0 {
		line = f.holder
	}
	return fmt.Sprintf("%s:%d", f.name, line)
}

// embedded parses the YAML in a string. An empty string gives an empty mapping.
func (f file) embedded(node *yaml.Node) (file, *yaml.Node, error) {
	if node.Kind != yaml.ScalarNode {
		return f, nil, fmt.Errorf("%s: expected YAML inside a string, as after |", f.at(node))
	}
	inner := f
	if f.holder == 0 || f.block {
		inner.holder, inner.block = f.holder+node.Line, node.Style&yaml.LiteralStyle != 0
	}
	docs, err := yamlnode.Nodes([]byte(node.Value))
	switch {
	case err != nil:
		return f, nil, fmt.Errorf("%s: in this string: %s", f.at(node), strings.TrimPrefix(err.Error(), "yaml: "))
	case len(docs) == 0 || node.ShortTag() == "!!null":
		return inner, &yaml.Node{Kind: yaml.MappingNode}, nil
	case docs[0].Kind != yaml.MappingNode:
		return f, nil, fmt.Errorf("%s: expected a mapping in this string", f.at(node))
	}
	return inner, docs[0], nil
}

type reader struct {
	file
	// systemRules are argocd-cm's, which Argo CD applies last.
	rules, systemRules []source
	recognised         bool
}

func (r *reader) document(doc *yaml.Node) error {
	kind := child(doc, "kind").Value
	isArgo := strings.HasPrefix(child(doc, "apiVersion").Value, "argoproj.io/")
	switch {
	case doc.Kind == yaml.SequenceNode:
		return r.list(doc, false)
	case child(doc, "ignoreDifferences").Kind != 0:
		return r.list(child(doc, "ignoreDifferences"), false)
	case isArgo && kind == "ApplicationSet":
		return r.list(child(doc, "spec", "template", "spec", "ignoreDifferences"), true)
	case isArgo && kind == "Application", child(doc, "spec", "ignoreDifferences").Kind != 0:
		return r.list(child(doc, "spec", "ignoreDifferences"), true)
	case kind == "ConfigMap" && isArgoSettings(doc):
		r.recognised = true
		return r.settings(doc)
	case strings.HasSuffix(kind, "List"):
		for _, item := range child(doc, "items").Content {
			if err := r.document(item); err != nil {
				return err
			}
		}
	case child(doc, "apiVersion").Kind == 0:
		return fmt.Errorf("%s: expected a list of rules, an Argo CD Application or argocd-cm", r.at(doc))
	}
	return nil
}

func (r *reader) list(list *yaml.Node, argo bool) error {
	r.recognised = true
	if !isAbsent(list) && list.Kind != yaml.SequenceNode {
		return fmt.Errorf("%s: expected a list of rules", r.at(list))
	}
	for _, node := range list.Content {
		rule, err := r.rule(resolve(node), ruleKeys)
		if err != nil {
			return err
		}
		rule.argo = argo
		r.rules = append(r.rules, rule)
	}
	return nil
}

var (
	listKeys = []string{jsonPaths, jsonPointers, jqPaths, managers}
	ruleKeys = append([]string{"group", "kind", "name", "namespace", "reason"}, listKeys...)
)

// rule reads a mapping that may have the given keys.
func (f file) rule(node *yaml.Node, keys []string) (source, error) {
	if node.Kind != yaml.MappingNode {
		return source{}, fmt.Errorf("%s: a rule is a mapping, such as {jsonPaths: [$.spec.replicas]}", f.at(node))
	}
	for i := 0; i < len(node.Content); i += 2 {
		if key := node.Content[i]; !slices.Contains(keys, key.Value) && key.ShortTag() != "!!merge" {
			return source{}, fmt.Errorf("%s: unknown key %q%s", f.at(key), key.Value, text.Suggest(key.Value, keys))
		}
	}
	src := source{origin: func(language string, index int) string {
		if entries := child(node, language).Content; index < len(entries) {
			return f.at(entries[index])
		}
		return f.at(node)
	}}
	if err := node.Decode(&src.Rule); err != nil {
		if f.holder > 0 {
			return source{}, fmt.Errorf("%s: %w", f.at(node), yamlnode.Error("in this string", err))
		}
		return source{}, yamlnode.Error(f.name, err)
	}
	return src, nil
}

// child returns the node under nested keys, or a zero node.
func child(node *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		next := &yaml.Node{}
		for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
			if node.Content[i].Value == key {
				next = resolve(node.Content[i+1])
			}
		}
		node = next
	}
	return node
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isAbsent(node *yaml.Node) bool { return node.Kind == 0 || node.ShortTag() == "!!null" }
