package kustomization

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// configText is a stream of plugin configs, and the directory of the kustomization that runs them.
type configText struct {
	data   []byte
	loader string
}

// Call is how a config runs an exec function.
type Call struct {
	// Path is the program, as an absolute path in the Source.
	Path string
	// Env names the variables that the config sets.
	Env []string
}

// Calls returns the exec functions that a build could run with plugins on. Any other plugin is then looked for
// under the plugin home only, or is a container whose image does not exist. It is an error if that is not certain:
// this admits the plain spellings of a config, and refuses all that kustomize could read in another way than we do.
func (r *Reach) Calls() (calls []Call, err error) {
	if r.editsConfigs || r.RemoteConfigs {
		return nil, errors.New("builds or fetches its own plugin configs")
	}
	for _, text := range r.configs {
		docs, err := yamlnode.Nodes(text.data)
		if err != nil || oddSeparator.Match(text.data) {
			return nil, errors.New("has a plugin config that is not plain YAML")
		}
		c := callReader{loader: text.loader}
		for _, doc := range docs {
			yamlnode.Walk(doc, c.read)
		}
		if c.err != nil {
			return nil, c.err
		}
		calls = append(calls, c.calls...)
	}
	return calls, nil
}

var (
	// oddSeparator ends a document for kustomize, but not for YAML.
	oddSeparator = regexp.MustCompile(`\n---\S`)
	// typeName cannot climb out of the plugin home, whose directories an apiVersion and a kind name.
	typeName = regexp.MustCompile(`^(\w+([./-]\w+)*)?$`)
	// exampleImage is on a host that is reserved for examples, so that not even a real docker could pull it.
	exampleImage = regexp.MustCompile(`^example\.com/\w[\w./:@-]*$`)
	// functionKey is any place where a release looks for a function or its container.
	functionKey = regexp.MustCompile(`(?i)^(configFn|config\.(kubernetes|k8s)\.io/(function|container))$`)
)

// collectingFields of a kustomization pass on the configs that it lists, and cannot make one run another program.
var collectingFields = []string{"apiVersion", "kind", "resources", "namePrefix", "nameSuffix", "namespace"}

func editsConfigs(k *yaml.Node) bool {
	return slices.ContainsFunc(yamlnode.Fields(k), func(f yamlnode.Field) bool { return !slices.Contains(collectingFields, f.Key.Value) })
}

type callReader struct {
	loader string
	calls  []Call
	err    error
}

func (c *callReader) refuseIf(refused bool, format string, args ...any) {
	if refused && c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

func (c *callReader) read(n *yaml.Node) {
	c.refuseIf(n.Kind == yaml.AliasNode || n.Style&yaml.TaggedStyle != 0, "has an alias or a tag in a plugin config")
	for i := 0; yamlnode.IsMap(n) && i+1 < len(n.Content); i += 2 {
		key, value := n.Content[i].Value, n.Content[i+1]
		switch {
		case strings.EqualFold(key, "apiVersion"), strings.EqualFold(key, "kind"):
			c.refuseIf(!typeName.MatchString(value.Value), "has a plugin config with the %s %q", key, value.Value)
		case functionKey.MatchString(key):
			c.refuseIf(!strings.HasSuffix(key, "/function") || value.Kind != yaml.ScalarNode, "has a function under %s", key)
			c.readFunction(value.Value)
		}
	}
}

// functionSpec is all that a function's annotation may say.
type functionSpec struct {
	Exec *struct {
		Path string   `yaml:"path"`
		Args []string `yaml:"args"`
		Envs []string `yaml:"envs"`
	} `yaml:"exec"`
	Container *struct {
		Image   string              `yaml:"image"`
		Network bool                `yaml:"network"`
		Mounts  []map[string]string `yaml:"mounts"`
		Envs    []string            `yaml:"envs"`
	} `yaml:"container"`
	DeferFailure bool `yaml:"deferFailure"`
}

func (c *callReader) readFunction(annotation string) {
	var spec functionSpec
	root, err := yamlnode.Decode("", []byte(annotation), &spec)
	isPlain := err == nil && !yamlnode.HasAliases(root) && (spec.Exec != nil || spec.Container != nil)
	c.refuseIf(!isPlain, "has a function that is not a plain exec or container function")
	if spec.Container != nil {
		c.refuseIf(!exampleImage.MatchString(spec.Container.Image), "would run the image %q, which is not on example.com", spec.Container.Image)
	}
	if spec.Exec == nil {
		return
	}
	program := spec.Exec.Path
	c.refuseIf(!strings.Contains(program, "/") || path.IsAbs(program), "would run %q", program)
	call := Call{Path: path.Join(c.loader, program)}
	for _, setting := range spec.Exec.Envs {
		name, _, _ := strings.Cut(setting, "=")
		call.Env = append(call.Env, name)
	}
	c.calls = append(c.calls, call)
}
