package generate

import (
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// repository writes kustomizations in one of the shapes that real repositories have, and returns the top one.
func (g *generator) repository() *layer {
	shape := g.Intn(100)
	if g.owed != Plain { // the rest of the input is incidental, and reducing it is slow
		shape = g.Intn(80)
	}
	switch {
	case shape < 45:
		return g.top(".")
	case shape < 73:
		return g.top(".", g.kustomization("base"))
	case shape < 84:
		return g.top("top", g.stack("base", "middle"))
	case shape < 88:
		return g.top("clusters/eu", g.stack([]string{"base", "teams/shop", "stages/prod", "regions/eu"}[:3+g.Intn(2)]...))
	case shape < 92:
		return g.top(".", g.kustomization("left"), g.kustomization("right"))
	}
	base := g.stack([]string{"base", "middle"}[:1+g.Intn(2)]...)
	left := g.variant("left", base)
	right := g.variant("right", base)
	if g.Chance(25) {
		return g.top("top", g.kustomization("both", left, right))
	}
	return g.top(".", left, right)
}

// stack writes each directory on top of the one before.
func (g *generator) stack(dirs ...string) *layer {
	last := g.kustomization(dirs[0])
	for _, dir := range dirs[1:] {
		last = g.kustomization(dir, last)
	}
	return last
}

func (g *generator) top(dir string, bases ...*layer) *layer { return g.write(dir, 100, bases) }

// kustomization writes one directory on top of its bases.
func (g *generator) kustomization(dir string, bases ...*layer) *layer { return g.write(dir, 60, bases) }

// write gives the layer what is owed with a chance, in percent.
func (g *generator) write(dir string, owedChance int, bases []*layer) *layer {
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
	if g.owed != Plain && g.Chance(owedChance) {
		g.addOwed()
	}
	if g.Chance(8) {
		g.useComponent()
	}
	g.addFields(dice.Pick(g.Dice, []int{0, 1, 1, 1, 1, 2, 2, 3}))
	// Overlays mostly exist to rename and to place, which is what the fields of other layers have to cope with.
	if dir != "." || len(bases) > 0 {
		g.addIdentity()
	}
	return g.finish()
}

func (g *generator) addOwed() {
	switch g.owed {
	case Chart:
		g.addChart()
	case Remote:
		g.addRemote()
	case Function:
		g.addFunction()
		if g.Chance(40) { // functions of several layers share kustomize's plugin loader
			return
		}
	}
	g.owed = Plain
}

func (g *generator) addIdentity() {
	switch g.Intn(12) {
	case 0, 1:
		g.k.Namespace = g.someNamespace()
	case 2:
		g.k.NamePrefix = g.word() + "-"
	case 3:
		g.k.NameSuffix = "-" + g.word()
	}
}

// variant is one of several overlays of a base that can be built together.
func (g *generator) variant(dir string, base *layer) *layer {
	g.begin(dir, base)
	if g.Chance(20) {
		g.useComponent()
	}
	g.addFields(g.Intn(2))
	if g.Chance(50) {
		g.k.Namespace = dir
	} else {
		g.k.NamePrefix = dir + "-"
	}
	return g.finish()
}

// useComponent gives the layer a Component of its own, or one that another layer has.
func (g *generator) useComponent() {
	if len(g.components) > 0 && g.Chance(50) {
		g.k.Components = append(g.k.Components, g.pathTo(dice.Pick(g.Dice, g.components)))
		return
	}
	parent := g.layer
	g.layer = &layer{dir: path.Join(parent.dir, "component"), objects: slices.Clone(parent.objects), inherited: len(parent.objects)}
	if g.Chance(30) {
		g.newObject("")
	}
	g.addFields(1 + g.Intn(2))
	g.k.APIVersion, g.k.Kind = types.ComponentVersion, types.ComponentKind
	g.components = append(g.components, g.dir)
	parent.objects = g.finish().objects
	parent.k.Components = append(parent.k.Components, "component")
	g.layer = parent
}

// pathTo leads from the layer to another directory.
func (g *generator) pathTo(dir string) string {
	return tree.Rel(path.Join("/", g.dir), path.Join("/", dir))
}

func (g *generator) begin(dir string, bases ...*layer) {
	g.layer = &layer{dir: dir}
	for _, base := range bases {
		if g.Chance(5) {
			g.k.Bases = append(g.k.Bases, g.pathTo(base.dir)) //nolint:staticcheck // deprecated fields still have to work
		} else {
			g.k.Resources = append(g.k.Resources, g.pathTo(base.dir))
		}
		g.objects = append(g.objects, base.objects...)
	}
	g.inherited = len(g.objects)
}
