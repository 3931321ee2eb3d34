package cases

import (
	"fmt"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Feature is a part of kustomize, or of a neighbouring tool, that cases exercise.
type Feature struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Since is the first kustomize release that has it; "v2.0.3" also stands for anything older.
	// It is empty for a feature that no kustomize release has.
	Since string `json:"since,omitempty"`

	// fields show that an input uses the feature (see kustomization.Survey.Uses).
	fields []string
}

// oldest is the kustomize inside kubectl 1.14 to 1.20, and the oldest that anyone still meets.
const oldest = "v2.0.3"

func feature(name, since, summary string, fields ...string) Feature {
	return Feature{Name: name, Summary: summary, Since: since, fields: fields}
}

// features takes each first release from the kustomize repository's tags.
var features = []Feature{
	feature("kustomization", oldest, "Finding and reading the kustomization file"),
	feature("resources", oldest, "Loading resource files", "resources"),
	feature("bases", oldest, "The deprecated bases field", "bases"),
	feature("overlays", "v2.1.0", "Directories listed under resources"),
	feature("components", "v3.7.0", "Components", "components"),
	feature("yaml", oldest, "YAML typing, anchors and documents"),
	feature("encodings", oldest, "Line endings, byte order marks and binary files"),
	feature("load-restrictor", oldest, "Refusing files outside a kustomization's directory"),
	feature("load-restrictor-flag", "v2.1.0", "The --load-restrictor flag"),
	feature("local-config", "v3.4.0", "Leaving local-config objects out of the output"),
	feature("ordering", oldest, "The order of the output"),
	feature("reorder-flag", "v2.1.0", "The --reorder flag"),
	feature("sortOptions", "v5.0.0", "The sortOptions field", "sortOptions"),
	feature("deprecation-warnings", "v5.0.0", "Warnings about deprecated fields"),
	feature("metadata", "v3.4.0", "The kustomization's own metadata", "metadata"),

	feature("namespace", oldest, "The namespace field", "namespace"),
	feature("namespace-options", "v4.5.6", "unsetOnly and setRoleBindingSubjects"),
	feature("namePrefix", oldest, "The namePrefix field", "namePrefix"),
	feature("nameSuffix", oldest, "The nameSuffix field", "nameSuffix"),
	feature("name-references", oldest, "Updating references to renamed resources"),
	feature("commonLabels", oldest, "The commonLabels field", "commonLabels"),
	feature("labels", "v4.1.0", "The labels field", "labels"),
	feature("includeTemplates", "v4.5.5", "Labels on pod templates", "labels.includeTemplates"),
	feature("includeVolumeClaimTemplates", "v5.8.2", "Labels on volume claim templates", "labels.includeVolumeClaimTemplates"),
	feature("commonAnnotations", oldest, "The commonAnnotations field", "commonAnnotations"),
	feature("images", oldest, "The images field", "images", "imageTags"),
	feature("tagSuffix", "v4.5.5", "Appending to an image's tag", "images.tagSuffix"),
	feature("image-volumes", "v5.7.0", "Images that are mounted as volumes"),
	feature("replicas", "v2.1.0", "The replicas field", "replicas"),

	feature("patches", "v3.0.0", "The patches field, with inline patches and targets", "patches.path", "patches.patch"),
	feature("patch-options", "v4.1.0", "allowNameChange and allowKindChange", "patches.options"),
	feature("multi-document-patches", "v5.2.0", "Several patches in one patches entry"),
	feature("strategic-merge", oldest, "Strategic merge patches", "patchesStrategicMerge"),
	feature("json6902", oldest, "JSON 6902 patches", "patchesJson6902"),
	feature("inline-patches", "v3.2.0", "Inline text in patchesStrategicMerge and patchesJson6902", "patchesJson6902.patch"),
	feature("replacements", "v4.1.3", "The replacements field", "replacements", "builtin:ReplacementTransformer"),
	feature("replacement-selectors", "v4.4.1", "Selecting a replacement's targets by label or annotation"),
	feature("replacement-patterns", "v4.5.3", "Wildcards and patterns in a replacement's target path"),
	feature("replacement-lists", "v4.5.3", "A file that holds a list of replacements"),
	feature("replacement-select-patterns", "v5.8.0", "Regular expressions in a replacement's select"),
	feature("sourceValue", "v5.7.0", "A literal source for a replacement", "replacements.sourceValue"),
	feature("structured-replacements", "v5.8.0", "Replacements inside JSON or YAML strings"),
	feature("vars", oldest, "The deprecated vars field", "vars"),

	feature("configMapGenerator", oldest, "Generating ConfigMaps", "configMapGenerator"),
	feature("secretGenerator", oldest, "Generating Secrets", "secretGenerator"),
	feature("generatorOptions", oldest, "Options for all generators", "generatorOptions"),
	feature("generator-envs", "v2.1.0", "Lists of env files", "configMapGenerator.envs", "secretGenerator.envs"),
	feature("generator-local-options", "v3.5.5", "Options on one generator", "configMapGenerator.options", "secretGenerator.options"),
	feature("immutable", "v4.1.3", "Immutable generated objects", "generatorOptions.immutable", "configMapGenerator.options.immutable", "secretGenerator.options.immutable"),

	feature("configurations", oldest, "Custom field specs", "configurations"),
	feature("label-configurations", "v5.4.2", "Custom field specs for the labels field"),
	feature("crds", oldest, "The crds field", "crds"),
	feature("openapi", "v3.8.10", "The openapi field", "openapi"),
	feature("generators", "v2.1.0", "Generator configs", "generators"),
	feature("transformers", "v2.1.0", "Transformer configs", "transformers"),
	feature("validators", "v3.7.0", "Validator configs", "validators"),
	feature("ValueAddTransformer", "v3.5.5", "The ValueAddTransformer", "builtin:ValueAddTransformer"),
	feature("IAMPolicyGenerator", "v4.2.0", "The IAMPolicyGenerator", "builtin:IAMPolicyGenerator"),
	feature("PrefixTransformer", "v4.5.0", "Separate prefix and suffix transformers", "builtin:PrefixTransformer", "builtin:SuffixTransformer"),
	feature("plugins", "v2.1.0", "Plugins and functions that are not built in"),
	feature("buildMetadata", "v4.3.0", "Origin annotations", "buildMetadata"),
	feature("transformerAnnotations", "v4.5.0", "Transformer annotations", "buildMetadata=transformerAnnotations"),
	feature("managedByLabel", "v4.5.0", "The managed-by label as build metadata", "buildMetadata=managedByLabel"),
	feature("managedby-flag", "v3.7.0", "The --enable-managedby-label flag"),

	feature("helm", "v4.1.0", "Inflating Helm charts", "helmCharts", "helmChartInflationGenerator", "builtin:HelmChartInflationGenerator"),
	feature("helm-namespace", "v4.1.3", "A chart's namespace field", "helmCharts.namespace"),
	feature("helm-includeCRDs", "v4.2.0", "A chart's CRDs", "helmCharts.includeCRDs"),
	feature("helm-template-options", "v5.0.0", "additionalValuesFiles, apiVersions, nameTemplate, skipHooks and skipTests",
		"helmCharts.additionalValuesFiles", "helmCharts.apiVersions", "helmCharts.nameTemplate", "helmCharts.skipHooks", "helmCharts.skipTests"),
	feature("helm-capabilities", "v5.3.0", "kubeVersion, --helm-kube-version and --helm-api-versions", "helmCharts.kubeVersion"),
	feature("helm-debug", "v5.5.0", "A chart's debug field", "helmCharts.debug"),
	feature("helm-devel", "v5.7.0", "A chart's devel field", "helmCharts.devel"),

	feature("append-creates-list", "", "A JSON 6902 append creates a missing list"),
	feature("outside-patches", "", "Patching a build from outside its directory"),
	feature("ignore-rules", "", "Ignoring differences between manifests"),
	feature("setters", "", "kpt-set comments"),
}

// Features returns the table of features.
func Features() []Feature { return slices.Clone(features) }

func checkFeature(name string) error {
	names := make([]string, len(features))
	for i, f := range features {
		names[i] = f.Name
	}
	if !slices.Contains(names, name) {
		return fmt.Errorf("unknown feature %q (`kustcheck case list --features` lists them)%s", name, text.Suggest(name, names))
	}
	return nil
}

// NewestFeature returns the listed feature that came last to kustomize, or the zero Feature.
func (c *Case) NewestFeature() Feature {
	var newest Feature
	for _, f := range features {
		if slices.Contains(c.Features, f.Name) && semver.Compare(f.Since, newest.Since) > 0 {
			newest = f
		}
	}
	return newest
}

// FeaturesUsed returns the features that show in an input's fields and options, in the table's order.
func FeaturesUsed(in Input) []Feature {
	in = in.WithDefaults()
	o := in.Options
	byOption := map[string]bool{
		"overlays":             in.Operation == Build && listsDirectories(in),
		"load-restrictor-flag": o.LoadRestrictor != "",
		"reorder-flag":         o.Reorder != "",
		"managedby-flag":       o.ManagedByLabel,
		"plugins":              o.Plugins,
		"helm":                 o.Helm,
		"helm-capabilities":    o.HelmKubeVersion != "" || len(o.HelmAPIVersions) > 0,
		"outside-patches":      o.EditsFromOutside(),
		"ignore-rules":         in.Operation == Diff,
		"setters":              in.Operation == Set,
	}
	survey := kustomization.NewSurvey(in.Files)
	return slices.DeleteFunc(Features(), func(f Feature) bool {
		return !byOption[f.Name] && (in.Operation != Build || !slices.ContainsFunc(f.fields, survey.Uses))
	})
}

// EditsFromOutside reports whether the options patch the kustomization or its output, which no
// kustomize release can do.
func (o Options) EditsFromOutside() bool {
	return o.KustomizationMerge != "" || o.KustomizationPatch != "" || len(o.Patches) > 0
}

func listsDirectories(in Input) bool {
	reach := kustomization.ScanTree(in.Files, in.Dir)
	return slices.ContainsFunc(reach.Uses, func(use kustomization.Use) bool {
		return use.Role == kustomization.Resource && reach.Entries[use.Target].Directory
	})
}
