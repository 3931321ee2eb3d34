package ignore

import (
	"cmp"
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
	return s.AddDocuments(path, data)
}

// AddDocuments is AddFile for what has been read already. path names it in errors.
func (s *Set) AddDocuments(path string, data []byte) error {
	data = text.Decode(data)
	docs, err := documents(data)
	if err != nil {
		return yamlnode.Error(path, err)
	}
	r := reader{file: file{name: path, data: data}, seen: map[*yaml.Node]bool{}}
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

func documents(data []byte) ([]*yaml.Node, error) {
	docs, err := yamlnode.Nodes(data)
	if err != nil {
		return nil, err
	}
	return docs, new(yamlnode.Expansion).Add(yamlnode.List(docs...))
}

// file locates nodes, which may have been parsed from a string inside it.
type file struct {
	name string
	data []byte
	// holder is the line of that string. Its own lines follow only if it is a block.
	holder int
	block  bool
}

func (f file) line(node *yaml.Node) int {
	if f.block {
		return f.holder + node.Line
	}
	return cmp.Or(f.holder, node.Line)
}

func (f file) at(node *yaml.Node) string { return fmt.Sprintf("%s:%d", f.name, f.line(node)) }

// errorAt words a fault of the file's structure, with its likely cause if that is hard to see.
func (f file) errorAt(node *yaml.Node, message string) error {
	return yamlnode.ErrorIn(f.name, f.data, fmt.Errorf("line %d: %s", f.line(node), message))
}

// embedded parses the YAML in a string. An empty string gives an empty mapping.
func (f file) embedded(node *yaml.Node) (file, *yaml.Node, error) {
	if node.Kind != yaml.ScalarNode {
		return f, nil, f.errorAt(node, "expected YAML inside a string, as after |")
	}
	inner := f
	if f.holder == 0 || f.block {
		inner.holder, inner.block = f.holder+node.Line, node.Style&yaml.LiteralStyle != 0
	}
	docs, err := documents([]byte(node.Value))
	switch {
	case err != nil:
		return f, nil, fmt.Errorf("%s: %w", f.at(node), yamlnode.Error("in this string", err))
	case len(docs) == 0 || node.ShortTag() == "!!null":
		return inner, yamlnode.Map(), nil
	case docs[0].Kind != yaml.MappingNode:
		return f, nil, f.errorAt(node, "expected a mapping in this string")
	}
	return inner, docs[0], nil
}

type reader struct {
	file
	// systemRules are argocd-cm's, which Argo CD applies last.
	rules, systemRules []source
	recognised         bool
	seen               map[*yaml.Node]bool
}

func (r *reader) document(doc *yaml.Node) error {
	kind := yamlnode.Text(doc, "kind")
	isArgo := strings.HasPrefix(yamlnode.Text(doc, "apiVersion"), "argoproj.io/")
	switch {
	case yamlnode.IsList(doc):
		return r.list(doc, false)
	case yamlnode.Get(doc, "ignoreDifferences") != nil:
		return r.list(yamlnode.Get(doc, "ignoreDifferences"), false)
	case isArgo && kind == "ApplicationSet":
		return r.list(yamlnode.Get(doc, "spec", "template", "spec", "ignoreDifferences"), true)
	case isArgo && kind == "Application", yamlnode.Get(doc, "spec", "ignoreDifferences") != nil:
		return r.list(yamlnode.Get(doc, "spec", "ignoreDifferences"), true)
	case kind == "ConfigMap" && isArgoSettings(doc):
		r.recognised = true
		return r.settings(doc)
	case strings.HasSuffix(kind, "List"):
		for _, item := range yamlnode.Items(doc, "items") {
			if r.seen[item] { // an alias can make a List its own item
				continue
			}
			r.seen[item] = true
			if err := r.document(item); err != nil {
				return err
			}
		}
	case yamlnode.Get(doc, "apiVersion") == nil:
		return r.errorAt(doc, "expected a list of rules, an Argo CD Application or argocd-cm")
	}
	return nil
}

func (r *reader) list(list *yaml.Node, argo bool) error {
	r.recognised = true
	if list != nil && list.ShortTag() != "!!null" && !yamlnode.IsList(list) {
		return r.errorAt(list, "expected a list of rules")
	}
	for _, node := range yamlnode.Items(list) {
		rule, err := r.rule(yamlnode.Resolve(node), ruleKeys)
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
		return source{}, f.errorAt(node, "a rule is a mapping, such as {jsonPaths: [$.spec.replicas]}")
	}
	for _, field := range slices.Backward(yamlnode.Fields(node)) {
		// A merged mapping may serve other purposes too, so its keys are not checked.
		if key := field.Key; !field.Indirect && !slices.Contains(keys, key.Value) {
			return source{}, f.errorAt(key, fmt.Sprintf("unknown key %q%s", key.Value, text.Suggest(key.Value, keys)))
		}
	}
	src := source{origin: func(language string, index int) string {
		if entries := yamlnode.Items(node, language); index < len(entries) {
			return f.at(entries[index])
		}
		return f.at(node)
	}}
	if err := node.Decode(&src.Rule); err != nil {
		if f.holder > 0 {
			return source{}, fmt.Errorf("%s: %w", f.at(node), yamlnode.Error("in this string", err))
		}
		return source{}, yamlnode.ErrorIn(f.name, f.data, err)
	}
	return src, nil
}
