package generate

import (
	"path"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// addRemote gives the layer a served base or file, in one of the many spellings of a remote.
func (g *generator) addRemote() {
	host := g.Of("github.com", "git.example.com")
	o := g.instance(g.templateOf(""), g.word()+"-remote")
	g.add(o)
	g.files["served/main/base/object.yaml"] = cases.File{Data: yamlnode.Format(o.Node)}
	if g.Chance(30) {
		g.k.BuildMetadata = []string{"originAnnotations"} // which shows how the remote was read
	}
	if g.Chance(15) {
		url := "https://" + host + "/team/object.yaml"
		g.options.Served = &cases.Served{Files: []cases.ServedFile{{URL: url, From: "main/base/object.yaml", Status: rarely(g, 404)}}}
		g.k.Resources = append(g.k.Resources, url+g.Of("", "", "?a=b", "#top"))
		return
	}
	g.files["served/main/base/kustomization.yaml"] = cases.File{Data: []byte("resources: [object.yaml]\n")}
	g.files["served/main/kustomization.yaml"] = cases.File{Data: []byte("resources: [base]\n")}
	user := g.Of("", "", "", "git@", "git@", "deploy@")
	local := "file://" + user + "/served/"
	g.options.Served = &cases.Served{Repositories: []cases.Repository{{
		URL:     "https://" + host + "/team/platform.git",
		Also:    []string{"git@" + host + ":team/platform", "ssh://git@" + host + "/team/platform", local + "team/platform", "gh:team/platform"},
		Commits: []cases.Commit{{From: "main", Tags: []string{"v1"}, Branches: []string{"next/a"}}},
	}}}
	if g.Chance(20) {
		g.addSubmodule(host)
	}
	scheme := g.Of("https://", "https://", "https://", "http://", "ssh://", "", "")
	start := scheme + user + host + g.Of("/", "/", "/", ":", ":22/")
	start = g.Of(start, start, start, start, start, start, "git::"+start, local, "gh:")
	rest := g.Of("", ".git") + g.Of("", "/base", "//base", "//base", "//base/..")
	rest += g.Of("", "", "?ref=v1", "?ref=next/a", "?version=v1&submodules=false")
	g.k.Resources = append(g.k.Resources, start+"team/platform"+rest)
}

// addSubmodule makes the served base use another repository.
func (g *generator) addSubmodule(host string) {
	shared := cases.Repository{URL: "https://" + host + "/team/shared.git", Commits: []cases.Commit{{From: "shared"}}}
	served := g.options.Served
	served.Repositories[0].Commits[0].Submodules = map[string]string{"shared": shared.URL}
	served.Repositories = slices.Insert(served.Repositories, 0, shared)
	for name, text := range map[string]string{
		"main/.gitmodules":             "[submodule \"shared\"]\npath = shared\nurl = " + g.Of(shared.URL, "../shared.git") + "\n",
		"main/base/kustomization.yaml": "resources: [object.yaml, ../shared]\n",
		"shared/kustomization.yaml":    "configMapGenerator: [{name: shared}]\n",
	} {
		g.files[path.Join("served", name)] = cases.File{Data: []byte(text)}
	}
}

// addFunction gives the layer kustcheck's own function, as an exec plugin, an exec function or a container.
func (g *generator) addFunction() {
	metadata := config{"name": "probe"}
	document := config{"apiVersion": "example.com/v1", "kind": "Probe", "metadata": metadata, "spec": g.functionSpec()}
	var function config
	switch g.Intn(3) {
	case 0:
		g.placeFunction(cases.PluginHome + "/example.com/v1/probe/Probe")
		document["argsOneLiner"] = g.word() + " " + g.text()
	case 1:
		g.placeFunction(path.Join(g.dir, "probe"))
		function = config{"exec": config{"path": "./probe"}}
		if g.Chance(20) {
			function = config{"exec": config{"path": "./probe", "args": []string{g.text()}, "envs": []string{"A=" + g.word()}}}
		}
	default:
		g.placeFunction(cases.Docker)
		mount := config{"type": "bind", "src": g.Of(".", "data", "..", "..data"), "dst": "/data"}
		function = config{"container": config{"image": "example.com/probe:1", "mounts": rarely(g, []config{mount})}}
	}
	if function != nil {
		metadata["annotations"] = config{"config.kubernetes.io/function": string(encode(function))}
	}
	g.options.Plugins = true
	g.k.Transformers = append(g.k.Transformers, g.file("function", ".yaml", encode(document)))
}

func (g *generator) placeFunction(name string) {
	if !slices.Contains(g.options.Functions, name) {
		g.options.Functions = append(g.options.Functions, name)
	}
}

// functionSpec makes the function show how it was called or what it was given, or fail.
func (g *generator) functionSpec() config {
	from := g.Of("/call/args", "/call/args", "/call/dir", "/items/0/metadata")
	spec := config{"patch": []config{{"op": "copy", "from": from, "path": "/items/0/seen"}}}
	if g.Chance(25) {
		spec["stderr"], spec["exit"] = g.text(), g.Intn(2)
	}
	return spec
}
