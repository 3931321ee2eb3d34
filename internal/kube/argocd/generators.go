package argocd

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dario.cat/mergo"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// parameters fill a template once. Without Go templates, the keys are flat and the values are strings.
type parameters = map[string]any

type generator struct {
	List *struct {
		Elements     []parameters
		ElementsYaml string
	}
	Git           *gitGenerator
	Matrix, Merge *struct {
		Generators []any
		MergeKeys  []string
	}
	Selector selector
}

// generate runs a generator. The second of a matrix is given each result of the first, as outer.
func (x expansion) generate(doc any, outer parameters) (sets []parameters, err error) {
	values := manifest.Field(doc, "git", "values")
	if len(outer) > 0 {
		doc = manifest.Clone(doc)
		git, _ := manifest.Field(doc, "git").(map[string]any)
		delete(git, "values") // those may also name the generator's own parameters
		if doc, err = x.fill(doc, outer); err != nil {
			return nil, err
		}
	}
	var g generator
	if err := manifest.Decode(doc, &g); err != nil {
		return nil, err
	}
	switch {
	case g.List != nil:
		sets, err = x.list(g.List.Elements, g.List.ElementsYaml)
	case g.Git != nil:
		sets, err = x.git(*g.Git, values, outer)
	case g.Matrix != nil:
		sets, err = x.matrix(g.Matrix.Generators)
	case g.Merge != nil:
		sets, err = x.merge(g.Merge.Generators, g.Merge.MergeKeys)
	default:
		return nil, otherGenerator(doc)
	}
	return slices.DeleteFunc(sets, func(p parameters) bool { return !g.Selector.matches(flatten(p)) }), err
}

func otherGenerator(doc any) error {
	fields, _ := doc.(map[string]any)
	kinds := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool { return key == "selector" })
	switch {
	case len(kinds) == 0:
		return Beyond{Reason: "has a generator that is empty"}
	case strings.HasPrefix(kinds[0], "cluster"):
		return Beyond{Reason: "its " + kinds[0] + " generator needs a cluster"}
	}
	return Beyond{Reason: "its " + kinds[0] + " generator needs a service outside the repository"}
}

func (x expansion) list(elements []parameters, more string) ([]parameters, error) {
	for i, element := range elements {
		if x.GoTemplate {
			break
		}
		elements[i] = flatten(element)
		for key, value := range element {
			if _, isString := value.(string); !isString && key != "values" {
				return nil, fmt.Errorf("the list's %s is not a string, which needs goTemplate", key)
			}
		}
	}
	var written []parameters
	if err := yaml.Unmarshal([]byte(more), &written); err != nil {
		return nil, fmt.Errorf("elementsYaml: %w", err)
	}
	return append(elements, written...), nil
}

func (x expansion) matrix(generators []any) (sets []parameters, err error) {
	if len(generators) != 2 {
		return nil, errors.New("a matrix takes exactly two generators")
	}
	firsts, err := x.generate(generators[0], nil)
	if err != nil {
		return nil, err
	}
	for _, first := range firsts {
		seconds, err := x.generate(generators[1], first)
		if err != nil {
			return nil, err
		}
		if len(sets)+len(seconds) > maxParameterSets {
			return nil, fmt.Errorf("the matrix is larger than the limit of %d", maxParameterSets)
		}
		for _, second := range seconds {
			for key, value := range first {
				if other, twice := second[key]; twice && !x.GoTemplate && !manifest.Equal(value, other) {
					return nil, fmt.Errorf("both generators of the matrix set %s", key)
				}
			}
			if err := mergo.Merge(&second, manifest.Clone(first), mergo.WithOverride); err != nil {
				return nil, err
			}
			sets = append(sets, second)
		}
	}
	return sets, nil
}

// merge lets each later generator override the results of the first that have the same values under some keys.
func (x expansion) merge(generators []any, keys []string) (sets []parameters, err error) {
	if len(generators) < 2 || len(keys) == 0 {
		return nil, errors.New("a merge takes mergeKeys, and at least two generators")
	}
	identity := func(p parameters) (values string) {
		for _, key := range keys {
			values += manifest.Inline(p[key]) + "\n"
		}
		return values
	}
	if sets, err = x.generate(generators[0], nil); err != nil {
		return nil, err
	}
	places := map[string]int{}
	for i, p := range sets {
		places[identity(p)] = i
	}
	for _, generator := range generators[1:] {
		overrides, err := x.generate(generator, nil)
		if err != nil {
			return nil, err
		}
		for _, override := range overrides {
			if i, matches := places[identity(override)]; matches {
				err = errors.Join(err, mergo.Merge(&sets[i], override, mergo.WithOverride))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// flatten joins nested keys with dots, and makes each value a string.
func flatten(p parameters) parameters {
	flat := parameters{}
	var add func(prefix string, v any)
	add = func(prefix string, v any) {
		switch v := v.(type) {
		case map[string]any:
			for key, field := range v {
				add(prefix+"."+key, field)
			}
		case []any:
			for i, item := range v {
				add(fmt.Sprint(prefix, ".", i), item)
			}
		default:
			flat[prefix[1:]] = fmt.Sprint(v)
		}
	}
	add("", p)
	return flat
}

// selector is a label selector without Kubernetes' rules for a label's spelling, which a path or a URL would break.
type selector struct {
	MatchLabels      map[string]string
	MatchExpressions []struct {
		Key, Operator string
		Values        []string
	}
}

func (s selector) matches(flat parameters) bool {
	for key, value := range s.MatchLabels {
		if flat[key] != value {
			return false
		}
	}
	for _, e := range s.MatchExpressions {
		value, exists := flat[e.Key].(string)
		listed := exists && slices.Contains(e.Values, value)
		if !map[string]bool{"In": listed, "NotIn": !listed, "Exists": exists, "DoesNotExist": !exists}[e.Operator] {
			return false
		}
	}
	return true
}
