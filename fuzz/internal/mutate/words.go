package mutate

import (
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// Word is a string from kustomize's own code. Beside is the input's text that kustomize compared it with, if that is known.
type Word struct{ Text, Beside string }

// WithWord returns a copy of in that has a word in it.
func WithWord(d dice.Dice, in cases.Input, word Word) cases.Input {
	m := newMutator(d, in)
	switch {
	case len(in.Options.Commands) > 0 && m.Chance(70):
		m.editCommand(word.Text)
	case word.Beside != "":
		m.editScalar(word.Beside, func(old string) string {
			return strings.Replace(old, word.Beside, m.combine(word.Beside, word.Text), 1)
		})
	case m.Chance(30):
		m.editScalar("", func(old string) string { return m.combine(old, word.Text) })
	default:
		m.addKey(word.Text)
	}
	return m.Input
}

// combine meets a test for equality, for a prefix, for a suffix or for a part.
func (m *mutator) combine(old, word string) string {
	return m.Of(word, word, word, word+old, old+word, old+word+old)
}

// editStreams offers the input's YAML, files and embedded strings alike, in a random order. It stops once edit returns true.
func (m *mutator) editStreams(names []string, edit func(stream *yaml.Node) bool) {
	var try func(stream *yaml.Node) bool
	try = func(stream *yaml.Node) bool {
		for _, s := range slots(stream) {
			if embedded := yamlnode.Embedded(s.node()); embedded != nil && m.Chance(40) && try(embedded) {
				s.set(yamlnode.String(string(yamlnode.Format(embedded.Content...))))
				return true
			}
		}
		return edit(stream)
	}
	for _, i := range m.Perm(len(names)) {
		if stream := yamlnode.ParseStructured(m.Files[names[i]].Data); stream != nil && try(stream) {
			m.Files[names[i]] = cases.File{Data: yamlnode.Format(stream.Content...)}
			return
		}
	}
}

// editScalar changes one key or value that holds a text.
func (m *mutator) editScalar(holding string, edit func(old string) string) {
	m.editStreams(m.Files.Paths(), func(stream *yaml.Node) bool {
		var scalars []*yaml.Node
		yamlnode.Walk(stream, func(n *yaml.Node) {
			if n.Kind == yaml.ScalarNode && strings.Contains(n.Value, holding) {
				scalars = append(scalars, n)
			}
		})
		if n := dice.Pick(m.Dice, scalars); n != nil {
			*n = *yamlnode.String(edit(n.Value))
		}
		return len(scalars) > 0
	})
}

// addKey adds a word as a field. One with slashes is taken for a field spec's path, and added to an object.
func (m *mutator) addKey(word string) {
	keys := strings.Split(strings.ReplaceAll(word, "[]", ""), "/")
	wantsKustomization := len(keys) == 1 && m.Chance(60)
	names := slices.DeleteFunc(m.Files.Paths(), func(name string) bool {
		return slices.Contains(kustomization.FileNames, path.Base(name)) != wantsKustomization
	})
	m.editStreams(names, func(stream *yaml.Node) bool {
		var mappings, scalars []*yaml.Node
		for _, s := range slots(stream) {
			if yamlnode.IsMap(s.node()) && (len(keys) == 1 || s.parent == stream) {
				mappings = append(mappings, s.node())
			} else if s.key() == "name" || s.key() == "image" {
				scalars = append(scalars, yamlnode.Clone(s.node()))
			}
		}
		n := dice.Pick(m.Dice, mappings)
		if n == nil {
			return false
		}
		others := []*yaml.Node{yamlnode.Plain("true"), yamlnode.Plain("true"), m.scalar(), yamlnode.Map(), yamlnode.List(m.scalar())}
		values := slices.Concat(scalars, others)
		yamlnode.Set(descend(n, keys[:len(keys)-1]), keys[len(keys)-1], dice.Pick(m.Dice, values))
		return true
	})
}

// descend follows keys from a mapping, through the first element of each list, and makes the mappings that are missing.
func descend(n *yaml.Node, keys []string) *yaml.Node {
	for _, key := range keys {
		next := yamlnode.Written(n, key)
		if yamlnode.IsList(next) && len(next.Content) > 0 {
			next = next.Content[0]
		}
		if !yamlnode.IsMap(next) {
			next = yamlnode.Map()
			yamlnode.Set(n, key, next)
		}
		n = next
	}
	return n
}

// editCommand puts a word into a command, as a flag, a subcommand or an argument, or changes the arguments that it has.
func (m *mutator) editCommand(word string) {
	which := m.Intn(len(m.Options.Commands))
	command := slices.Clone(m.Options.Commands[which])
	at := 1 + m.Intn(len(command))
	last := len(command) - 1
	roll := m.Intn(10)
	switch {
	case roll < 3:
		command = append(command, "--"+strings.TrimPrefix(word, "--")+m.Of("", "", "=a"))
	case roll < 5 && at <= last:
		command[at] = word
	case roll < 6 && at <= last:
		command = slices.Delete(command, at, at+1)
	case roll < 7:
		command = append(command, m.Of(command[last], word))
	case last > 0:
		command[last] = m.Of(m.editText(command[last]), m.combine(command[last], word))
	}
	m.Options.Commands[which] = command
}
