// Package kustomization finds what a build could read, without running it.
package kustomization

import (
	"cmp"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	k8syaml "sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// FileNames are the names that kustomize looks for in a directory.
var FileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// Role says what kustomize does with a reference.
type Role int

// The roles of a reference.
const (
	Resource  Role = iota // a manifest, or a directory to build
	Base                  // a directory under the deprecated bases field
	Component             // a directory applied to its consumer
	Plugin                // a generator, transformer or validator config, or a directory that builds some
	Patch                 // a patch file
	Data                  // any other file
	Chart                 // a Helm chart's directory, read whole
	HelmHome              // a directory that helm may read and write
)

// Builds reports whether a reference in this role may be a directory that kustomize builds.
func (r Role) Builds() bool { return r == Resource || r == Base || r == Component || r == Plugin }

// Reference is a path or URL as a kustomization or a built-in plugin's config spells it.
type Reference struct {
	Path string
	Role Role
	// Repo is where a Chart is pulled from if none of Path and Fallback exists.
	Repo, Fallback string
	// Name and Version are a Chart's.
	Name, Version string
	// Flag is a Chart's release name if helm would read it as a flag with a value, such as
	// --post-renderer=sh. Releases before v5.8.2 pass it on unchecked.
	Flag string
	// HelmBin is the program that a Chart asks for in place of helm. Releases before v4.1.0 run it.
	HelmBin string
}

// documents returns the documents before the first that is malformed. The engine reports the error.
func documents(data []byte) []*yaml.Node {
	roots, err := yamlnode.Nodes(data)
	if err != nil && len(roots) == 0 {
		// Kustomize's reader of kustomizations stops at the end of the first document, where ours looks ahead.
		first, _ := k8syaml.YAMLToJSON(data)
		roots, _ = yamlnode.Nodes(first)
	}
	return roots
}

// texts returns the strings under nested keys of a kustomization or a plugin config. It is as lenient
// as any kustomize release: a repeated key counts each time.
func texts(n *yaml.Node, keys ...string) []string {
	var found []string
	for _, value := range yamlnode.All(n, keys...) {
		var s string
		if value.Kind == yaml.ScalarNode && value.Decode(&s) == nil && s != "" {
			found = append(found, s)
		}
	}
	return found
}

// setting returns the one of those strings that kustomize goes by, or "".
func setting(n *yaml.Node, keys ...string) string {
	if found := texts(n, keys...); len(found) > 0 {
		return found[len(found)-1]
	}
	return ""
}

// references collects what one kustomization or plugin config names.
type references struct {
	// file holds them.
	file string
	list []Reference
	// nodes are the scalars that were read as paths, or as inline configs.
	nodes []*yaml.Node
	// configs are the texts that were read as plugin configs, whether or not they are any.
	configs [][]byte
	// external is set by a plugin that is not built in, which could read anything.
	external bool
	// seesName is set by a plugin that can put the name of its kustomization's directory in the output.
	seesName bool
}

// texts is the package's texts, for a field that names files.
func (r *references) texts(n *yaml.Node, keys ...string) []string {
	r.nodes = append(r.nodes, yamlnode.All(n, keys...)...)
	return texts(n, keys...)
}

func (r *references) add(role Role, paths []string) {
	for _, p := range paths {
		r.list = append(r.list, Reference{Path: p, Role: role})
	}
}

func (r *references) fromKustomization(k *yaml.Node) {
	r.add(Resource, r.texts(k, "resources"))
	r.add(Base, r.texts(k, "bases"))
	r.add(Component, r.texts(k, "components"))
	r.add(Patch, r.texts(k, "patchesStrategicMerge"))
	r.add(Patch, r.texts(k, "patches"))
	r.add(Patch, r.texts(k, "patches", "path"))
	r.add(Patch, r.texts(k, "patchesJson6902", "path"))
	r.add(Data, r.texts(k, "crds"))
	r.add(Data, r.texts(k, "configurations"))
	r.add(Data, r.texts(k, "openapi", "path"))
	r.add(Data, r.texts(k, "replacements", "path"))
	for _, generator := range append(yamlnode.All(k, "configMapGenerator"), yamlnode.All(k, "secretGenerator")...) {
		r.fromGenerator(generator)
	}
	r.add(HelmHome, r.texts(k, "helmGlobals", "configHome"))
	// The deprecated field's chartHome serves the charts of both fields, unless there are helmGlobals.
	home := cmp.Or(setting(k, "helmChartInflationGenerator", "chartHome"), "charts")
	if len(yamlnode.All(k, "helmGlobals")) > 0 {
		home = cmp.Or(setting(k, "helmGlobals", "chartHome"), "charts")
	}
	for _, chart := range append(yamlnode.All(k, "helmCharts"), yamlnode.All(k, "helmChartInflationGenerator")...) {
		r.fromChart(chart, home)
	}
	for _, field := range []string{"generators", "transformers", "validators"} {
		for _, entry := range r.texts(k, field) {
			if !r.fromPluginConfigs([]byte(entry)) {
				r.add(Plugin, []string{entry})
			}
		}
	}
}

func (r *references) fromGenerator(generator *yaml.Node) {
	for _, source := range r.texts(generator, "files") {
		if _, file, keyed := strings.Cut(source, "="); keyed {
			source = file
		}
		r.add(Data, []string{source})
	}
	r.add(Data, r.texts(generator, "envs"))
	r.add(Data, r.texts(generator, "env"))
}

func (r *references) fromChart(chart *yaml.Node, home string) {
	name := cmp.Or(setting(chart, "name"), setting(chart, "chartName"))
	ref := Reference{Role: Chart, Path: home + "/" + name, Repo: cmp.Or(setting(chart, "repo"), setting(chart, "chartRepoUrl"))}
	ref.Name, ref.Version = name, cmp.Or(setting(chart, "version"), setting(chart, "chartVersion"))
	// Since v5.3.0 a chart with a repo and a version is kept under name-version.
	if ref.Version != "" && ref.Repo != "" {
		ref.Path, ref.Fallback = home+"/"+name+"-"+ref.Version+"/"+name, ref.Path
	}
	ref.HelmBin = setting(chart, "helmBin")
	for _, release := range texts(chart, "releaseName") {
		if strings.HasPrefix(release, "-") && !flagWithoutValue.MatchString(release) {
			ref.Flag = release
		}
	}
	r.list = append(r.list, ref)
	r.fromChartValues(chart)
	r.add(HelmHome, r.texts(chart, "configHome"))
	r.add(HelmHome, r.texts(chart, "helmHome"))
}

func (r *references) fromChartValues(chart *yaml.Node) {
	r.add(Data, r.texts(chart, "valuesFile"))
	r.add(Data, r.texts(chart, "values"))
	r.add(Data, r.texts(chart, "additionalValuesFiles"))
}

// fromPluginFiles reads the keys under which a built-in plugin other than Helm's names a file.
func (r *references) fromPluginFiles(config *yaml.Node) {
	r.add(Patch, r.texts(config, "path"))
	r.add(Patch, r.texts(config, "paths"))
	r.add(Data, r.texts(config, "replacements", "path"))
	r.add(Data, r.texts(config, "targetFilePath"))
	r.fromGenerator(config)
}

// The keys of a plugin config that this file reads, for rewrites.go. A fileKey's value is a whole path.
// The otherKeys decide what kind of config it is, or make up a chart's path between them.
var (
	fileKeys = []string{
		"path", "paths", "replacements", "targetFilePath", "files", "envs", "env", "valuesFile", "values", "additionalValuesFiles",
	}
	otherKeys = []string{
		"apiVersion", "kind", "items",
		"name", "chartName", "chartHome", "repo", "chartRepoUrl", "version", "chartVersion", "releaseName", "helmBin", "configHome", "helmHome",
	}
)

// fromPluginConfigs reads a stream of plugin configs, and reports whether data was one.
func (r *references) fromPluginConfigs(data []byte) bool {
	r.configs = append(r.configs, data)
	configs, found := documents(data), false
	for i := 0; i < len(configs) && i < maxConfigs; i++ {
		config := configs[i]
		if config.Kind != yaml.MappingNode {
			continue // such as a config that is commented out
		}
		found = true
		if strings.HasSuffix(setting(config, "kind"), "List") {
			configs = append(configs, yamlnode.All(config, "items")...)
			continue
		}
		r.fromPluginConfig(config)
	}
	return found
}

func (r *references) fromPluginConfig(config *yaml.Node) {
	r.external = r.external || setting(config, "apiVersion") != "builtin"
	r.seesName = r.seesName || setting(config, "kind") == "ValueAddTransformer"
	r.fromPluginFiles(config)
	if setting(config, "kind") == "HelmChartInflationGenerator" {
		r.fromChart(config, cmp.Or(setting(config, "chartHome"), "charts"))
	}
}

// maxConfigs ends a List whose items alias the list itself.
const maxConfigs = 100_000

var (
	flagWithoutValue = regexp.MustCompile(`^--[a-z-]+$`)
	// alwaysRemote is fetched even if a local file has that name.
	alwaysRemote = regexp.MustCompile(`(?i)^(git::)?(https?|ssh|git|file)://`)
	// remoteUnlessFile is cloned even if there is a directory of that name.
	remoteUnlessFile = regexp.MustCompile(`(?i)^github\.com/[^/]+/[^/]`)
	// remoteUnlessLocal is cloned only if no such file exists: github.com-sa.yaml is a fine file name.
	remoteUnlessLocal = regexp.MustCompile(`(?i)^(git::|gh:|github\.com[:/]|[a-z][\w.-]*@[\w.-]+[:/]|` +
		`[\w-]+(\.[\w-]+)+/.*(\.git\b|//|\?(ref|version)=))`)
)
