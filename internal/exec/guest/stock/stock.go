// Package stock calls kustomize's library the way its command does.
//
// It is also compiled into guests, against other releases, so it may import only the standard
// library, the protocol, and what every kustomize since v4.5 has.
package stock

import (
	"cmp"
	"os"
	"reflect"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/provenance"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
)

// Options are the flags of kustomize build, under their names in the protocol.
type Options struct {
	Helm            bool     `json:"helm"`
	HelmKubeVersion string   `json:"helmKubeVersion"`
	HelmAPIVersions []string `json:"helmAPIVersions"`
	LoadRestrictor  string   `json:"loadRestrictor"`
	Reorder         string   `json:"reorder"`
	ManagedByLabel  bool     `json:"managedByLabel"`
	Plugins         bool     `json:"plugins"`

	HelmCommand string                       `json:"-"`
	HelmDebug   bool                         `json:"-"`
	Functions   types.FnPluginLoadingOptions `json:"-"`
}

// OptionNames are the protocol's names of the Options, and of served, which needs only the environment.
func OptionNames() []string {
	return []string{"helm", "helmKubeVersion", "helmAPIVersions", "loadRestrictor", "reorder", "managedByLabel", "plugins", "served"}
}

// Build renders dir. Builds share global state in kustomize: run one at a time.
func Build(fSys filesys.FileSystem, dir string, o Options) (resmap.ResMap, error) {
	resources, err := krusty.MakeKustomizer(o.krusty()).Run(fSys, dir)
	if err != nil {
		return nil, err
	}
	// As a library, kustomize puts the host program's version into this label.
	const managedBy = "app.kubernetes.io/managed-by"
	if host := provenance.GetProvenance().Semver(); LinkedVersion != "" && host != LinkedVersion {
		for _, resource := range resources.Resources() {
			label, _ := resource.Pipe(yaml.Lookup("metadata", "labels", managedBy)) // any other shape has no label
			if label != nil && label.YNode().Value == "kustomize-"+host {
				label.YNode().Value = "kustomize-" + LinkedVersion
			}
		}
	}
	return resources, nil
}

// Handle answers a build request.
func Handle(request protocol.Request[Options]) protocol.Response {
	o := request.Options
	o.HelmCommand = request.Helm
	o.Functions.EnableExec = o.Plugins
	return protocol.Reply(AsYAML(Build(filesys.MakeFsOnDisk(), request.Dir, o)))
}

// AsYAML prints the result of a build, or passes on its error.
func AsYAML(resources resmap.ResMap, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return resources.AsYaml()
}

// Greeting describes an engine that answers with Handle.
func Greeting(name string) protocol.Greeting {
	return protocol.Greeting{Name: name, KustomizeVersion: LinkedVersion, Operations: []string{"build"}, Options: OptionNames()}
}

func (o Options) krusty() *krusty.Options {
	k := krusty.MakeDefaultOptions()
	if o.LoadRestrictor == "none" {
		k.LoadRestrictions = types.LoadRestrictionsNone
	}
	k.AddManagedbyLabel = o.ManagedByLabel || os.Getenv("KUSTOMIZE_ENABLE_MANAGEDBY_LABEL") == "on"
	k.PluginConfig.HelmConfig.Enabled = o.Helm
	if o.Plugins {
		k.PluginConfig = types.EnabledPluginConfig(types.BploUseStaticallyLinked)
		k.PluginConfig.FnpLoadingOptions = o.Functions
	}
	helm := &k.PluginConfig.HelmConfig
	helm.Command = cmp.Or(o.HelmCommand, "helm")
	setIfPresent(helm, "KubeVersion", o.HelmKubeVersion)
	setIfPresent(helm, "ApiVersions", o.HelmAPIVersions)
	setIfPresent(helm, "Debug", o.HelmDebug)
	setIfPresent(k, "Reorder", cmp.Or(o.Reorder, "unspecified"))
	setIfPresent(k, "DoLegacyResourceSort", o.Reorder != "none")
	return k
}

// setIfPresent sets a field that only some releases have.
func setIfPresent(structure any, name string, value any) {
	if field := reflect.ValueOf(structure).Elem().FieldByName(name); field.IsValid() {
		field.Set(reflect.ValueOf(value).Convert(field.Type()))
	}
}
