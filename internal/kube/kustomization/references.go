// Package kustomization finds what a build could read, without running it.
package kustomization

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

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
	// Flag is a Chart's release name if helm would read it as a flag with a value, such as
	// --post-renderer=sh. Releases before v5.8.2 pass it on unchecked.
	Flag string
	// HelmBin is the program that a Chart asks for in place of helm. Releases before v4.1.0 run it.
	HelmBin string
}

// node is a kustomization or a plugin config, read as leniently as any kustomize release reads it:
// a repeated key counts each time. See yamlnode.All.
type node struct{ *yaml.Node }

func wrap(nodes []*yaml.Node) []node {
	wrapped := make([]node, len(nodes))
	for i, n := range nodes {
		wrapped[i] = node{n}
	}
	return wrapped
}

// documents returns the documents before the first that is malformed.
func documents(data []byte) []node {
	roots, _ := yamlnode.Nodes(data) // the engine reports the error
	return wrap(roots)
}

func (n node) all(keys ...string) []node { return wrap(yamlnode.All(n.Node, keys...)) }

func (n node) texts(keys ...string) []string {
	var texts []string
	for _, value := range n.all(keys...) {
		var s string
		if value.Kind == yaml.ScalarNode && value.Decode(&s) == nil && s != "" {
			texts = append(texts, s)
		}
	}
	return texts
}

// text returns the value that wins under keys, or fallback.
func (n node) text(fallback string, keys ...string) string {
	if texts := n.texts(keys...); len(texts) > 0 {
		return texts[len(texts)-1]
	}
	return fallback
}

// references collects what one kustomization or plugin config names.
type references struct {
	list []Reference
	// external is set by a plugin that is not built in, which could read anything.
	external bool
	// builds is set by a kustomization that does more than list resources.
	builds bool
}

func (r *references) add(role Role, paths []string) {
	for _, p := range paths {
		r.list = append(r.list, Reference{Path: p, Role: role})
	}
}

func (r *references) fromKustomization(k node) {
	for _, field := range yamlnode.Fields(k.Node) {
		r.builds = r.builds || !slices.Contains([]string{"apiVersion", "kind", "metadata", "resources", "bases"}, field.Key.Value)
	}
	r.add(Resource, k.texts("resources"))
	r.add(Base, k.texts("bases"))
	r.add(Component, k.texts("components"))
	r.add(Patch, k.texts("patchesStrategicMerge"))
	r.add(Patch, k.texts("patches"))
	r.add(Patch, k.texts("patches", "path"))
	r.add(Patch, k.texts("patchesJson6902", "path"))
	r.add(Data, k.texts("crds"))
	r.add(Data, k.texts("configurations"))
	r.add(Data, k.texts("openapi", "path"))
	r.add(Data, k.texts("replacements", "path"))
	for _, generator := range append(k.all("configMapGenerator"), k.all("secretGenerator")...) {
		r.fromGenerator(generator)
	}
	r.add(HelmHome, k.texts("helmGlobals", "configHome"))
	// The deprecated field's chartHome serves the charts of both fields, unless there are helmGlobals.
	home := k.text("charts", "helmChartInflationGenerator", "chartHome")
	if len(k.all("helmGlobals")) > 0 {
		home = k.text("charts", "helmGlobals", "chartHome")
	}
	for _, chart := range append(k.all("helmCharts"), k.all("helmChartInflationGenerator")...) {
		r.fromChart(chart, home)
	}
	for _, field := range []string{"generators", "transformers", "validators"} {
		for _, entry := range k.texts(field) {
			if !r.fromPluginConfigs([]byte(entry)) {
				r.add(Plugin, []string{entry})
			}
		}
	}
}

func (r *references) fromGenerator(generator node) {
	for _, source := range generator.texts("files") {
		if _, file, keyed := strings.Cut(source, "="); keyed {
			source = file
		}
		r.add(Data, []string{source})
	}
	r.add(Data, generator.texts("envs"))
	r.add(Data, generator.texts("env"))
}

func (r *references) fromChart(chart node, home string) {
	name := chart.text(chart.text("", "chartName"), "name")
	ref := Reference{Role: Chart, Path: home + "/" + name, Repo: chart.text(chart.text("", "chartRepoUrl"), "repo")}
	// Since v5.3.0 a chart with a repo and a version is kept under name-version.
	if version := chart.text(chart.text("", "chartVersion"), "version"); version != "" && ref.Repo != "" {
		ref.Path, ref.Fallback = home+"/"+name+"-"+version+"/"+name, ref.Path
	}
	ref.HelmBin = chart.text("", "helmBin")
	for _, release := range chart.texts("releaseName") {
		if strings.HasPrefix(release, "-") && !flagWithoutValue.MatchString(release) {
			ref.Flag = release
		}
	}
	r.list = append(r.list, ref)
	r.add(Data, chart.texts("valuesFile"))
	r.add(Data, chart.texts("values"))
	r.add(Data, chart.texts("additionalValuesFiles"))
	r.add(HelmHome, chart.texts("configHome"))
	r.add(HelmHome, chart.texts("helmHome"))
}

// fromPluginConfigs reads a stream of plugin configs, and reports whether data was one.
func (r *references) fromPluginConfigs(data []byte) bool {
	configs, found := documents(data), false
	for i := 0; i < len(configs) && i < maxConfigs; i++ {
		config := configs[i]
		if config.Kind != yaml.MappingNode {
			continue // such as a config that is commented out
		}
		found = true
		if strings.HasSuffix(config.text("", "kind"), "List") {
			configs = append(configs, config.all("items")...)
			continue
		}
		r.external = r.external || config.text("", "apiVersion") != "builtin"
		r.add(Patch, config.texts("path"))
		r.add(Patch, config.texts("paths"))
		r.add(Data, config.texts("replacements", "path"))
		r.add(Data, config.texts("targetFilePath"))
		r.fromGenerator(config)
		if config.text("", "kind") == "HelmChartInflationGenerator" {
			r.fromChart(config, config.text("charts", "chartHome"))
		}
	}
	return found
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
