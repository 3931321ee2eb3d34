package coverage

import (
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Surface lists, from the linked library's own types, every kustomization field as a dotted path,
// every built-in plugin as "builtin:Kind", and every build flag as "option:name".
func Surface() []string {
	surface := fieldsOf(reflect.TypeFor[types.Kustomization](), "")
	for _, kind := range krusty.GetBuiltinPluginNames() {
		surface = append(surface, "builtin:"+kind)
	}
	for _, name := range stock.OptionNames() {
		surface = append(surface, "option:"+name)
	}
	slices.Sort(surface)
	return slices.Compact(surface)
}

func fieldsOf(t reflect.Type, prefix string) []string {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var paths []string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case !field.IsExported() || name == "-":
		case name == "":
			paths = append(paths, fieldsOf(field.Type, prefix)...)
		default:
			paths = append(append(paths, prefix+name), fieldsOf(field.Type, prefix+name+".")...)
		}
	}
	return paths
}

// Unused returns the parts of the Surface that no build case uses.
func Unused(corpus []*cases.Case) []string {
	unused := Surface()
	for _, c := range corpus {
		if c.Operation == cases.Build {
			survey := kustomization.NewSurvey(c.Files)
			options := c.Options.Names()
			unused = slices.DeleteFunc(unused, func(part string) bool {
				if name, isOption := strings.CutPrefix(part, "option:"); isOption {
					return slices.Contains(options, name)
				}
				return survey.Uses(part)
			})
		}
	}
	return unused
}
