package argocd

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"sigs.k8s.io/kustomize/api/pkg/util"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"
)

// Kustomize is spec.source.kustomize.
type Kustomize struct {
	Edits
	// Version names a kustomize that argocd-cm sets up beside the usual one.
	Version     string   `json:"version"`
	KubeVersion string   `json:"kubeVersion"`
	APIVersions []string `json:"apiVersions"`
}

// Edits are what Argo CD changes in the kustomization, mostly by running `kustomize edit`.
type Edits struct {
	NamePrefix string   `json:"namePrefix"`
	NameSuffix string   `json:"nameSuffix"`
	Namespace  string   `json:"namespace"`
	Images     []string `json:"images"`
	Replicas   []struct {
		Name  string      `json:"name"`
		Count json.Number `json:"count"`
	} `json:"replicas"`

	CommonLabels          map[string]string `json:"commonLabels"`
	ForceCommonLabels     bool              `json:"forceCommonLabels"`
	LabelWithoutSelector  bool              `json:"labelWithoutSelector"`
	LabelIncludeTemplates bool              `json:"labelIncludeTemplates"`

	CommonAnnotations         map[string]string `json:"commonAnnotations"`
	ForceCommonAnnotations    bool              `json:"forceCommonAnnotations"`
	CommonAnnotationsEnvsubst bool              `json:"commonAnnotationsEnvsubst"`

	Patches                 []types.Patch `json:"patches"`
	Components              []string      `json:"components"`
	IgnoreMissingComponents bool          `json:"ignoreMissingComponents"`
}

// Any reports whether there is something to edit.
func (e Edits) Any() bool { return !reflect.ValueOf(e).IsZero() }

// Editor is the setting in which the edits are made.
type Editor struct {
	Env Environment
	// Release is the kustomize whose `edit` counts, or "" for the newest.
	Release string
	// Exists says whether a Component's path leads anywhere.
	Exists func(path string) bool
}

// Apply returns a kustomization file as the edits leave it.
func (e Edits) Apply(file []byte, editor Editor) ([]byte, error) {
	env := editor.Env
	var k types.Kustomization
	if err := k.Unmarshal(file); err != nil {
		return nil, err
	}
	k.FixKustomization()
	k.NamePrefix = cmp.Or(e.NamePrefix, k.NamePrefix)
	k.NameSuffix = cmp.Or(e.NameSuffix, k.NameSuffix)
	k.Namespace = cmp.Or(e.Namespace, k.Namespace)
	k.Patches = append(k.Patches, e.Patches...)
	for _, component := range e.Components {
		if !slices.Contains(k.Components, component) && (!e.IgnoreMissingComponents || editor.Exists(component)) {
			k.Components = append(k.Components, component)
		}
	}
	if err := cmp.Or(e.setImages(&k, env), e.setReplicas(&k), e.addLabels(&k, editor), e.addAnnotations(&k, env)); err != nil {
		return nil, err
	}
	return yaml.Marshal(k)
}

// setImages leaves one entry for each name, in the order of the names. A * keeps that part of the entry that was there.
func (e Edits) setImages(k *types.Kustomization, env Environment) error {
	if len(e.Images) == 0 {
		return nil
	}
	old, set := map[string]types.Image{}, map[string]types.Image{}
	for _, image := range slices.Backward(k.Images) {
		old[image.Name], set[image.Name] = image, image
	}
	for _, argument := range e.Images {
		image, err := parseImage(env.expand(argument))
		if err != nil {
			return err
		}
		was := old[image.Name]
		for part, before := range map[*string]string{&image.NewName: was.NewName, &image.NewTag: was.NewTag, &image.Digest: was.Digest} {
			if *part == "*" {
				*part = before
			}
		}
		set[image.Name] = image
	}
	k.Images = slices.SortedFunc(maps.Values(set), func(a, b types.Image) int { return cmp.Compare(a.Name, b.Name) })
	return nil
}

// parseImage reads NAME:TAG or NAME=OTHER:TAG, where a digest may stand for the tag or follow it.
func parseImage(argument string) (types.Image, error) {
	name, replacement, renames := strings.Cut(argument, "=")
	if !renames {
		replacement = argument
	}
	newName, tag, digest := util.SplitImageName(replacement)
	switch {
	case newName == argument:
		return types.Image{}, fmt.Errorf("images: %q sets nothing: write NAME:TAG or NAME=OTHER", argument)
	case !renames || name == "":
		return types.Image{Name: newName, NewTag: tag, Digest: digest}, nil
	}
	return types.Image{Name: name, NewName: newName, NewTag: tag, Digest: digest}, nil
}

func (e Edits) setReplicas(k *types.Kustomization) error {
	for _, replica := range e.Replicas {
		count, err := replica.Count.Int64()
		if err != nil {
			return fmt.Errorf("replicas: the count of %s is not a number", replica.Name)
		}
		others := slices.DeleteFunc(k.Replicas, func(other types.Replica) bool { return other.Name == replica.Name })
		k.Replicas = append(others, types.Replica{Name: replica.Name, Count: count}) //nolint:gocritic // others is k.Replicas
	}
	return nil
}

//nolint:staticcheck // `edit add label` writes the deprecated field
func (e Edits) addLabels(k *types.Kustomization, editor Editor) error {
	if len(e.CommonLabels) == 0 {
		return nil
	}
	pairs := &k.CommonLabels
	switch {
	case e.LabelWithoutSelector:
		alike := func(l types.Label) bool { return !l.IncludeSelectors && l.IncludeTemplates == e.LabelIncludeTemplates }
		i := slices.IndexFunc(k.Labels, alike)
		if i < 0 || editor.Release != "" && semver.Compare(editor.Release, "v5.6.0") < 0 { // those add an entry each time
			i = len(k.Labels)
			k.Labels = append(k.Labels, types.Label{IncludeTemplates: e.LabelIncludeTemplates})
		}
		pairs = &k.Labels[i].Pairs
	case e.LabelIncludeTemplates:
		return errors.New("labelIncludeTemplates needs labelWithoutSelector")
	}
	return addPairs(pairs, e.CommonLabels, editor.Env.expand, e.ForceCommonLabels, "forceCommonLabels")
}

func (e Edits) addAnnotations(k *types.Kustomization, env Environment) error {
	expand := func(value string) string { return value }
	if e.CommonAnnotationsEnvsubst {
		expand = env.expand
	}
	return addPairs(&k.CommonAnnotations, e.CommonAnnotations, expand, e.ForceCommonAnnotations, "forceCommonAnnotations")
}

func addPairs(to *map[string]string, pairs map[string]string, expand func(string) string, force bool, forcing string) error {
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		if _, there := (*to)[key]; there && !force {
			return fmt.Errorf("the kustomization already has %s; %s replaces it", key, forcing)
		}
		if *to == nil {
			*to = map[string]string{}
		}
		value := expand(pairs[key])
		if len(value) >= 2 && strings.HasPrefix(value, `"`) && strings.HasSuffix(value, `"`) { // the command takes them off
			value = value[1 : len(value)-1]
		}
		(*to)[key] = value
	}
	return nil
}
