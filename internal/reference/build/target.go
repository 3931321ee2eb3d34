package build

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// target selects resources as the target of a kustomization's patch does.
type target struct {
	spelling string
	selector types.Selector
}

func (t *target) fields() map[string]*string {
	s := &t.selector
	return map[string]*string{
		"group": &s.Group, "version": &s.Version, "kind": &s.Kind, "name": &s.Name, "namespace": &s.Namespace,
		"labelSelector": &s.LabelSelector, "annotationSelector": &s.AnnotationSelector,
	}
}

func parseTarget(spelling string) (target, error) {
	t := target{spelling: spelling}
	fields := t.fields()
	var previous string
	for part := range strings.SplitSeq(spelling, ",") {
		key, value, _ := strings.Cut(strings.TrimSpace(part), "=")
		field := fields[key]
		switch {
		case field == nil && strings.HasSuffix(previous, "Selector"): // the comma was the selector's own
			*fields[previous] += "," + part
		case field == nil:
			keys := slices.Sorted(maps.Keys(fields))
			return t, fmt.Errorf("target %q: unknown key %q: use %s%s", spelling, key, strings.Join(keys, ", "), text.Suggest(key, keys))
		case value == "" || *field != "":
			return t, fmt.Errorf("target %q: give %s once, with a value", spelling, key)
		default:
			*field = value
			previous = key
		}
	}
	if _, err := types.NewSelectorRegex(&t.selector); err != nil {
		return t, fmt.Errorf("target %q: %w", spelling, err)
	}
	return t, nil
}

// targetOf selects exactly the resource that a strategic merge patch names.
func targetOf(id manifest.ID) target {
	t := target{spelling: id.String()}
	t.selector.Group = regexp.QuoteMeta(id.Group)
	t.selector.Kind = regexp.QuoteMeta(id.Kind)
	t.selector.Namespace = regexp.QuoteMeta(id.Namespace)
	t.selector.Name = regexp.QuoteMeta(id.Name)
	return t
}

// maxNearMisses keeps the error short for a chart of hundreds of resources.
const maxNearMisses = 5

// selectFrom returns the resources that match. Matching none is an error.
func (t target) selectFrom(resources resmap.ResMap) ([]*resource.Resource, error) {
	selected, err := resources.Select(t.selector)
	if err != nil {
		return nil, fmt.Errorf("target %q: %w", t.spelling, err)
	}
	if len(selected) > 0 {
		return selected, nil
	}
	message := fmt.Sprintf("the target %s matches no resource", t.spelling)
	candidates := resources.Resources()
	if len(candidates) == 0 {
		return nil, errors.New(message + ": the build is empty")
	}
	slices.SortStableFunc(candidates, func(a, b *resource.Resource) int { return t.distance(a) - t.distance(b) })
	message += "; the nearest are:"
	for _, r := range candidates[:min(len(candidates), maxNearMisses)] {
		message += "\n" + spellTarget(identify(r))
	}
	return nil, errors.New(message)
}

// distance is small for a resource that the target was probably meant for.
func (t target) distance(r *resource.Resource) int {
	apart := func(wanted, actual string) int {
		wanted, actual = strings.ToLower(wanted), strings.ToLower(actual)
		switch {
		case wanted == "" || wanted == actual:
			return 0
		case strings.Contains(actual, wanted): // a release name or a prefix was added
			return 1
		}
		return min(text.Distance(wanted, actual), 6)
	}
	return apart(t.selector.Kind, r.GetKind()) + apart(t.selector.Name, r.GetName()) + min(apart(t.selector.Namespace, r.GetNamespace()), 1)
}

func spellTarget(id manifest.ID) string {
	spelling := "kind=" + id.Kind + ",name=" + id.Name
	if id.Namespace != "" {
		spelling += ",namespace=" + id.Namespace
	}
	return spelling
}
