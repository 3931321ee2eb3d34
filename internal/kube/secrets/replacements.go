package secrets

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/kyaml/utils"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// cut is the part of a value that a replacement takes.
type cut struct {
	delimiter string
	index     int
}

// anyIndex stands for each part.
const anyIndex = -1

func (c cut) of(value string) []string {
	parts := strings.Split(value, c.delimiter)
	switch {
	case c.index == anyIndex:
		return parts
	case c.index < 0 || c.index >= len(parts):
		return nil
	}
	return parts[c.index : c.index+1]
}

// replacement is what matters of one. Fields go by their last key.
type replacement struct {
	// fromSecret says that the source may be a Secret's value.
	fromSecret bool
	sourceKey  string
	cut        cut
	targets    []target
}

type target struct{ key, delimiter string }

// replacementsIn finds those of a kustomization, of a file of replacements, and of a plugin config.
func replacementsIn(text string) (found []replacement) {
	if !strings.Contains(text, "targets") {
		return nil
	}
	for _, doc := range split(text) {
		if isCRD(doc) || !strings.Contains(doc, "targets") || !strings.Contains(doc, "source") {
			continue
		}
		stream := yamlnode.Parse([]byte(doc))
		if stream == nil {
			continue
		}
		yamlnode.Walk(stream, func(n *yaml.Node) {
			if yamlnode.IsMap(n) && setting(n, "source", "fieldPath") != "" {
				found = append(found, readReplacement(n))
			} else if n.Style != 0 && len(n.Value) < len(doc) { // an inline config
				found = append(found, replacementsIn(n.Value)...)
			}
		})
	}
	return found
}

func setting(n *yaml.Node, keys ...string) string {
	if values := yamlnode.All(n, keys...); len(values) > 0 {
		return yamlnode.Text(values[0])
	}
	return ""
}

func readReplacement(n *yaml.Node) replacement {
	field, kind := setting(n, "source", "fieldPath"), setting(n, "source", "kind")
	index, _ := strconv.Atoi(setting(n, "source", "options", "index")) // left out, it is 0
	r := replacement{
		fromSecret: (kind == "" || kind == "Secret") && isPayloadPointer(yamlnode.Plain("/"+strings.TrimPrefix(field, "."))),
		sourceKey:  lastKey(field),
		cut:        cut{delimiter: setting(n, "source", "options", "delimiter"), index: index},
	}
	for _, t := range yamlnode.All(n, "targets") {
		for _, field := range yamlnode.All(t, "fieldPaths") {
			r.targets = append(r.targets, target{key: lastKey(yamlnode.Text(field)), delimiter: setting(t, "options", "delimiter")})
		}
	}
	return r
}

// lastKey passes over the steps of a field path that choose the elements of a list.
func lastKey(fieldPath string) string {
	for _, step := range slices.Backward(utils.SmarterPathSplitter(fieldPath, ".")) {
		if strings.Trim(step, "0123456789*-") != "" && !strings.Contains(step, "=") {
			return step
		}
	}
	return ""
}

// follow notes where replacements take Secrets' values, also by way of other fields.
func (k *Known) follow(replacements []replacement) {
	bySource := map[string][]replacement{}
	var due []replacement
	for _, r := range replacements {
		if r.fromSecret {
			due = append(due, r)
		} else {
			r.cut.index = anyIndex // the value may lie anywhere in the source
			bySource[r.sourceKey] = append(bySource[r.sourceKey], r)
		}
	}
	for ; len(due) > 0; due = due[1:] {
		if c := due[0].cut; c.delimiter != "" {
			k.cuts[c] = true
		}
		for _, t := range due[0].targets {
			if !slices.Contains(k.targets[t.key], t.delimiter) {
				k.targets[t.key] = append(k.targets[t.key], t.delimiter)
			}
			due = append(due, bySource[t.key]...)
			delete(bySource, t.key)
		}
	}
}
