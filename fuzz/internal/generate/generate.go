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
	files   cases.Tree
	options cases.Options
	// owed is the Kind of thing that some layer has yet to get.
	owed Kind
	// components are those that another layer may use too.
	components []string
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

// Kind is a sort of input. All but Plain need a process or several, which takes ten to fifty times as long.
type Kind string

// The kinds.
const (
	Plain    Kind = ""
	Commands Kind = "commands"
	Chart    Kind = "chart"
	Remote   Kind = "remote"
	Function Kind = "function"
)

// KindOf returns the kind of any input.
func KindOf(in cases.Input) Kind {
	switch {
	case in.Operation == cases.Commands:
		return Commands
	case in.Options.Helm:
		return Chart
	case in.Options.Served != nil:
		return Remote
	case in.Options.Plugins:
		return Function
	}
	return Plain
}

// Input writes a Plain tree. It never names a remote resource, a plugin or a file outside itself.
func Input(d dice.Dice) cases.Input { return OfKind(d, Plain) }

// Example is an input of a kind that needs all that any other does.
func Example(kind Kind) cases.Input {
	in := cases.Input{Files: tree.FromStrings(map[string]string{"kustomization.yaml": "configMapGenerator: [{name: a}]\n"})}
	switch kind {
	case Commands:
		in.Operation, in.Options.Commands = cases.Commands, []cases.Command{{"edit", "fix"}}
	case Chart:
		in.Options.Helm = true
	case Remote:
		in.Options.Served = &cases.Served{Files: []cases.ServedFile{{URL: "https://example.com/a.yaml"}}}
	case Function:
		in.Options.Plugins, in.Options.Functions = true, []string{"probe"}
	}
	return in.WithDefaults()
}

// OfKind writes an input. Its remotes are served, and its only program is kustcheck's own function.
func OfKind(d dice.Dice, kind Kind) cases.Input {
	g := newGenerator(d, cases.Tree{})
	g.owed = kind
	if d.Chance(3) && kind != Commands {
		g.options = cases.Options{
			Reorder:        d.Of("", "none", "legacy"),
			ManagedByLabel: d.Chance(30),
			LoadRestrictor: d.Of("", cases.Unrestricted),
		}
	}
	top := g.repository()
	in := cases.Input{Operation: cases.Build, Dir: top.dir, Files: g.files}
	if kind == Commands {
		in.Operation = cases.Commands
		g.addCommands()
	}
	in.Options = g.options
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

// finish writes the layer's files. Half of the kustomizations that need no type get one.
func (g *generator) finish() *layer {
	g.writeResources()
	if g.k.Kind == "" && g.Chance(50) {
		g.k.APIVersion, g.k.Kind = types.KustomizationVersion, types.KustomizationKind
	}
	g.files[path.Join(g.dir, "kustomization.yaml")] = cases.File{Data: encode(g.k)}
	for i, o := range g.objects {
		g.objects[i] = o.after(g.k)
	}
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

// target picks an object to aim at, by its first identity or by the one that the layers below have given it. In an
// empty layer it is one that does not exist.
func (g *generator) target() object {
	if len(g.objects) == 0 {
		return object{Node: header("v1", "ConfigMap", g.word(), "")}
	}
	o := dice.Pick(g.Dice, g.objects)
	if o.renamed != nil && g.Chance(50) {
		return object{Node: o.renamed}
	}
	return o
}

// nearly returns s, or now and then something close to it.
func (g *generator) nearly(s string) string {
	if !g.Chance(3) {
		return s
	}
	return g.Of(s+"x", s[:len(s)/2], s+".*", s+g.Awkward(), g.Awkward())
}
