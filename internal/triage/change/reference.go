package change

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// reference is a field that names another resource.
type reference struct {
	// target has the holder's namespace unless the field gives one, and anyGroup if it gives no group.
	target manifest.ID
	path   manifest.Path
	// optional says that a pod starts without the target.
	optional bool
}

const anyGroup = "*"

var (
	configMap = manifest.ID{Kind: "ConfigMap"}
	secret    = manifest.ID{Kind: "Secret"}
	service   = manifest.ID{Kind: "Service"}
	volume    = manifest.ID{Kind: "PersistentVolume"}
)

// referringFields gives the kind that a field names, by its last one or two keys. It covers kustomize's
// nameReference table, and holds in any resource, since custom ones embed the same structures.
var referringFields = map[string]manifest.ID{
	"configMap/name":       configMap,
	"configMapKeyRef/name": configMap,
	"configMapRef/name":    configMap,
	"configMapName":        configMap,
	"annotations/nginx.ingress.kubernetes.io/fastcgi-params-configmap": configMap,

	"secret/name":           secret,
	"secretKeyRef/name":     secret,
	"secretRef/name":        secret,
	"imagePullSecrets/name": secret,
	"certificateRefs/name":  secret,
	"secretName":            secret,
	"adminSecretName":       secret,
	"userSecretName":        secret,
	"parameters/secretRef":  secret,
	"annotations/ingress.kubernetes.io/auth-secret":           secret,
	"annotations/nginx.ingress.kubernetes.io/auth-secret":     secret,
	"annotations/nginx.ingress.kubernetes.io/auth-tls-secret": secret,

	"spec/serviceName":    service,
	"backend/serviceName": service,
	"service/name":        service,
	"backendRefs/name":    service,

	"serviceAccountName":              {Kind: "ServiceAccount"},
	"spec/serviceAccount":             {Kind: "ServiceAccount"},
	"persistentVolumeClaim/claimName": {Kind: "PersistentVolumeClaim"},
	"spec/volumeName":                 volume,
	"storageClassName":                {Kind: "StorageClass", Group: anyGroup},
	"priorityClassName":               {Kind: "PriorityClass", Group: anyGroup},
	"runtimeClassName":                {Kind: "RuntimeClass", Group: anyGroup},
	"ingressClassName":                {Kind: "IngressClass", Group: anyGroup},
	"spec/policyName":                 {Kind: "ValidatingAdmissionPolicy", Group: anyGroup},
	"parentRefs/name":                 {Kind: "Gateway", Group: anyGroup},
}

// ruleResources are the kinds whose names kustomize follows into a role's resourceNames.
var ruleResources = []struct {
	plural string
	kind   manifest.ID
}{{"configmaps", configMap}, {"secrets", secret}, {"persistentvolumes", volume}}

// kindsNamedBy returns the kinds that a string may name, given its key, the key above that, and its mapping.
func kindsNamedBy(outer, key string, fields map[string]any) []manifest.ID {
	if kind, _ := fields["kind"].(string); key == "name" && kind != "" && outer != "" {
		group, _, hasGroup := strings.Cut(manifest.Text(fields, "apiVersion"), "/")
		if !hasGroup {
			group = cmp.Or(manifest.Text(fields, "apiGroup"), manifest.Text(fields, "group"), anyGroup)
		}
		return []manifest.ID{{Kind: kind, Group: group}}
	}
	if outer == "rules" && key == "resourceNames" {
		var kinds []manifest.ID
		listed, _ := fields["resources"].([]any)
		for _, resource := range ruleResources {
			if slices.Contains(listed, any(resource.plural)) || slices.Contains(listed, any("*")) {
				kinds = append(kinds, resource.kind)
			}
		}
		return kinds
	}
	if kind := cmp.Or(referringFields[outer+"/"+key], referringFields[key]); kind.Kind != "" {
		return []manifest.ID{kind}
	}
	return nil
}

// site is a place in a document, with what tells whether a string there is a reference.
type site struct {
	holder manifest.ID
	path   manifest.Path
	// key is the last one on the path, outer the one before it, and fields the mapping that has key.
	outer, key string
	fields     map[string]any
}

func (s site) under(fields map[string]any, key string) site {
	s.outer, s.key, s.fields = s.key, key, fields
	s.path = append(s.path, manifest.Step{Key: key})
	return s
}

// references returns what name would refer to at the site.
func (s site) references(name string) []reference {
	var found []reference
	for _, target := range kindsNamedBy(s.outer, s.key, s.fields) {
		target.Name, target.Namespace = name, s.holder.Namespace
		if s.key == "name" {
			target.Namespace = cmp.Or(manifest.Text(s.fields, "namespace"), target.Namespace)
		}
		found = append(found, reference{target: target, path: slices.Clone(s.path), optional: s.fields["optional"] == true})
	}
	return found
}

// siteAt follows a path into a document, and returns the value there too.
func siteAt(doc any, path manifest.Path) (site, any) {
	s := site{holder: manifest.Identify(doc)}
	for _, step := range path {
		list, _ := doc.([]any)
		fields, _ := doc.(map[string]any)
		switch {
		case !step.InList:
			s, doc = s.under(fields, step.Key), fields[step.Key]
		case step.Index < len(list):
			doc = list[step.Index]
		default:
			return site{}, nil
		}
	}
	s.path = path
	return s, doc
}

// referencesIn lists the references in a document.
func referencesIn(doc any) []reference {
	var found []reference
	var walk func(s site, v any)
	walk = func(s site, v any) {
		switch v := v.(type) {
		case string:
			found = append(found, s.references(v)...)
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				walk(s.under(v, key), v[key])
			}
		case []any:
			for i, item := range v {
				step, element := manifest.Step{InList: true, Index: i}, s
				if name := manifest.Text(item, "name"); name != "" {
					step.Key, step.Value = "name", name
				}
				element.path = append(element.path, step)
				walk(element, item)
			}
		}
	}
	walk(site{holder: manifest.Identify(doc)}, doc)
	return found
}

// directory finds the resource that a reference names.
type directory map[manifest.ID]manifest.ID

const anyNamespace = "*"

func (d directory) add(id manifest.ID) {
	for _, group := range []string{id.Group, anyGroup} {
		for _, namespace := range []string{id.Namespace, anyNamespace} {
			key := manifest.ID{Group: group, Kind: id.Kind, Namespace: namespace, Name: id.Name}
			if _, taken := d[key]; !taken {
				d[key] = id
			}
		}
	}
}

// find lets a missing namespace, on either side, stand for any: it is chosen when the output is applied.
func (d directory) find(target manifest.ID) (manifest.ID, bool) {
	namespaces := []string{target.Namespace, ""}
	if target.Namespace == "" {
		namespaces[1] = anyNamespace
	}
	for _, target.Namespace = range namespaces {
		if id, found := d[target]; found {
			return id, true
		}
	}
	return manifest.ID{}, false
}
