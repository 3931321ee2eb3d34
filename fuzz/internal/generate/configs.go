package generate

import (
	"maps"

	"sigs.k8s.io/kustomize/api/types"
)

// config is the fields of a built-in plugin. It is untyped, since each plugin has different ones.
type config map[string]any

// filled returns a value that gofuzz has filled.
func filled[T any](g *generator) (v T) {
	g.Fuzz(&v)
	return v
}

// plugin writes a config, inline or as a file, and returns its entry in the kustomization.
func (g *generator) plugin(kind string, fields config) string {
	document := config{"apiVersion": "builtin", "kind": kind, "metadata": config{"name": g.word() + g.word()}}
	maps.Copy(document, fields)
	if g.Chance(30) {
		return string(encode(document))
	}
	return g.file("plugin", ".yaml", encode(document))
}

func (g *generator) transformerConfig() (kind string, fields config) {
	specs := func(usual string) []types.FieldSpec {
		return append([]types.FieldSpec{{Path: usual, CreateIfNotPresent: g.Chance(70)}}, rarely(g, filled[[]types.FieldSpec](g))...)
	}
	o := g.target()
	switch g.Intn(15) {
	case 0:
		return "AnnotationsTransformer", config{"annotations": filled[map[string]string](g), "fieldSpecs": specs("metadata/annotations")}
	case 1:
		return "LabelTransformer", config{"labels": filled[map[string]string](g), "fieldSpecs": specs("metadata/labels")}
	case 2:
		return "ImageTagTransformer", config{"imageTag": filled[types.Image](g), "fieldSpecs": specs("spec/image")}
	case 3, 4:
		return "NamespaceTransformer", config{
			"metadata": config{"name": g.word(), "namespace": g.someNamespace()}, "fieldSpecs": specs("metadata/namespace"),
			"unsetOnly": g.Chance(40), "setRoleBindingSubjects": g.Of("defaultOnly", "allServiceAccounts", "none"),
		}
	case 5:
		kind = g.Of("PrefixTransformer", "SuffixTransformer", "PrefixSuffixTransformer")
		return kind, config{"prefix": g.label(), "suffix": g.label(), "fieldSpecs": specs("metadata/name")}
	case 6:
		return "ReplicaCountTransformer", config{"replica": types.Replica{Name: o.name(), Count: 2}, "fieldSpecs": specs("spec/replicas")}
	case 7:
		return "PatchJson6902Transformer", config{"target": config{"name": o.name()}, "jsonOp": string(g.jsonPatch(o))}
	case 8:
		paths := filled[[]types.PatchStrategicMerge](g)
		return "PatchStrategicMergeTransformer", config{"paths": paths, "patches": rarely(g, string(g.mergePatches()))}
	case 9, 10:
		entry := g.patchEntry()
		return "PatchTransformer", config{"path": entry.Path, "patch": entry.Patch, "target": entry.Target, "options": entry.Options}
	case 11:
		return "ReplacementTransformer", config{"replacements": filled[[]types.ReplacementField](g)}
	case 12:
		return "HashTransformer", nil
	}
	target := config{"selector": g.selector(g.target()), "fieldPath": g.fieldSpec(false).Path, "filePathPosition": g.Intn(3)}
	return "ValueAddTransformer", config{"value": g.text(), "targets": []config{target}}
}

func (g *generator) generatorConfig() (kind string, fields config) {
	kind = g.Of("ConfigMap", "Secret", "")
	if kind == "" {
		return "IAMPolicyGenerator", config{
			"cloud":             "gke",
			"kubernetesService": config{"name": g.label(), "namespace": g.namespace},
			"serviceAccount":    config{"name": g.word(), "projectId": g.text()},
		}
	}
	args := g.generatorArgs(kind)
	return kind + "Generator", config{
		"metadata": config{"name": args.Name, "namespace": args.Namespace}, "behavior": args.Behavior,
		"literals": args.LiteralSources, "files": args.FileSources, "envs": args.EnvSources, "options": args.Options,
	}
}

// configuration writes a file for the configurations field.
func (g *generator) configuration() string {
	specs := filled[[]types.FieldSpec](g)
	transformer := g.Of("namePrefix", "nameSuffix", "namespace", "commonLabels", "templateLabels", "commonAnnotations",
		"varReference", "images", "replicas")
	fields := config{transformer: specs}
	if g.Chance(40) {
		fields = config{"nameReference": []config{{"kind": g.target().kind(), "fieldSpecs": specs}}}
	}
	return g.file("configuration", ".yaml", encode(fields))
}

// crd and schema describe the Widget of kinds.yaml, for the crds and openapi fields.
const (
	crd = `example.com/v1.Widget:
  Schema:
    properties:
      apiVersion: {type: string}
      kind: {type: string}
      metadata: {$ref: k8s.io/apimachinery/pkg/apis/meta/v1.ObjectMeta}
      spec: {$ref: example.com/v1.WidgetSpec}
example.com/v1.WidgetSpec:
  Schema:
    properties:
      settings: {x-kubernetes-object-ref-api-version: v1, x-kubernetes-object-ref-kind: ConfigMap, x-kubernetes-object-ref-name-key: name}
      selector: {x-kubernetes-label-selector: ""}
      annotations: {x-kubernetes-annotation: ""}
      name: {x-kubernetes-identity: ""}
`
	schema = `definitions:
  Widget:
    x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Widget}]
    properties:
      spec:
        properties:
          parts: {type: array, items: {type: object}, x-kubernetes-patch-merge-key: name, x-kubernetes-patch-strategy: merge}
paths:
  /apis/example.com/v1/widgets:
    get:
      x-kubernetes-group-version-kind: {group: example.com, version: v1, kind: Widget}
`
)
