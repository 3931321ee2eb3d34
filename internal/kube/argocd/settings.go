package argocd

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

const (
	// SettingsName is the ConfigMap that holds Argo CD's settings.
	SettingsName = "argocd-cm"
	// OptionsKey is its key for kustomize's flags. Those of another version have a dot and that version after it.
	OptionsKey = "kustomize.buildOptions"
	// OperatorKey is the same setting in the ArgoCD object of the operator.
	OperatorKey = "kustomizeBuildOptions"
)

// SettingsIn finds the build options in a file, by their key: in argocd-cm, a patch or a generator for it, an ArgoCD
// object or the values of Argo CD's chart. It also reports whether the file has argocd-cm at all.
func SettingsIn(data []byte) (options map[string]string, hasConfigMap bool) {
	options = map[string]string{}
	note := func(key, value string) {
		if key == OperatorKey {
			key = OptionsKey
		}
		if key == OptionsKey || strings.HasPrefix(key, OptionsKey+".") {
			options[key] = value
		}
	}
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		hasConfigMap = hasConfigMap || yamlnode.Text(n, "kind") == "ConfigMap" && yamlnode.Text(n, "metadata", "name") == SettingsName
		for _, field := range yamlnode.Fields(n) {
			if field.Value.Kind == yaml.ScalarNode {
				note(field.Key.Value, field.Value.Value)
			}
		}
		note(strings.TrimPrefix(yamlnode.Text(n, "path"), "/data/"), yamlnode.Text(n, "value"))
		if key, value, isLiteral := strings.Cut(n.Value, "="); isLiteral && !strings.ContainsAny(key, " \n") {
			note(key, strings.Trim(value, `"'`))
		} else if strings.Contains(n.Value, OptionsKey) && yamlnode.Embedded(n) != nil {
			yamlnode.Walk(yamlnode.Embedded(n), visit)
		}
	}
	if stream := yamlnode.Parse(data); stream != nil {
		yamlnode.Walk(stream, visit)
	}
	return options, hasConfigMap
}

// BuildOptions are the flags of `kustomize build`.
type BuildOptions struct {
	LoadRestrictor, Reorder, HelmKubeVersion string
	HelmAPIVersions                          []string
	Helm, Plugins, ManagedByLabel            bool
}

// Unrestricted reports whether the load restrictor is off.
func (o BuildOptions) Unrestricted() bool {
	return slices.Contains([]string{"LoadRestrictionsNone", "none"}, o.LoadRestrictor)
}

// ParseBuildOptions splits the flags at blanks, as Argo CD does.
func ParseBuildOptions(line string) (o BuildOptions, err error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-")) // releases before v4 spell them so
	})
	flags.StringVar(&o.LoadRestrictor, "load-restrictor", "", "")
	flags.StringVar(&o.Reorder, "reorder", "", "")
	flags.StringVar(&o.HelmKubeVersion, "helm-kube-version", "", "")
	flags.StringArrayVar(&o.HelmAPIVersions, "helm-api-versions", nil, "")
	flags.BoolVar(&o.Helm, "enable-helm", false, "")
	flags.BoolVar(&o.Plugins, "enable-alpha-plugins", false, "")
	flags.BoolVar(&o.ManagedByLabel, "enable-managedby-label", false, "")
	// These matter only to plugins, to which helm runs, or to what is printed beside the output.
	for _, name := range []string{"enable-exec", "enable-star", "network", "as-current-user", "helm-debug", "stack-trace"} {
		flags.Bool(name, false, "")
	}
	for _, name := range []string{"helm-command", "network-name", "mount", "env"} {
		flags.String(name, "", "")
	}
	err = flags.Parse(strings.Fields(line))
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("%q is no flag", flags.Arg(0))
	}
	return o, err
}
