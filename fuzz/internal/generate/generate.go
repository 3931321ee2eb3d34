// Package generate writes whole kustomize trees that make sense: objects that refer to each other, in
// bases, overlays and Components whose fields aim at what is there, or just miss it.
//
// gofuzz fills kustomize's own types; the functions here give it the names and paths to use.
//
// A recipe replays the same random draws, so adding, removing or reordering one changes what every recipe makes.
package generate

import (
	"fmt"
	"maps"
	"path"
	"slices"

	gofuzz "github.com/google/gofuzz"
	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

type generator struct {
	dice.Dice
	*gofuzz.Fuzzer
	*layer
	files cases.Tree
	// allObjects holds the objects of all layers, so that no two get one name.
	allObjects []object
	// spare is how many more objects may be made because something refers to them.
	spare int
	// The chances of an optional field and of an awkward value, in percent.
	optionalChance, awkwardChance int
	namespace                     string
}

// layer is the kustomization being written.
type layer struct {
	dir string
	k   types.Kustomization
	// objects are those that the kustomization sees, and inherited how many come from its bases.
	objects   []object
	inherited int
	// unwritten are the new objects, which finish writes to resource files.
	unwritten []*yaml.Node
}

func newGenerator(d dice.Dice, files cases.Tree) *generator {
	g := &generator{Dice: d, files: files, spare: 2, optionalChance: 10 + d.Intn(25), awkwardChance: d.Intn(60)}
	g.Fuzzer = gofuzz.NewWithSeed(0).RandSource(d).NilChance(0).NumElements(1, 2).Funcs(g.fillers()...)
	if d.Chance(25) {
		g.namespace = g.someNamespace()
	}
	return g
}

// Input writes a tree. It never names a remote resource, a plugin or a file outside itself.
func Input(d dice.Dice) cases.Input {
	g := newGenerator(d, cases.Tree{})
	in := cases.Input{Operation: cases.Build, Dir: ".", Files: g.files}
	shape := d.Intn(100)
	switch {
	case shape < 55:
		g.kustomization(".")
	case shape < 85:
		g.kustomization(".", g.kustomization("base"))
	case shape < 91:
		in.Dir = "top"
		g.kustomization("top", g.kustomization("middle", g.kustomization("base")))
	case shape < 96:
		g.kustomization(".", g.kustomization("left"), g.kustomization("right"))
	default:
		base := g.kustomization("base")
		g.kustomization(".", g.variant("left", base), g.variant("right", base))
	}
	if d.Chance(3) {
		in.Options = cases.Options{
			Reorder:        d.Of("", "none", "legacy"),
			ManagedByLabel: d.Chance(30),
			LoadRestrictor: d.Of("", cases.Unrestricted),
		}
	}
	return in
}

// Extend returns fields to add to the kustomization in dir, aimed at the given objects, and a copy of
// files with the side files that they name.
func Extend(d dice.Dice, files cases.Tree, dir string, objects []*yaml.Node) (fields *yaml.Node, extended cases.Tree) {
	g := newGenerator(d, maps.Clone(files))
	g.layer = &layer{dir: dir, inherited: len(objects)}
	g.spare = 0
	for _, n := range objects {
		g.add(object{Node: n})
	}
	g.addFields(1)
	g.writeResources()
	if stream := yamlnode.Parse(encode(g.k)); stream != nil { // the YAML library's block style mangles a few strings
		return stream.Content[0], g.files
	}
	return yamlnode.Map(), files
}

// kustomization writes one directory on top of its bases.
func (g *generator) kustomization(dir string, bases ...*layer) *layer {
	g.begin(dir, bases...)
	fresh := dice.Pick(g.Dice, []int{1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 0})
	if fresh == 0 && g.Chance(60) {
		g.addConfigMapGenerator()
	}
	if len(bases) > 0 && g.Chance(80) {
		fresh = 0
	}
	for range fresh {
		g.newObject("")
	}
	if g.Chance(8) {
		g.component()
	}
	g.addFields(dice.Pick(g.Dice, []int{0, 1, 1, 1, 1, 2, 2, 3}))
	return g.finish()
}

// variant is one of several overlays of a base that can be built together.
func (g *generator) variant(dir string, base *layer) *layer {
	g.begin(dir, base)
	g.addFields(g.Intn(2))
	if g.Chance(50) {
		g.k.Namespace = dir
	} else {
		g.k.NamePrefix = dir + "-"
	}
	return g.finish()
}

func (g *generator) component() {
	parent := g.layer
	g.layer = &layer{dir: path.Join(parent.dir, "component"), objects: slices.Clone(parent.objects), inherited: len(parent.objects)}
	if g.Chance(30) {
		g.newObject("")
	}
	g.addFields(1 + g.Intn(2))
	g.k.APIVersion, g.k.Kind = types.ComponentVersion, types.ComponentKind
	parent.objects = g.finish().objects
	parent.k.Components = []string{"component"}
	g.layer = parent
}

func (g *generator) begin(dir string, bases ...*layer) {
	g.layer = &layer{dir: dir}
	for _, base := range bases {
		from := tree.Rel(path.Join("/", dir), path.Join("/", base.dir))
		if g.Chance(5) {
			g.k.Bases = append(g.k.Bases, from) //nolint:staticcheck // deprecated fields still have to work
		} else {
			g.k.Resources = append(g.k.Resources, from)
		}
		g.objects = append(g.objects, base.objects...)
	}
	g.inherited = len(g.objects)
}

// finish writes the layer's files. Half of the kustomizations that need no type get one.
func (g *generator) finish() *layer {
	g.writeResources()
	if g.k.Kind == "" && g.Chance(50) {
		g.k.APIVersion, g.k.Kind = types.KustomizationVersion, types.KustomizationKind
	}
	g.files[path.Join(g.dir, "kustomization.yaml")] = cases.File{Data: encode(g.k)}
	return g.layer
}

func (g *generator) writeResources() {
	for left := g.unwritten; len(left) > 0; {
		docs := left[:1+g.Intn(len(left))]
		left = left[len(docs):]
		if g.Chance(3) {
			docs = []*yaml.Node{List("List", yamlnode.List(docs...))}
		}
		g.k.Resources = append(g.k.Resources, g.file("resources", ".yaml", yamlnode.Format(docs...)))
	}
}

// List wraps items in an object of a kind such as "List".
func List(kind string, items *yaml.Node) *yaml.Node {
	return yamlnode.Set(typed("v1", kind), "items", items)
}

// file writes a side file of the layer, and returns its name there.
func (g *generator) file(stem, extension string, data []byte) string {
	name := stem + extension
	for n := 2; ; n++ {
		if _, taken := g.files[path.Join(g.dir, name)]; !taken {
			g.files[path.Join(g.dir, name)] = cases.File{Data: data}
			return name
		}
		name = fmt.Sprint(stem, n, extension)
	}
}

func encode(v any) []byte {
	data, err := yamlnode.Encode(v)
	if err != nil {
		panic(fmt.Sprintf("generate: kustomize's own types always encode: %v", err))
	}
	return data
}

// target picks an object to aim at. In an empty layer it is one that does not exist.
func (g *generator) target() object {
	if len(g.objects) == 0 {
		return object{Node: header("v1", "ConfigMap", g.word(), "")}
	}
	return dice.Pick(g.Dice, g.objects)
}

// nearly returns s, or now and then something close to it.
func (g *generator) nearly(s string) string {
	if !g.Chance(3) {
		return s
	}
	return g.Of(s+"x", s[:len(s)/2], s+".*", s+g.Awkward(), g.Awkward())
}
