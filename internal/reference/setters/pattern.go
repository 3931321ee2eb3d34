package setters

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// A pattern is the rest of a setter comment: the whole value, with references such as ${tag} in it.
var reference = regexp.MustCompile(`\$\{[^}\n]*\}`)

func nameOf(reference string) string { return reference[len("${") : len(reference)-len("}")] }

// given lists the setters of a pattern that have a value, each once.
func (p *Plan) given(pattern string) []string {
	var names []string
	for _, ref := range reference.FindAllString(pattern, -1) {
		name := nameOf(ref)
		p.named[name] = true
		if _, ok := p.values[name]; ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// expand fills a pattern in one pass, so that a ${…} within a value stays as it is. A setter that
// was not given keeps its part of the old value.
func (p *Plan) expand(pattern, old string) (string, error) {
	var missing []string
	current := currentValues(pattern, old)
	expanded := reference.ReplaceAllStringFunc(pattern, func(ref string) string {
		if value, ok := p.values[nameOf(ref)]; ok {
			return value
		}
		if current[ref] == "" && !slices.Contains(missing, ref) {
			missing = append(missing, ref)
		}
		return current[ref]
	})
	if len(missing) > 0 {
		return "", fmt.Errorf("values for setters %v must be provided: the field's value does not fit the pattern %s", missing, pattern)
	}
	return expanded, nil
}

// currentValues reads each reference's value out of a field, by apply-setters' rule: a greedy match
// anywhere in the field, in which no value is empty.
func currentValues(pattern, field string) map[string]string {
	literals := reference.Split(pattern, -1)
	for i, literal := range literals {
		literals[i] = regexp.QuoteMeta(literal)
	}
	shape, err := regexp.Compile("(?s)" + strings.Join(literals, "(.*)"))
	if err != nil {
		return nil
	}
	match := shape.FindStringSubmatch(field)
	if match == nil || slices.Contains(match, "") {
		return nil
	}
	values := map[string]string{}
	for i, ref := range reference.FindAllString(pattern, -1) {
		values[ref] = match[i+1]
	}
	return values
}

// expandList returns the list that a pattern stands for. An empty value is an empty list.
func (p *Plan) expandList(pattern string) (*yaml.Node, error) {
	if reference.FindString(pattern) != pattern {
		return nil, fmt.Errorf("invalid setter pattern for array node: %q: a list takes one setter and nothing else", pattern)
	}
	value := p.values[nameOf(pattern)]
	if strings.TrimSpace(value) == "" {
		return yamlnode.List(), nil
	}
	docs, err := yamlnode.Nodes([]byte(value))
	switch {
	case err != nil || len(docs) != 1 || docs[0].Kind != yaml.SequenceNode:
		return nil, fmt.Errorf("input to array setter must be an array of values, such as %s='[a, b]'", nameOf(pattern))
	case !isPlainData(docs[0]):
		return nil, errors.New("the new list may not have aliases, tags, or keys that are lists or mappings")
	}
	return docs[0], nil
}

// isPlainData reports whether a node means the same wherever it is written.
func isPlainData(node *yaml.Node) bool {
	for i, child := range node.Content {
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; isKey && child.Kind != yaml.ScalarNode || !isPlainData(child) {
			return false
		}
	}
	return node.Kind != yaml.AliasNode && node.Style&yaml.TaggedStyle == 0
}
