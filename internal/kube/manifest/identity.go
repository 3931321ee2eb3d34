package manifest

import (
	"cmp"
	"strings"
)

// ID is what makes two documents the same resource. The API version is not part of it: a move from
// v1beta1 to v1 is a changed field. Documents that are not resources share the zero ID.
type ID struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	// GenerateName stands in for a missing Name. Any number of resources may share it.
	GenerateName string `json:"generateName,omitempty"`
}

// Identify returns a document's ID.
func Identify(doc any) ID {
	id := ID{Kind: Text(doc, "kind"), Namespace: Text(doc, "metadata", "namespace"), Name: Text(doc, "metadata", "name")}
	if group, _, ok := strings.Cut(Text(doc, "apiVersion"), "/"); ok {
		id.Group = group
	}
	if id.Name == "" {
		id.GenerateName = Text(doc, "metadata", "generateName")
	}
	return id
}

// String spells the ID as kubectl does: "Deployment.apps team/web".
func (id ID) String() string {
	if id == (ID{}) {
		return "document"
	}
	kind, name := id.Kind, cmp.Or(id.Name, id.GenerateName)
	if id.Group != "" {
		kind += "." + id.Group
	}
	if id.Namespace != "" {
		name = id.Namespace + "/" + name
	}
	return strings.TrimSpace(kind + " " + name)
}
