package manifest

import (
	"fmt"
	"strings"
)

// ParseObjects is Parse for a user's manifests. It puts the items of a List, as kubectl prints it, in
// the List's place, and refuses a document that is only text, as an error message would be.
func ParseObjects(name string, data []byte) ([]any, error) {
	docs, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	for i, doc := range docs {
		switch doc.(type) {
		case map[string]any, []any:
		default:
			return nil, fmt.Errorf("%s: document %d is plain text, not a manifest", name, i+1)
		}
	}
	return withoutLists(docs), nil
}

func withoutLists(docs []any) []any {
	objects := []any{}
	for _, doc := range docs {
		id, held := Identify(doc), Field(doc, "items")
		items, hasItems := held.([]any)
		// A custom resource such as an AllowList has a name. A list of resources has none.
		if id.Kind == "List" && (hasItems || held == nil) || strings.HasSuffix(id.Kind, "List") && hasItems && id.Name == "" {
			objects = append(objects, withoutLists(typed(items, doc))...)
		} else {
			objects = append(objects, doc)
		}
	}
	return objects
}

// typed gives the items of a SecretList, say, the kind that the API server leaves out.
func typed(items []any, list any) []any {
	kind := strings.TrimSuffix(Text(list, "kind"), "List")
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok && kind != "" && fields["kind"] == nil {
			fields["kind"], fields["apiVersion"] = kind, Field(list, "apiVersion")
		}
	}
	return items
}
