package cases

import (
	"fmt"
	"slices"
	"strings"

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

	// fields are separated by spaces. Any of them shows that an input uses the feature (see
	// kustomization.Survey.Uses).
	fields string
	// gap is the first later release that lacks a feature which was backported, and the first to have it again.
	gap [2]string
}

// oldest is the kustomize inside kubectl 1.14 to 1.20, and the oldest that anyone still meets.
const oldest = "v2.0.3"

// features takes each first release from the kustomize repository's tags: that of the api module which the release requires.
var features = []Feature{
	{Name: "kustomization", Since: oldest, Summary: "Finding and reading the kustomization file"},
	{Name: "resources", Since: oldest, Summary: "Loading resource files", fields: "resources"},
	{Name: "bases", Since: oldest, Summary: "The deprecated bases field", fields: "bases"},
	{Name: "overlays", Since: "v2.1.0", Summary: "Directories listed under resources"},
	{Name: "components", Since: "v3.7.0", Summary: "Components", fields: "components"},
	{Name: "yaml", Since: oldest, Summary: "YAML typing, anchors and documents"},
	{Name: "encodings", Since: oldest, Summary: "Line endings, byte order marks and binary files"},
	{Name: "load-restrictor", Since: oldest, Summary: "Refusing files outside a kustomization's directory"},
	{Name: "load-restrictor-flag", Since: "v2.1.0", Summary: "The --load-restrictor flag"},
	{Name: "local-config", Since: "v3.4.0", Summary: "Leaving local-config objects out of the output"},
	{Name: "ordering", Since: oldest, Summary: "The order of the output"},
	{Name: "reorder-flag", Since: "v2.1.0", Summary: "The --reorder flag"},
	{Name: "sortOptions", Since: "v5.0.0", Summary: "The sortOptions field", fields: "sortOptions"},
	{Name: "deprecation-warnings", Since: "v5.0.0", Summary: "Warnings about deprecated fields"},
	{Name: "metadata", Since: "v3.8.5", Summary: "The kustomization's own metadata", fields: "metadata"},

	{Name: "namespace", Since: oldest, Summary: "The namespace field", fields: "namespace"},
	{Name: "namespace-options", Since: "v4.5.6", Summary: "unsetOnly and setRoleBindingSubjects"},
	{Name: "namePrefix", Since: oldest, Summary: "The namePrefix field", fields: "namePrefix"},
	{Name: "nameSuffix", Since: oldest, Summary: "The nameSuffix field", fields: "nameSuffix"},
	{Name: "name-references", Since: oldest, Summary: "Updating references to renamed resources"},
	{Name: "commonLabels", Since: oldest, Summary: "The commonLabels field", fields: "commonLabels"},
	{Name: "labels", Since: "v4.1.0", Summary: "The labels field", fields: "labels"},
	{Name: "includeTemplates", Since: "v4.5.5", Summary: "Labels on pod templates", fields: "labels.includeTemplates"},
	{
		Name: "includeVolumeClaimTemplates", Since: "v5.8.2", Summary: "Labels on volume claim templates",
		fields: "labels.includeVolumeClaimTemplates",
	},
	{Name: "commonAnnotations", Since: oldest, Summary: "The commonAnnotations field", fields: "commonAnnotations"},
	{Name: "images", Since: oldest, Summary: "The images field", fields: "images imageTags"},
	{Name: "tagSuffix", Since: "v4.5.5", Summary: "Appending to an image's tag", fields: "images.tagSuffix"},
	{Name: "image-volumes", Since: "v5.7.0", Summary: "Images that are mounted as volumes"},
	{Name: "replicas", Since: "v2.1.0", Summary: "The replicas field", fields: "replicas"},

	{Name: "patches", Since: "v3.0.3", Summary: "The patches field, with inline patches and targets", fields: "patches.path patches.patch"},
	{Name: "patch-options", Since: "v4.1.0", Summary: "allowNameChange and allowKindChange", fields: "patches.options"},
	{Name: "multi-document-patches", Since: "v5.2.0", Summary: "Several patches in one patches entry"},
	{Name: "strategic-merge", Since: oldest, Summary: "Strategic merge patches", fields: "patchesStrategicMerge"},
	{Name: "json6902", Since: oldest, Summary: "JSON 6902 patches", fields: "patchesJson6902"},
	{
		Name: "inline-patches", Since: "v3.2.0", Summary: "Inline text in patchesStrategicMerge and patchesJson6902",
		fields: "patchesJson6902.patch",
	},
	{Name: "replacements", Since: "v4.1.3", Summary: "The replacements field", fields: "replacements builtin:ReplacementTransformer"},
	{Name: "replacement-selectors", Since: "v4.4.1", Summary: "Selecting a replacement's targets by label or annotation"},
	{Name: "replacement-patterns", Since: "v4.5.3", Summary: "Wildcards and patterns in a replacement's target path"},
	{Name: "replacement-lists", Since: "v4.5.3", Summary: "A file that holds a list of replacements"},
	{Name: "replacement-select-patterns", Since: "v5.8.0", Summary: "Regular expressions in a replacement's select"},
	{Name: "sourceValue", Since: "v5.7.0", Summary: "A literal source for a replacement", fields: "replacements.sourceValue"},
	{Name: "structured-replacements", Since: "v5.8.0", Summary: "Replacements inside JSON or YAML strings"},
	{Name: "vars", Since: oldest, Summary: "The deprecated vars field", fields: "vars"},

	{Name: "configMapGenerator", Since: oldest, Summary: "Generating ConfigMaps", fields: "configMapGenerator"},
	{Name: "secretGenerator", Since: oldest, Summary: "Generating Secrets", fields: "secretGenerator"},
	{Name: "generatorOptions", Since: oldest, Summary: "Options for all generators", fields: "generatorOptions"},
	{Name: "generator-envs", Since: "v2.1.0", Summary: "Lists of env files", fields: "configMapGenerator.envs secretGenerator.envs"},
	{
		Name: "generator-local-options", Since: "v3.5.5", Summary: "Options on one generator",
		fields: "configMapGenerator.options secretGenerator.options",
	},
	{
		Name: "immutable", Since: "v4.1.3", Summary: "Immutable generated objects",
		fields: "generatorOptions.immutable configMapGenerator.options.immutable secretGenerator.options.immutable",
	},

	{Name: "configurations", Since: oldest, Summary: "Custom field specs", fields: "configurations"},
	{Name: "label-configurations", Since: "v5.4.2", Summary: "Custom field specs for the labels field"},
	{Name: "crds", Since: oldest, Summary: "The crds field", fields: "crds"},
	{Name: "openapi", Since: "v3.8.10", Summary: "The openapi field", fields: "openapi", gap: [2]string{"v3.9.0", "v3.9.3"}},
	{Name: "generators", Since: "v2.1.0", Summary: "Generator configs", fields: "generators"},
	{Name: "transformers", Since: "v2.1.0", Summary: "Transformer configs", fields: "transformers"},
	{Name: "validators", Since: "v3.7.0", Summary: "Validator configs", fields: "validators"},
	{Name: "ValueAddTransformer", Since: "v3.5.5", Summary: "The ValueAddTransformer", fields: "builtin:ValueAddTransformer"},
	{Name: "IAMPolicyGenerator", Since: "v4.2.0", Summary: "The IAMPolicyGenerator", fields: "builtin:IAMPolicyGenerator"},
	{
		Name: "PrefixTransformer", Since: "v4.5.0", Summary: "Separate prefix and suffix transformers",
		fields: "builtin:PrefixTransformer builtin:SuffixTransformer",
	},
	{Name: "plugins", Since: "v2.1.0", Summary: "Plugins and functions that are not built in"},
	{Name: "exec-functions", Since: "v3.7.0", Summary: "KRM functions that are programs"},
	{Name: "container-functions", Since: "v3.7.0", Summary: "KRM functions that docker runs"},
	{Name: "exec-function-arguments", Since: "v5.7.0", Summary: "The args and envs of an exec function"},
	{Name: "buildMetadata", Since: "v4.3.0", Summary: "Origin annotations", fields: "buildMetadata"},
	{Name: "transformerAnnotations", Since: "v4.5.0", Summary: "Transformer annotations", fields: "buildMetadata=transformerAnnotations"},
	{Name: "managedByLabel", Since: "v4.5.0", Summary: "The managed-by label as build metadata", fields: "buildMetadata=managedByLabel"},
	{Name: "managedby-flag", Since: "v3.7.0", Summary: "The --enable-managedby-label flag"},

	{
		Name: "helm", Since: "v4.1.0", Summary: "Inflating Helm charts",
		fields: "helmCharts helmChartInflationGenerator builtin:HelmChartInflationGenerator",
	},
	{Name: "helm-namespace", Since: "v4.1.3", Summary: "A chart's namespace field", fields: "helmCharts.namespace"},
	{Name: "helm-includeCRDs", Since: "v4.2.0", Summary: "A chart's CRDs", fields: "helmCharts.includeCRDs"},
	{
		Name: "helm-template-options", Since: "v5.0.0", Summary: "additionalValuesFiles, apiVersions, nameTemplate, skipHooks and skipTests",
		fields: "helmCharts.additionalValuesFiles helmCharts.apiVersions helmCharts.nameTemplate helmCharts.skipHooks helmCharts.skipTests",
	},
	{
		Name: "helm-capabilities", Since: "v5.3.0", Summary: "kubeVersion, --helm-kube-version and --helm-api-versions",
		fields: "helmCharts.kubeVersion",
	},
	{Name: "helm-debug", Since: "v5.5.0", Summary: "A chart's debug field", fields: "helmCharts.debug"},
	{Name: "helm-devel", Since: "v5.7.0", Summary: "A chart's devel field", fields: "helmCharts.devel"},

	{Name: "remote-git", Since: oldest, Summary: "Bases in git repositories"},
	{Name: "remote-files", Since: "v3.5.5", Summary: "Files fetched over HTTP"},
	{Name: "remote-parameters", Since: "v4.1.3", Summary: "The timeout and submodules parameters of a git URL"},
	{Name: "chart-repositories", Since: "v4.1.0", Summary: "Pulling a chart from a repository"},
	{Name: "chart-registries", Since: "v5.2.0", Summary: "Pulling a chart from an OCI registry"},

	{Name: "version", Since: oldest, Summary: "The version command"},
	{Name: "completion", Since: "v3.8.6", Summary: "What the scripts of the completion command ask for"},
	{Name: "edit", Since: oldest, Summary: "The edit command"},
	// A group of subcommands and flags dates from the first release that has all of them.
	{Name: "edit-remove", Since: "v3.0.0", Summary: "edit remove resource, label and annotation, and the --force of edit add"},
	{Name: "edit-replicas", Since: "v3.3.0", Summary: "edit set replicas"},
	{Name: "edit-entries", Since: "v3.8.7", Summary: "edit add component and transformer, several labels, and patch and generator flags"},
	{Name: "edit-fix-vars", Since: "v4.2.0", Summary: "edit fix --vars"},
	{Name: "edit-set-values", Since: "v4.3.0", Summary: "edit set label and annotation, and * in edit set image"},
	{Name: "edit-buildMetadata", Since: "v4.5.0", Summary: "Edits of buildMetadata, and edit add generator"},
	{Name: "edit-fix-patches", Since: "v5.0.0", Summary: "edit fix for patchesStrategicMerge"},
	{Name: "edit-add-flags", Since: "v5.2.0", Summary: "--without-selector, --no-verify and a ConfigMap's --namespace in edit add"},
	{Name: "edit-remove-generators", Since: "v5.2.0", Summary: "edit remove configmap and secret"},
	{Name: "edit-set-configmap", Since: "v5.3.0", Summary: "edit set configmap, and the --namespace of edit remove"},
	{Name: "edit-set-secret", Since: "v5.4.0", Summary: "edit set secret"},
	{Name: "edit-include-templates", Since: "v5.4.3", Summary: "edit add label --include-templates"},
	{Name: "edit-more-entries", Since: "v5.8.2", Summary: "edit add configuration and edit remove component"},
	{Name: "output-directory", Since: "v2.1.0", Summary: "A directory as the --output of build"},
	{Name: "create", Since: "v3.2.0", Summary: "The create command"},
	{Name: "localize", Since: "v5.0.0", Summary: "The localize command"},
	{Name: "localize-verify", Since: "v5.4.3", Summary: "The builds with which localize checks its copy, and --no-verify"},

	{Name: "append-creates-list", Summary: "A JSON 6902 append creates a missing list"},
	{Name: "outside-patches", Summary: "Patching a build from outside its directory"},
	{Name: "ignore-rules", Summary: "Ignoring differences between manifests"},
	{Name: "setters", Summary: "kpt-set comments"},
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

// FeatureLackedBy returns a listed feature that a kustomize release lacks, the newest if there are several. Its
// Since is the next release that has it.
func (c *Case) FeatureLackedBy(version string) (lacked Feature, lacks bool) {
	if version == "" {
		return Feature{}, false
	}
	for _, f := range features {
		if f.gap[0] != "" && semver.Compare(version, f.gap[0]) >= 0 {
			f.Since = f.gap[1]
		}
		if slices.Contains(c.Features, f.Name) && semver.Compare(version, f.Since) < 0 && semver.Compare(f.Since, lacked.Since) > 0 {
			lacked = f
		}
	}
	return lacked, lacked.Name != ""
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
		return !byOption[f.Name] && (in.Operation != Build || !slices.ContainsFunc(strings.Fields(f.fields), survey.Uses))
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
