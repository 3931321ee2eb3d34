package generate

import (
	"path"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// chartFiles print all that kustomize can tell helm. object.yaml is added for each chart.
var chartFiles = map[string]string{
	"Chart.yaml": "apiVersion: v2\nname: demo\nversion: 1.0.0\n",
	"templates/all.yaml": `apiVersion: v1
kind: ConfigMap
metadata:
  name: release
data:
  release: {{ .Release.Name }} in {{ .Release.Namespace }}
  cluster: {{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "example.com/v1" }}
  values: {{ toJson .Values | quote }}
---
{{ .Files.Get "object.yaml" }}
`,
	"templates/hook.yaml": "apiVersion: v1\nkind: Pod\nmetadata:\n  name: check\n  annotations: {helm.sh/hook: test}\n",
	"crds/crd.yaml":       "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: parts.example.com\n",
}

// addChart gives the layer a chart: a local one or, now and then, one from a served repository.
func (g *generator) addChart() {
	g.options.Helm = true
	g.options.HelmKubeVersion = rarely(g, "1.29.0")
	g.options.HelmAPIVersions = rarely(g, []string{"example.com/v1"})
	chart := types.HelmChart{
		Name: "demo", ReleaseName: g.Of("shop", "shop", "shop", ""), Version: rarely(g, "1.0.0"), Namespace: rarely(g, g.someNamespace()),
		IncludeCRDs: g.Chance(15), SkipHooks: g.Chance(10), SkipTests: g.Chance(10), ValuesMerge: rarely(g, g.Of("merge", "override", "replace")),
	}
	g.addChartSettings(&chart)
	dir := path.Join(g.dir, "charts", "demo")
	switch g.Intn(10) {
	case 0:
		g.k.HelmGlobals = &types.HelmGlobals{ChartHome: "vendor"}
		dir = path.Join(g.dir, "vendor", "demo")
	case 1, 2:
		chart.Repo = g.Of("https://charts.example.com", "oci://registry.example.com/charts")
		g.options.Served = &cases.Served{Charts: []cases.ChartRepository{{URL: chart.Repo, From: []string{"demo"}}}}
		dir = "served/demo"
	}
	o := g.instance(g.templateOf(""), g.word()+"-chart")
	g.add(o)
	for name, text := range chartFiles {
		g.files[path.Join(dir, name)] = cases.File{Data: []byte(text)}
	}
	g.files[path.Join(dir, "object.yaml")] = cases.File{Data: yamlnode.Format(o.Node)}
	g.files[path.Join(dir, "values.yaml")] = cases.File{Data: encode(g.values())}
	g.k.HelmCharts = append(g.k.HelmCharts, chart)
}

func (g *generator) addChartSettings(chart *types.HelmChart) {
	for range g.Intn(3) {
		switch g.Intn(9) {
		case 0, 1, 2:
			chart.ValuesInline = g.values()
		case 3:
			chart.ValuesFile = g.file("values", ".yaml", encode(g.values()))
		case 4:
			chart.AdditionalValuesFiles = []string{g.file("values", ".yaml", encode(g.values()))}
		case 5:
			chart.KubeVersion = "1.28.0"
		case 6:
			chart.ApiVersions = []string{"example.com/v1"}
		case 7:
			chart.NameTemplate = g.word()
		default:
			chart.Devel = true
		}
	}
}

// values have few keys, so that those of several sources meet.
func (g *generator) values() map[string]any {
	values := map[string]any{}
	for range 1 + g.Intn(3) {
		var value any
		_ = g.anything(1).Decode(&value) // what does not decode stays null
		values[g.Of("a", "b", "c")] = value
	}
	return values
}
