// Package mutate changes the YAML nodes of inputs, inside inline patches and side files too, and splices
// one input into another. As in package generate, the order of the random draws is what a recipe replays.
package mutate

import (
	"bytes"
	"maps"
	"path"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

type mutator struct {
	dice.Dice
	cases.Input
	donor func() cases.Input
}

// Input returns a changed copy of in. donor gives the input to splice from, if one is needed.
func Input(d dice.Dice, in cases.Input, donor func() cases.Input) cases.Input {
	m := newMutator(d, in)
	m.donor = donor
	for range dice.Pick(d, []int{1, 1, 1, 2, 2, 3}) {
		dice.Weighted(d, []dice.Option[func()]{
			{Weight: 58, Value: m.editNode},
			{Weight: 5, Value: m.editFile},
			{Weight: 30, Value: m.addGeneratedField},
			{Weight: 7, Value: m.addDonorField},
			{Weight: 150 * min(len(in.Options.Commands), 1), Value: func() { m.editCommand(m.Awkward()) }},
		})()
	}
	return m.Input
}

func newMutator(d dice.Dice, in cases.Input) *mutator {
	in.Files = maps.Clone(in.Files)
	in.Options.Commands = slices.Clone(in.Options.Commands)
	return &mutator{Dice: d, Input: in}
}

func (m *mutator) someFile() (name string, data []byte) {
	name = dice.Pick(m.Dice, m.Files.Paths())
	return name, m.Files[name].Data
}

func (m *mutator) editNode() {
	name, data := m.someFile()
	if stream := yamlnode.ParseStructured(data); stream != nil {
		m.editStream(stream)
		data = yamlnode.Format(stream.Content...)
	} else {
		data = []byte(m.editText(string(data)))
	}
	m.Files[name] = cases.File{Data: data}
}

// editFile changes a file as a whole: it replaces, truncates or repeats it, or changes its line ends or its start.
func (m *mutator) editFile() {
	name, data := m.someFile()
	switch m.Intn(7) {
	case 0, 1:
		data = []byte(m.Of("", "\n", "# nothing\n", "---\n", "null\n", "[]\n", "{}\n",
			"- null\n", "- {}\n", "- []\n", "a\n", "a: b\n", "1\n", "{", "[", "\xff"))
	case 2:
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	case 3:
		data = append([]byte(m.Of("\uFEFF", "---\n", "# note\n---\n", "--- # note\n", "%YAML 1.1\n---\n", " ", "\t")), data...)
	case 4:
		separator := m.Of("---\n", "...\n", "--- \n")
		data = slices.Concat(data, []byte(separator), dice.Pick(m.Dice, [][]byte{nil, data, []byte("null\n"), []byte("[]\n")}))
	case 5:
		data = data[:m.Intn(len(data)+1)]
	default:
		if stream := yamlnode.ParseStructured(data); stream != nil {
			data = yamlnode.Format(generate.List(m.Of("List", "ResourceList", "PodList"), stream))
		}
	}
	m.Files[name] = cases.File{Data: data}
}

// someKustomization picks one of an input's kustomizations. k is nil if that one is malformed.
func (m *mutator) someKustomization(in cases.Input) (name string, k *yaml.Node) {
	names := slices.DeleteFunc(in.Files.Paths(), func(name string) bool {
		return !slices.Contains(kustomization.FileNames, path.Base(name))
	})
	return kustomization.Root(in.Files, path.Dir(dice.Pick(m.Dice, names)))
}

// addGeneratedField gives a kustomization a field that aims at the input's own objects.
func (m *mutator) addGeneratedField() {
	name, k := m.someKustomization(m.Input)
	if k == nil {
		return
	}
	var objects []*yaml.Node
	for _, use := range kustomization.ScanTree(m.Files, path.Dir(name)).Uses {
		if data, err := m.Files.Source().Read(use.Target); err == nil && use.Role == kustomization.Resource {
			objects = append(objects, yamlnode.Items(yamlnode.Parse(data))...)
		}
	}
	objects = slices.DeleteFunc(objects, func(n *yaml.Node) bool { return generate.Text(n, "metadata", "name") == "" })
	var fields *yaml.Node
	fields, m.Files = generate.Extend(m.Dice, m.Files, path.Dir(name), objects)
	m.addFields(name, k, fields.Content)
}

// addDonorField copies a field from a kustomization of the donor, with the files that it names.
func (m *mutator) addDonorField() {
	donor := m.donor()
	name, k := m.someKustomization(m.Input)
	donorName, donorK := m.someKustomization(donor)
	if k == nil || donorK == nil || len(donorK.Content) == 0 {
		return
	}
	field := dice.Pick(m.Dice, slices.Collect(slices.Chunk(donorK.Content, 2)))
	yamlnode.Walk(field[1], func(n *yaml.Node) {
		if f, named := donor.Files[path.Join(path.Dir(donorName), n.Value)]; named {
			n.Value = "spliced-" + path.Base(n.Value)
			m.Files[path.Join(path.Dir(name), n.Value)] = f
		}
	})
	m.addFields(name, k, field)
}

func (m *mutator) addFields(name string, k *yaml.Node, fields []*yaml.Node) {
	for field := range slices.Chunk(fields, 2) {
		key, value := field[0].Value, field[1]
		if yamlnode.IsList(value) {
			var items []*yaml.Node
			if own := yamlnode.Written(k, key); yamlnode.IsList(own) {
				items = own.Content
			}
			value = yamlnode.List(slices.Concat(items, value.Content)...)
		}
		yamlnode.Set(k, key, value)
	}
	m.Files[name] = cases.File{Data: yamlnode.Format(k)}
}
