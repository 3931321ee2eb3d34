package setters

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// config is a setters ConfigMap or a Kptfile.
type config struct {
	Kind     string
	Data     map[string]yaml.Node
	Pipeline struct {
		Mutators []struct {
			Image      string
			ConfigPath string               `yaml:"configPath"`
			ConfigMap  map[string]yaml.Node `yaml:"configMap"`
		}
	}
}

// Load returns the values in from, a ConfigMap or a Kptfile, overridden by those given. from may be "".
func Load(from string, given map[string]string) (map[string]string, error) {
	values := map[string]string{}
	if from != "" {
		if err := loadFile(from, values); err != nil {
			return nil, err
		}
		if len(values) == 0 {
			return nil, fmt.Errorf("%s: holds no setters: expected a ConfigMap with data, or a Kptfile whose pipeline runs apply-setters", from)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		values[name] = given[name]
		if !utf8.ValidString(given[name]) {
			return nil, fmt.Errorf("the value of %q is not UTF-8", name)
		}
	}
	return values, nil
}

func loadFile(name string, values map[string]string) error {
	c, err := readConfig(name)
	if err != nil {
		return err
	}
	if c.Kind != "Kptfile" {
		return addValues(name, c.Data, values)
	}
	for _, function := range c.Pipeline.Mutators {
		path := filepath.FromSlash(function.ConfigPath)
		switch {
		case !strings.Contains(function.Image, "apply-setters"):
		case path == "":
			err = addValues(name, function.ConfigMap, values)
		case len(function.ConfigMap) > 0:
			err = fmt.Errorf("%s: apply-setters has both configMap and configPath", name)
		case !filepath.IsLocal(path):
			err = fmt.Errorf("%s: the configPath %s lies outside the package", name, path)
		default:
			path = filepath.Join(filepath.Dir(name), path)
			var linked config
			linked, err = readConfig(path)
			if err == nil {
				err = addValues(path, linked.Data, values)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readConfig(name string) (config, error) {
	var c config
	data, err := text.ReadFile(name)
	if err != nil {
		return c, err
	}
	var root yaml.Node // a Node takes any key, where a struct would refuse those it does not know
	if _, err := yamlnode.Decode(name, data, &root); err != nil || root.Kind == 0 {
		return c, err
	}
	if err := root.Decode(&c); err != nil {
		return c, yamlnode.ErrorIn(name, text.Decode(data), err)
	}
	return c, nil
}

// addValues takes each scalar as it is written, so that 1.10 keeps its zero. A null is empty, as in apply-setters.
func addValues(file string, data map[string]yaml.Node, values map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(data)) {
		node := yamlnode.Resolve(new(data[name]))
		switch {
		case node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null":
			values[name] = ""
		case node.Kind == yaml.ScalarNode:
			values[name] = node.Value
		case node.Kind == yaml.SequenceNode && isPlainData(node):
			values[name] = inFlow(node)
		default:
			return fmt.Errorf("%s:%d: the value of %q must be text or a list", file, node.Line, name)
		}
	}
	return nil
}
