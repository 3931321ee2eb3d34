package generate

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

//go:embed kinds.yaml
var kindsFile []byte

var templates = sync.OnceValue(func() *yaml.Node { return yamlnode.Parse(kindsFile).Content[0] })

// Text is the scalar under nested keys as it is written, or "".
func Text(n *yaml.Node, keys ...string) string {
	if value := yamlnode.Written(n, keys...); isScalar(value) {
		return value.Value
	}
	return ""
}

// object is a resource that a kustomization can aim at, as it was first written.
type object struct {
	*yaml.Node
	// renamed is the object with the name and namespace that layers have given it, or nil if none has.
	renamed *yaml.Node
}

// after returns the object as the layer above a kustomization sees it.
func (o object) after(k types.Kustomization) object {
	if k.NamePrefix+k.NameSuffix+k.Namespace == "" {
		return o
	}
	now := object{Node: yamlnode.Clone(cmp.Or(o.renamed, o.Node))}
	metadata := yamlnode.Written(now.Node, "metadata")
	with(metadata, "name", k.NamePrefix+now.name()+k.NameSuffix)
	if k.Namespace != "" && !slices.Contains(clusterScoped, o.kind()) {
		with(metadata, "namespace", k.Namespace)
	}
	return object{Node: o.Node, renamed: now.Node}
}

func (o object) kind() string      { return Text(o.Node, "kind") }
func (o object) name() string      { return Text(o.Node, "metadata", "name") }
func (o object) namespace() string { return Text(o.Node, "metadata", "namespace") }

// id is the least that selects o: its kind and name.
func (o object) id() resid.ResId { return resid.ResId{Gvk: resid.Gvk{Kind: o.kind()}, Name: o.name()} }

func (o object) gvk() resid.Gvk {
	group, version := resid.ParseGroupVersion(Text(o.Node, "apiVersion"))
	return resid.Gvk{Group: group, Version: version, Kind: o.kind()}
}

// with sets a field of a mapping to a string, and returns the mapping.
func with(n *yaml.Node, key, value string) *yaml.Node {
	return yamlnode.Set(n, key, yamlnode.String(value))
}

// typed is an object with nothing but its type.
func typed(apiVersion, kind string) *yaml.Node {
	return with(with(yamlnode.Map(), "apiVersion", apiVersion), "kind", kind)
}

// header is the fields that identify an object.
func header(apiVersion, kind, name, namespace string) *yaml.Node {
	metadata := with(yamlnode.Map(), "name", name)
	if namespace != "" {
		with(metadata, "namespace", namespace)
	}
	return yamlnode.Set(typed(apiVersion, kind), "metadata", metadata)
}

// templateOf returns the template of a kind, or else any.
func (g *generator) templateOf(kind string) *yaml.Node {
	all := yamlnode.Items(templates(), "kinds")
	for _, template := range all {
		if kind != "" && Text(template, "kind") == kind {
			return template
		}
	}
	return dice.Pick(g.Dice, all)
}

var clusterScoped = []string{
	"Namespace", "StorageClass", "PriorityClass", "ClusterRole", "ClusterRoleBinding", "IngressClass",
	"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration", "APIService", "CustomResourceDefinition",
	"PersistentVolume", "RuntimeClass", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
}

// instance fills in a template under a name.
func (g *generator) instance(template *yaml.Node, name string) object {
	body := g.fill(template)
	kind := Text(body, "kind")
	namespace := g.namespace
	if g.Chance(5) {
		namespace = g.someNamespace()
	}
	if slices.Contains(clusterScoped, kind) {
		namespace = ""
	}
	n := header(Text(body, "apiVersion"), kind, name, namespace)
	metadata := yamlnode.Get(n, "metadata")
	metadata.Content = append(metadata.Content, g.fill(yamlnode.Plain("=metadata")).Content...)
	if g.Chance(2) {
		yamlnode.Set(metadata, "annotations", with(yamlnode.Map(), "config.kubernetes.io/local-config", "true"))
	}
	n.Content = append(n.Content, body.Content[4:]...) // all but apiVersion and kind
	return object{Node: n}
}

// sibling is another object of o's kind, whose fields o could have.
func (g *generator) sibling(o object) object {
	spare := g.spare
	g.spare = 0
	defer func() { g.spare = spare }()
	kind := o.kind()
	if o.gvk().Group == "example.com" {
		kind = "Widget"
	}
	return g.instance(g.templateOf(kind), o.name())
}

// unusedName returns name, or a longer one if an object of the kind has it.
func (g *generator) unusedName(kind, name string) string {
	for slices.ContainsFunc(g.allObjects, func(o object) bool { return o.name() == name && o.kind() == kind }) {
		name += "-" + g.word()
	}
	return name
}

// newObject adds an object to the layer's resources. With no kind, it is of any.
func (g *generator) newObject(kind string) object {
	o := g.instance(g.templateOf(kind), "")
	name := g.word()
	if g.Chance(4) {
		name = g.Lookalike()
	}
	with(yamlnode.Written(o.Node, "metadata"), "name", g.unusedName(o.kind(), name))
	g.add(o)
	g.unwritten = append(g.unwritten, o.Node)
	return o
}

func (g *generator) add(o object) {
	g.objects = append(g.objects, o)
	g.allObjects = append(g.allObjects, o)
}

// reference returns the name of an object of a kind: one that exists, a new one, or none.
func (g *generator) reference(kind string) string {
	if known := g.ofKind(kind); len(known) > 0 && g.Chance(85) {
		return dice.Pick(g.Dice, known).name()
	}
	if g.spare <= 0 || g.Chance(30) {
		return g.word()
	}
	g.spare--
	switch {
	case kind == "ConfigMap" && g.Chance(50):
		return g.addConfigMapGenerator()
	case kind == "Secret" && g.Chance(50):
		return g.addSecretGenerator()
	}
	return g.newObject(kind).name()
}

func (g *generator) ofKind(kinds ...string) []object {
	return slices.DeleteFunc(slices.Clone(g.objects), func(o object) bool { return !slices.Contains(kinds, o.kind()) })
}

// fill makes a node from a template of kinds.yaml.
func (g *generator) fill(template *yaml.Node) *yaml.Node {
	switch template.Kind {
	case yaml.AliasNode:
		return g.fill(template.Alias)
	case yaml.MappingNode:
		n := yamlnode.Map()
		for pair := range slices.Chunk(template.Content, 2) {
			if key, optional := strings.CutSuffix(pair[0].Value, "~"); !optional || g.Chance(g.optionalChance) {
				yamlnode.Set(n, key, g.fill(pair[1]))
			}
		}
		return n
	case yaml.SequenceNode:
		n := yamlnode.List()
		required := g.Intn(len(template.Content))
		for i, item := range template.Content {
			if i != required && !g.Chance(g.optionalChance) {
				continue
			}
			item = g.fill(item)
			if !slices.ContainsFunc(n.Content, func(other *yaml.Node) bool { return identity(other) == identity(item) }) || g.Chance(5) {
				n.Content = append(n.Content, item)
			}
		}
		return n
	}
	if placeholder, ok := strings.CutPrefix(template.Value, "="); ok {
		return g.placeholder(placeholder)
	}
	return yamlnode.Clone(template)
}

// identity is what tells a list element from its neighbours.
func identity(item *yaml.Node) string {
	if yamlnode.IsMap(item) && len(item.Content) > 0 {
		return item.Content[0].Value + "=" + item.Content[1].Value
	}
	return item.Value
}

// placeholder gives a value for "=name" in a template.
func (g *generator) placeholder(name string) *yaml.Node {
	if part := yamlnode.Get(templates(), "parts", name); part != nil {
		return g.fill(part)
	}
	var s string
	switch name {
	case "count":
		return yamlnode.Plain(g.Of("0", "1", "2", "3"))
	case "port":
		return yamlnode.Plain(g.Of("53", "80", "8080"))
	case "scalar":
		return g.scalar()
	case "anything":
		return g.anything(0)
	case "word":
		s = g.word()
	case "label":
		s = g.label()
	case "text":
		s = g.text()
	case "image":
		s = g.imageName() + g.Of("", ":1", ":1.0", ":v2@sha256:ab12", "@sha256:ab12", "@sha512:ab12")
	case "namespace":
		s = g.Of(g.someNamespace(), g.namespace, "default")
	case "protocol":
		s = g.Of("TCP", "UDP")
	case "path":
		s = "/" + g.word()
	case "plural":
		s = g.Of("configmaps", "secrets", "pods")
	case "kind":
		s = g.Of("Namespace", "Deployment", "StatefulSet", "Pod", "Service",
			"ConfigMap", "Secret", "ServiceAccount", "Role", "RoleBinding", "APIService")
		if g.Chance(15) {
			s += "List"
		}
	default:
		s = g.reference(strings.TrimPrefix(name, "ref "))
	}
	return yamlnode.String(s)
}

// anything is a value with no schema, as a custom resource may hold. Its keys are borrowed from the
// built-in kinds, whose rules should not apply to it.
func (g *generator) anything(depth int) *yaml.Node {
	roll := g.Intn(10)
	switch {
	case depth > 0 && roll < 2+2*depth:
		return g.scalar()
	case depth > 0 && roll >= 8:
		n := yamlnode.List()
		for range g.Intn(3) {
			n.Content = append(n.Content, g.anything(depth+1))
		}
		return n
	}
	n := yamlnode.Map()
	for range g.Intn(3) + max(1-depth, 0) {
		yamlnode.Set(n, g.Of(g.Key(), g.Key(), g.word(), g.label()), g.anything(depth+1))
	}
	return n
}

func (g *generator) scalar() *yaml.Node {
	if g.Chance(40) {
		return g.NonString()
	}
	return yamlnode.String(g.text())
}

// There are few names to pick from, so that selectors and references often match.
func (g *generator) word() string          { return g.Of("web", "db", "app", "web-db") }
func (g *generator) someNamespace() string { return g.Of("dev", "prod", "default") }
func (g *generator) imageName() string {
	return g.Of("app", "app", "db", "host:5000/app", "team/app", "app.v2")
}

func (g *generator) label() string {
	if g.Chance(g.awkwardChance) {
		return g.Lookalike()
	}
	return g.word()
}

func (g *generator) text() string {
	switch {
	case g.Chance(g.awkwardChance):
		return g.Awkward()
	case g.Chance(8):
		return g.Of("$(A)", "x=$(A)", "$(B)")
	}
	return g.word()
}
