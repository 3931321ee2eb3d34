// Package stock calls kustomize's library the way its command does.
//
// This file is also compiled into each release's worker, so it may import only the standard
// library, the protocol, and what every kustomize since v4.5 has.
package stock

import (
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

// OptionNames are the protocol's names of the Options.
func OptionNames() []string {
	return []string{"helm", "helmKubeVersion", "helmAPIVersions", "loadRestrictor", "reorder", "managedByLabel", "plugins"}
}

// Builder builds with the linked library.
type Builder struct {
	// Version is the kustomize release that the library belongs to.
	Version string
}

// Build renders dir. Builds share global state in kustomize: run one at a time.
func (b Builder) Build(fSys filesys.FileSystem, dir string, o Options) (resmap.ResMap, error) {
	resources, err := krusty.MakeKustomizer(o.krusty()).Run(fSys, dir)
	if err != nil {
		return nil, err
	}
	// As a library, kustomize puts the host program's version into this label.
	const managedBy = "app.kubernetes.io/managed-by"
	if host := provenance.GetProvenance().Semver(); host != b.Version {
		for _, resource := range resources.Resources() {
			label, _ := resource.Pipe(yaml.Lookup("metadata", "labels", managedBy)) // any other shape has no label
			if label != nil && label.YNode().Value == "kustomize-"+host {
				label.YNode().Value = "kustomize-" + b.Version
			}
		}
	}
	return resources, nil
}

// Handle answers a build request.
func (b Builder) Handle(request protocol.Request[Options]) protocol.Response {
	o := request.Options
	o.HelmCommand, o.Functions.EnableExec = request.Helm, o.Plugins
	resources, err := b.Build(filesys.MakeFsOnDisk(), request.Dir, o)
	if err != nil {
		return protocol.Reply(nil, err)
	}
	return protocol.Reply(resources.AsYaml())
}

// Serve answers build requests until stdin ends, and exits.
func (b Builder) Serve(name string) {
	protocol.Main(protocol.Greeting{Name: name, KustomizeVersion: b.Version, Operations: []string{"build"}, Options: OptionNames()}, b.Handle)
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
	k.PluginConfig.HelmConfig.Command = "helm"
	if o.HelmCommand != "" {
		k.PluginConfig.HelmConfig.Command = o.HelmCommand
	}
	reorder := o.Reorder
	if reorder == "" {
		reorder = "unspecified"
	}
	setIfPresent(k, "Reorder", reorder)
	setIfPresent(k, "DoLegacyResourceSort", reorder != "none")
	setIfPresent(&k.PluginConfig.HelmConfig, "KubeVersion", o.HelmKubeVersion)
	setIfPresent(&k.PluginConfig.HelmConfig, "ApiVersions", o.HelmAPIVersions)
	setIfPresent(&k.PluginConfig.HelmConfig, "Debug", o.HelmDebug)
	return k
}

// setIfPresent sets a field that only some releases have.
func setIfPresent(structure any, name string, value any) {
	if field := reflect.ValueOf(structure).Elem().FieldByName(name); field.IsValid() {
		field.Set(reflect.ValueOf(value).Convert(field.Type()))
	}
}
