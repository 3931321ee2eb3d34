package ignore

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// The keys of argocd-cm that hold ignore rules.
const (
	customizationsKey = "resource.customizations"
	ignoreKeyPrefix   = customizationsKey + ".ignoreDifferences."
	compareOptionsKey = "resource.compareoptions"
)

func isArgoSettings(configMap *yaml.Node) bool {
	return yamlnode.Text(configMap, "metadata", "name") == "argocd-cm" ||
		slices.ContainsFunc(keysOf(yamlnode.Get(configMap, "data")), func(key string) bool {
			return strings.HasPrefix(key, customizationsKey) || key == compareOptionsKey
		})
}

// keysOf returns the keys of a mapping, with those that it merges.
func keysOf(mapping *yaml.Node) []string {
	var keys []string
	for _, field := range slices.Backward(yamlnode.Fields(mapping)) {
		keys = append(keys, field.Key.Value)
	}
	return keys
}

// overrides holds a rule for each GROUP/KIND or KIND.
type overrides map[string]source

func (o overrides) read(f file, target string, value *yaml.Node) error {
	inner, node, err := f.embedded(value)
	if err == nil {
		o[target], err = inner.rule(node, listKeys)
	}
	return err
}

func (r *reader) settings(configMap *yaml.Node) error {
	data, found := yamlnode.Get(configMap, "data"), overrides{}
	if older := yamlnode.Get(data, customizationsKey); older != nil {
		inner, targets, err := r.embedded(older)
		if err != nil {
			return err
		}
		for _, target := range keysOf(targets) {
			if value := yamlnode.Get(targets, target, "ignoreDifferences"); value != nil {
				if err := found.read(inner, target, value); err != nil {
					return err
				}
			}
		}
	}
	for _, key := range keysOf(data) {
		target, isRule := strings.CutPrefix(key, ignoreKeyPrefix)
		switch {
		case !isRule:
			continue
		case target == "" || strings.Count(target, "_") > 1:
			return fmt.Errorf("%s: %s must end in GROUP_KIND, KIND or all", r.at(yamlnode.Get(data, key)), key)
		case target == "all":
			target = "*/*"
		}
		if err := found.read(r.file, strings.Replace(target, "_", "/", 1), yamlnode.Get(data, key)); err != nil {
			return err
		}
	}
	for _, target := range slices.Sorted(maps.Keys(found)) {
		r.systemRules = append(r.systemRules, scoped(found[target], target)...)
	}
	return r.statusRule(configMap)
}

// scoped aims a rule at its target. Argo CD looks managers up by the exact text GROUP/KIND or */*,
// so under any other target they become a rule of their own that does nothing.
func scoped(rule source, target string) []source {
	group, kind, hasGroup := strings.Cut(target, "/")
	if !hasGroup {
		group, kind = "", target
	}
	rule.Group, rule.Kind, rule.argo = &group, kind, true
	if target == "*/*" || hasGroup && !strings.ContainsAny(target, "*?[{") {
		return []source{rule}
	}
	idle := source{
		Rule: Rule{Group: &group, Kind: kind, ManagedFieldsManagers: rule.ManagedFieldsManagers}, origin: rule.origin, argo: true,
		inert: "in argocd-cm, Argo CD applies managers only under all or an exact GROUP_KIND, which is _KIND for the core group",
	}
	rule.ManagedFieldsManagers = nil
	return []source{idle, rule}
}

// statusRule follows Argo CD 3, which ignores every status unless it is told otherwise.
func (r *reader) statusRule(configMap *yaml.Node) error {
	origin, setting := r.at(configMap), ""
	if value := yamlnode.Get(configMap, "data", compareOptionsKey); value != nil {
		inner, options, err := r.embedded(value)
		if err != nil {
			return err
		}
		if field := yamlnode.Get(options, "ignoreResourceStatusField"); field != nil {
			origin, setting = inner.at(field), field.Value
		}
	}
	rule := Rule{Group: new("*"), Kind: "*", JSONPointers: []string{"/status"}, Reason: "Argo CD's ignoreResourceStatusField"}
	switch setting {
	case "none", "off", "false", "no":
		return nil
	case "crd":
		rule.Group, rule.Kind = new("apiextensions.k8s.io"), "CustomResourceDefinition"
	}
	r.systemRules = append(r.systemRules, source{Rule: rule, origin: func(string, int) string { return origin }, implied: true})
	return nil
}
