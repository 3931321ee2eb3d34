package flux

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Placeholder starts what stands for a value that the repository does not hold. The variable's name follows.
const Placeholder = "PLACEHOLDER_"

// PostBuild says which variables are substituted.
type PostBuild struct {
	Substitute         map[string]string
	SubstituteFrom     []Reference
	SubstituteStrategy string
}

// Variables are the values for one Kustomization.
type Variables struct {
	Values map[string]string
	// Absent are the ConfigMaps and Secrets that were not found. Any variable may come from one of them.
	Absent []Reference
}

// Variables collects the values. find returns a ConfigMap or a Secret in the Kustomization's namespace, or nil. mask
// returns what stands for a Secret's value.
func (k Kustomization) Variables(find func(Reference) any, mask func(string) string) Variables {
	v := Variables{Values: map[string]string{}}
	if k.PostBuild == nil {
		return v
	}
	for _, reference := range k.PostBuild.SubstituteFrom {
		if holder := find(reference); holder != nil {
			maps.Copy(v.Values, valuesOf(holder, mask))
		} else {
			v.Absent = append(v.Absent, reference)
		}
	}
	maps.Copy(v.Values, k.PostBuild.Substitute)
	return v
}

func valuesOf(holder any, mask func(string) string) map[string]string {
	values := map[string]string{}
	isSecret := manifest.Text(holder, "kind") == "Secret"
	for _, field := range []string{"data", "stringData"} {
		entries, _ := manifest.Field(holder, field).(map[string]any)
		for name, entry := range entries {
			value := manifest.Text(entry)
			if decoded, err := base64.StdEncoding.DecodeString(value); isSecret && field == "data" && err == nil {
				value = string(decoded)
			}
			switch {
			case strings.Contains(value, "ENC[AES256_GCM,"): // as SOPS writes it
				values[name] = Placeholder + name
			case isSecret && value != "":
				values[name] = mask(value)
			default:
				values[name] = value
			}
		}
	}
	return values
}

// Finish does to kustomize's output what Flux does before it applies that.
func (k Kustomization) Finish(output string, variables Variables, release Release) (string, error) {
	substitutes := k.PostBuild != nil && (len(variables.Values)+len(variables.Absent) > 0 || k.PostBuild.SubstituteStrategy == "Always")
	if !substitutes && len(k.CommonMetadata.Labels)+len(k.CommonMetadata.Annotations) == 0 || strings.TrimSpace(output) == "" {
		return output, nil
	}
	texts := manifest.Split(output)
	for i, original := range texts {
		doc, err := decode(original)
		if err == nil && substitutes && !isExempt(doc) {
			id := manifest.Identify(doc)
			if doc, err = variables.substitute(original, release); err != nil {
				err = fmt.Errorf("postBuild fails for %s: %w", id, err)
			}
		}
		if err != nil {
			return "", err
		}
		addMetadata(doc, "labels", k.CommonMetadata.Labels)
		addMetadata(doc, "annotations", k.CommonMetadata.Annotations)
		data, err := yaml.Marshal(doc)
		if err != nil {
			return "", err
		}
		texts[i] = string(data)
	}
	return strings.Join(texts, "---\n"), nil
}

func decode(object string) (any, error) {
	data, err := yaml.YAMLToJSON([]byte(object))
	if err != nil {
		return nil, err
	}
	return manifest.FromJSON(data)
}

func isExempt(doc any) bool {
	const key = Group + "/substitute"
	return manifest.Text(doc, "metadata", "labels", key) == "disabled" || manifest.Text(doc, "metadata", "annotations", key) == "disabled"
}

func addMetadata(doc any, field string, pairs map[string]string) {
	metadata, _ := manifest.Field(doc, "metadata").(map[string]any)
	if metadata == nil || len(pairs) == 0 {
		return
	}
	entries, _ := metadata[field].(map[string]any)
	if entries == nil {
		entries = map[string]any{}
	}
	for key, value := range pairs {
		entries[key] = value
	}
	metadata[field] = entries
}

var (
	validName   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	withDefault = regexp.MustCompile(`\$\{(\w+)(:?=|:-)`)
)

// hasDefault marks the uses of a variable that give a default. A placeholder there would hide an edit of the default.
const hasDefault = "kustcheck_has_default_"

func (v Variables) substitute(object string, release Release) (doc any, err error) {
	for _, name := range slices.Sorted(maps.Keys(v.Values)) {
		if !validName.MatchString(name) {
			return nil, fmt.Errorf("%q is not a valid name for a variable", name)
		}
	}
	defer func() { // the library slices strings by numbers that come from the repository
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("the substitution panics: %v", panicked)
		}
	}()
	if len(v.Absent) > 0 {
		object = withDefault.ReplaceAllString(object, "$${"+hasDefault+"$1$2")
	}
	isStrict := release != "" && !release.predates("v2.9")
	object, err = envsubst.Eval(object, func(marked string) (string, bool) {
		name, defaulted := strings.CutPrefix(marked, hasDefault)
		value, known := v.Values[name]
		if !known && !defaulted && len(v.Absent) > 0 {
			return Placeholder + name, true
		}
		return strings.ReplaceAll(value, "\n", ""), known || !isStrict
	})
	if err != nil {
		return nil, err
	}
	// As in Flux, a substituted "on" is true from here on, and an integer beyond 53 bits is rounded.
	err = yaml.Unmarshal([]byte(strings.ReplaceAll(object, hasDefault, "")), &doc)
	return doc, err
}
