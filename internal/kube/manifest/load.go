package manifest

import (
	"maps"
	"slices"
	"strings"
)

// ParseObjects reads a user's manifests as Kubernetes does, but keeps every digit of an integer. It puts
// the items of a List in the List's place, and refuses a document that is only text, as an error
// message would be.
func ParseObjects(name string, data []byte) ([]any, error) {
	docs, err := parse(name, data, true)
	if err != nil {
		return nil, err
	}
	return withoutLists(docs), nil
}

func withoutLists(docs []any) []any {
	objects := []any{}
	for _, doc := range docs {
		list, _ := doc.(map[string]any)
		if !isList(list) {
			objects = append(objects, doc)
			continue
		}
		items, _ := list["items"].([]any)
		objects = append(objects, withoutLists(typed(items, list))...)
		if holdsMore(list) {
			delete(list, "items")
			objects = append(objects, list)
		}
	}
	return objects
}

// isList tells a list of resources from a custom resource such as an AllowList, or one called List.
func isList(doc map[string]any) bool {
	id := Identify(doc)
	held, hasItems := doc["items"]
	items, isSequence := held.([]any)
	named := id.Name != "" || id.GenerateName != ""
	switch {
	case !strings.HasSuffix(id.Kind, "List") || held != nil && !isSequence:
		return false
	case isCoreList(doc):
		return hasItems || !named
	}
	isNoObject := func(item any) bool { return Field(item, "kind") == nil && Field(item, "metadata") == nil }
	return hasItems && !named && (id.Group == "" || !slices.ContainsFunc(items, isNoObject))
}

func isCoreList(doc any) bool {
	id := Identify(doc)
	return id.Kind == "List" && id.Group == ""
}

// listMetadata is what the API server says about a list, not about what is in it.
var listMetadata = []string{"resourceVersion", "selfLink", "continue", "remainingItemCount", "shardInfo"}

// holdsMore reports whether a list has fields of its own to compare. No metadata of a v1 List reaches a cluster.
func holdsMore(list map[string]any) bool {
	hasOther := func(fields map[string]any, known ...string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(fields)), func(key string) bool { return !slices.Contains(known, key) })
	}
	metadata, _ := list["metadata"].(map[string]any)
	return hasOther(list, "apiVersion", "kind", "metadata", "items") || !isCoreList(list) && hasOther(metadata, listMetadata...)
}

// typed gives the items of a SecretList, say, the kind that the API server leaves out.
func typed(items []any, list any) []any {
	kind := strings.TrimSuffix(Text(list, "kind"), "List")
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok && kind != "" && fields["kind"] == nil {
			fields["kind"] = kind
			if fields["apiVersion"] == nil {
				fields["apiVersion"] = Field(list, "apiVersion")
			}
		}
	}
	return items
}
