package generate

import (
	"fmt"
	"slices"
	"strings"

	gofuzz "github.com/google/gofuzz"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// addFields sets n of the kustomization's fields.
//
//nolint:staticcheck // deprecated fields still have to work
func (g *generator) addFields(n int) {
	k := &g.k
	fill := func(field any) func() { return func() { g.Fuzz(field) } }
	for range n {
		dice.Weighted(g.Dice, []dice.Option[func()]{
			{Weight: 90, Value: func() { k.Patches = append(k.Patches, g.patchEntry()) }},
			{Weight: 20, Value: fill(&k.PatchesStrategicMerge)},
			{Weight: 8, Value: func() {
				o := g.target()
				entry := g.jsonPatchEntry(o)
				entry.Target.Name = o.name() // this field insists on one
				k.PatchesJson6902 = append(k.PatchesJson6902, entry)
			}},
			{Weight: 40, Value: func() { k.Replacements = append(k.Replacements, filled[types.ReplacementField](g)) }},
			{Weight: 22, Value: func() { k.NamePrefix = g.Of("x-", "x-", g.label(), g.word()+"-") }},
			{Weight: 14, Value: func() { k.NameSuffix = g.Of("-z", "-z", g.label(), "-"+g.word()) }},
			{Weight: 22, Value: func() { k.Namespace = g.Of(g.someNamespace(), g.someNamespace(), g.label()) }},
			{Weight: 8, Value: fill(&k.CommonLabels)},
			{Weight: 14, Value: fill(&k.Labels)},
			{Weight: 8, Value: func() { k.CommonAnnotations = map[string]string{g.Of("note", g.label()): g.text()} }},
			{Weight: 16, Value: fill(&k.Images)},
			{Weight: 1, Value: fill(&k.ImageTags)},
			{Weight: 6, Value: func() { k.Replicas = g.replicas() }},
			{Weight: 10, Value: func() { k.Vars = []types.Var{g.variable()} }},
			{Weight: 28, Value: func() { g.addConfigMapGenerator() }},
			{Weight: 12, Value: func() { g.addSecretGenerator() }},
			{Weight: 14, Value: fill(&k.GeneratorOptions)},
			{Weight: 4, Value: fill(&k.SortOptions)},
			{Weight: 1, Value: fill(&k.MetaData)},
			{Weight: 6, Value: func() {
				k.BuildMetadata = []string{g.Of(types.OriginAnnotations, types.TransformerAnnotations, types.ManagedByLabelOption)}
			}},
			{Weight: 8, Value: func() { k.Configurations = append(k.Configurations, g.configuration()) }},
			{Weight: 3, Value: func() { k.Crds = []string{g.file("crd", ".yaml", []byte(crd))} }},
			{Weight: 1, Value: func() { k.OpenAPI = map[string]string{"path": g.file("schema", ".yaml", []byte(schema))} }},
			{Weight: 20, Value: func() { k.Transformers = append(k.Transformers, g.plugin(g.transformerConfig())) }},
			{Weight: 4, Value: func() { k.Generators = append(k.Generators, g.plugin(g.generatorConfig())) }},
			{Weight: 1, Value: func() { k.Validators = append(k.Validators, g.plugin(g.transformerConfig())) }},
		})()
	}
}

// fillers are gofuzz's custom functions. Most let it fill a whole value, and then point that at real objects.
func (g *generator) fillers() []any {
	return []any{
		func(s *string, _ gofuzz.Continue) { *s = g.label() },
		func(b *bool, _ gofuzz.Continue) { *b = g.Chance(35) },
		func(i *int, _ gofuzz.Continue) { *i = g.Intn(4) - 1 },
		func(pairs *map[string]string, _ gofuzz.Continue) {
			*pairs = map[string]string{g.Of("app", "tier", "example.com/owner", g.label()): g.label()}
		},
		func(label *types.Label, c gofuzz.Continue) {
			c.FuzzNoCustom(label)
			label.FieldSpecs = rarely(g, label.FieldSpecs)
		},
		func(options *types.GeneratorOptions, c gofuzz.Continue) {
			c.FuzzNoCustom(options)
			options.Labels = rarely(g, options.Labels)
			options.Annotations = rarely(g, options.Annotations)
		},
		func(options *types.SortOptions, c gofuzz.Continue) {
			options.Order = types.FIFOSortOrder
			if c.RandBool() {
				options.Order = types.LegacySortOrder
				options.LegacySortOptions = &types.LegacySortOptions{OrderFirst: []string{g.target().kind()}, OrderLast: []string{g.target().kind()}}
			}
		},
		func(options *types.FieldOptions, c gofuzz.Continue) {
			c.FuzzNoCustom(options)
			options.Encoding = ""
			options.Delimiter = g.Of("", "", ":", "-", "/")
			if options.Delimiter == "" {
				options.Index = 0
			}
		},
		func(image *types.Image, c gofuzz.Continue) {
			c.FuzzNoCustom(image)
			image.Name = g.nearly(g.imageName())
			image.Digest = g.Of("", "", "sha256:cd34")
			image.NewName = g.Of("", image.NewName)
			image.NewTag = g.Of("", image.NewTag)
			image.TagSuffix = g.Of("", "", "", "-"+image.TagSuffix)
		},
		func(spec *types.FieldSpec, c gofuzz.Continue) { *spec = g.fieldSpec(c.RandBool()) },
		func(patch *types.PatchStrategicMerge, _ gofuzz.Continue) {
			text := g.mergePatches()
			*patch = types.PatchStrategicMerge(text)
			if g.Chance(75) {
				*patch = types.PatchStrategicMerge(g.file("patch", ".yaml", text))
			}
		},
		func(field *types.ReplacementField, _ gofuzz.Continue) {
			replacement := g.replacement()
			if g.Chance(85) {
				field.Replacement = replacement
			} else {
				field.Path = g.file("replacement", ".yaml", encode(replacement))
			}
		},
	}
}

// rarely keeps one value in five, and gives the zero value otherwise.
func rarely[T any](g *generator, v T) (kept T) {
	if g.Chance(20) {
		kept = v
	}
	return kept
}

// selector selects o, and perhaps others.
func (g *generator) selector(o object) *types.Selector {
	s := &types.Selector{ResId: o.id()}
	s.Name = g.nearly(s.Name)
	switch g.Intn(12) {
	case 0, 1:
		s.Name = ""
	case 2:
		s.Kind = ""
	case 3, 4:
		s.Gvk, s.Namespace = o.gvk(), o.namespace()
	case 5:
		s.Name = ""
		s.LabelSelector = g.Of("app="+Text(o.Node, "metadata", "labels", "app"), "app", "!tier", "app in (web,db)", "app!=web")
	case 6:
		s.Name = ""
		s.AnnotationSelector = g.Of("note", "!note", "note="+g.word())
	}
	return s
}

func (g *generator) fieldSpec(create bool) types.FieldSpec {
	o := g.target()
	kind := g.Of(o.kind(), o.kind(), "")
	return types.FieldSpec{Gvk: resid.Gvk{Kind: kind}, Path: g.nearly(g.somePath(o, anyNode).fieldSpec(g)), CreateIfNotPresent: create}
}

func (g *generator) replicas() (list []types.Replica) {
	for _, o := range g.ofKind("Deployment", "StatefulSet", "ReplicaSet") {
		list = append(list, types.Replica{Name: g.nearly(o.name()), Count: g.Int63n(4)})
	}
	return list
}

func (g *generator) variable() types.Var {
	o := g.target()
	v := types.Var{Name: g.Of("A", "B"), ObjRef: types.Target{
		APIVersion: Text(o.Node, "apiVersion"), Gvk: o.id().Gvk, Name: o.name(), Namespace: rarely(g, o.namespace()),
	}}
	if g.Chance(60) {
		v.FieldRef.FieldPath = g.nearly(g.somePath(o, isScalar).variable())
	}
	return v
}

func (g *generator) replacement() types.Replacement {
	from, to := g.target(), g.target()
	wanted := isScalar
	if g.Chance(15) {
		wanted = anyNode
	}
	r := types.Replacement{Source: &types.SourceSelector{ResId: from.id()}}
	if g.Chance(80) {
		r.Source.FieldPath = g.somePath(from, wanted).fieldPath(g, false)
	}
	if g.Chance(8) {
		g.Fuzz(&r.Source.Options)
		r.Source.Options.Index = 0
	}
	if g.Chance(10) {
		r.Source = nil
		r.SourceValue = new(g.text())
	}
	target := &types.TargetSelector{Select: g.selector(to), Reject: rarely(g, []*types.Selector{g.selector(g.target())})}
	if g.Chance(40) {
		g.Fuzz(&target.Options)
	}
	if g.Chance(25) {
		to = g.sibling(to)
		target.Options = &types.FieldOptions{Create: true}
	}
	target.FieldPaths = []string{g.somePath(to, wanted).fieldPath(g, true)}
	r.Targets = []*types.TargetSelector{target}
	return r
}

func (g *generator) addConfigMapGenerator() string {
	args := types.ConfigMapArgs{GeneratorArgs: g.generatorArgs("ConfigMap")}
	g.k.ConfigMapGenerator = append(g.k.ConfigMapGenerator, args)
	return args.Name
}

func (g *generator) addSecretGenerator() string {
	args := types.SecretArgs{GeneratorArgs: g.generatorArgs("Secret"), Type: rarely(g, "kubernetes.io/tls")}
	g.k.SecretGenerator = append(g.k.SecretGenerator, args)
	return args.Name
}

// generatorArgs describes a new object, or a change to one that a base has.
func (g *generator) generatorArgs(kind string) types.GeneratorArgs {
	args := types.GeneratorArgs{Name: g.unusedName(kind, g.label()), Namespace: g.namespace, Behavior: rarely(g, "create")}
	inherited := slices.DeleteFunc(slices.Clone(g.objects[:g.inherited]), func(o object) bool { return o.kind() != kind })
	if len(inherited) > 0 && g.Chance(75) {
		o := dice.Pick(g.Dice, inherited)
		args.Name, args.Namespace = o.name(), o.namespace()
		args.Behavior = g.Of("merge", "replace")
	} else {
		data := with(yamlnode.Map(), "a", g.word())
		g.add(object{Node: yamlnode.Set(header("v1", kind, args.Name, args.Namespace), "data", data)})
	}
	value := g.text()
	switch g.Intn(8) {
	case 0:
		args.FileSources = []string{"a=" + g.file("data", ".txt", []byte(value)), g.file("data", ".bin", []byte("\xff"+value))}
	case 1:
		env := fmt.Appendf(nil, "# note\na=%s\nb=%s\n", strings.ReplaceAll(value, "\n", " "), g.label())
		args.EnvSources = []string{g.file("data", ".env", env)}
		if g.Chance(20) {
			args.EnvSource, args.EnvSources = args.EnvSources[0], nil
		}
	default:
		args.LiteralSources = append([]string{"a=" + value}, rarely(g, []string{g.label() + "=" + g.text()})...)
	}
	if g.Chance(20) {
		g.Fuzz(&args.Options)
	}
	return args
}
