// Package flux does what Flux's controllers do before and after kustomize: it filters a source's files, rewrites the
// kustomization from a Flux object, and substitutes variables in the output. docs/deployments.md has the rules.
package flux

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// The API groups of Flux's objects.
const (
	Group       = "kustomize.toolkit.fluxcd.io"
	SourceGroup = "source.toolkit.fluxcd.io"
	HelmGroup   = "helm.toolkit.fluxcd.io"
)

// BootstrapName is the name that `flux bootstrap` gives the source of the repository that it writes to.
const BootstrapName = "flux-system"

// Release is a release of Flux, such as v2.4. The zero value stands for the rules of Flux's library at v1.41.
type Release string

func (r Release) predates(version string) bool {
	return r != "" && semver.Compare(semver.MajorMinor(string(r)), version) < 0
}

// IsKustomization reports whether a document is a Flux Kustomization.
func IsKustomization(doc any) bool {
	id := manifest.Identify(doc)
	return id.Group == Group && id.Kind == "Kustomization"
}

// Reference names another object.
type Reference struct {
	Kind, Name, Namespace string
}

// Metadata holds labels and annotations.
type Metadata struct {
	Labels, Annotations map[string]string
}

// Kustomization is the part of a Flux object's spec that decides what it renders.
type Kustomization struct {
	Path      string
	SourceRef Reference

	TargetNamespace, NamePrefix, NameSuffix string
	Patches                                 []types.Patch
	Images                                  []types.Image
	Components                              []string
	IgnoreMissingComponents                 bool
	BuildMetadata                           []string
	// The API versions before v1 had these two.
	PatchesStrategicMerge []map[string]any
	PatchesJSON6902       []struct {
		Patch  []map[string]any
		Target *types.Selector
	}

	CommonMetadata Metadata
	PostBuild      *PostBuild
}

// Parse reads a Flux Kustomization.
func Parse(doc any) (Kustomization, error) {
	var object struct{ Spec Kustomization }
	err := manifest.Decode(doc, &object)
	return object.Spec, err
}

// Generate returns the kustomization file that Flux writes into dir before it builds that, and the file's name.
func (k Kustomization) Generate(source *Artifact, dir string, release Release) (file string, data []byte, err error) {
	if f, err := source.Stat(dir); err != nil || !f.Directory {
		return "", nil, fmt.Errorf("the path %s does not exist%s", k.Path, source.whyAbsent(dir))
	}
	edited := types.Kustomization{TypeMeta: types.TypeMeta{APIVersion: types.KustomizationVersion, Kind: types.KustomizationKind}}
	file, exists := kustomization.FileIn(source, dir)
	if exists {
		if data, err = source.Read(file); err != nil {
			return "", nil, err
		}
		// Unlike kustomize, Flux drops the fields that it does not know.
		if err := yaml.Unmarshal(text.Decode(data), &edited); err != nil {
			return "", nil, fmt.Errorf("%s: %w", path.Join(k.Path, path.Base(file)), err)
		}
	} else {
		edited.Resources = source.Manifests(dir)
	}
	// These two keep kustomize from refusing the file as empty.
	switch {
	case len(edited.Resources) > 0 || release.predates("v2.2"):
	case !exists:
		edited.Namespace = "_placeholder"
	case !release.predates("v2.3"):
		edited.BuildMetadata = []string{types.OriginAnnotations}
	}
	if err := errors.Join(k.addComponents(&edited, source, dir), k.addPatches(&edited)); err != nil {
		return "", nil, err
	}
	k.setFields(&edited)
	k.setImages(&edited, release)
	data, err = yaml.Marshal(edited)
	return file, data, err
}

func (k Kustomization) setFields(edited *types.Kustomization) {
	for field, value := range map[*string]string{
		&edited.Namespace: k.TargetNamespace, &edited.NamePrefix: k.NamePrefix, &edited.NameSuffix: k.NameSuffix,
	} {
		if value != "" {
			*field = value
		}
	}
	if len(k.BuildMetadata) > 0 {
		edited.BuildMetadata = k.BuildMetadata
	}
}

func (k Kustomization) addComponents(edited *types.Kustomization, source tree.Source, dir string) error {
	for _, component := range k.Components {
		if path.IsAbs(component) || kustomization.LooksRemote(component) && !strings.HasPrefix(component, ".") {
			return errors.New("Flux takes only local and relative paths as components") //nolint:staticcheck // a name
		}
		if _, err := source.Stat(path.Join(dir, component)); err == nil || !k.IgnoreMissingComponents {
			edited.Components = append(edited.Components, component)
		}
	}
	return nil
}

//nolint:staticcheck // Flux writes the deprecated fields
func (k Kustomization) addPatches(edited *types.Kustomization) error {
	for _, p := range k.Patches { // the API has no path, and no options
		edited.Patches = append(edited.Patches, types.Patch{Patch: p.Patch, Target: p.Target})
	}
	for _, p := range k.PatchesStrategicMerge {
		data, err := yaml.Marshal(p)
		if err != nil {
			return err
		}
		edited.PatchesStrategicMerge = append(edited.PatchesStrategicMerge, types.PatchStrategicMerge(data))
	}
	for _, p := range k.PatchesJSON6902 {
		data, err := yaml.Marshal(p.Patch)
		if err != nil {
			return err
		}
		edited.PatchesJson6902 = append(edited.PatchesJson6902, types.Patch{Patch: string(data), Target: p.Target})
	}
	return nil
}

// setImages replaces the entry of the same name. After Flux 2.9, the entry keeps what the object does not set.
func (k Kustomization) setImages(edited *types.Kustomization, release Release) {
	for _, image := range k.Images {
		image.TagSuffix = ""
		i := slices.IndexFunc(edited.Images, func(other types.Image) bool { return other.Name == image.Name })
		switch {
		case i < 0:
			edited.Images = append(edited.Images, image)
		case release.predates("v2.10"):
			edited.Images[i] = image
		default:
			entry := &edited.Images[i]
			if image.NewName != "" {
				entry.NewName = image.NewName
			}
			if image.NewTag+image.Digest != "" {
				entry.NewTag, entry.Digest = image.NewTag, image.Digest
			}
		}
	}
}
