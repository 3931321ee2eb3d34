package kustomization

import (
	"bytes"
	"path"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// leaveOutGenerators replaces the kustomization file of dir by one without the generators of the kinds to leave out.
func (s *scanner) leaveOutGenerators(file, dir string) {
	if len(s.leaveOut) == 0 || !bytes.Contains(s.read(file), []byte("generators")) {
		return
	}
	docs := documents(s.read(file))
	if len(docs) == 0 {
		return
	}
	list := yamlnode.Get(docs[0], "generators")
	entries := yamlnode.Items(list)
	kept := slices.DeleteFunc(slices.Clone(entries), func(entry *yaml.Node) bool { return s.isLeftOut(entry, dir) })
	if len(kept) < len(entries) {
		list.Content = kept
		s.overlay.Files[file] = yamlnode.Format(docs...)
		s.LeftOut = appendNew(s.LeftOut, dir)
	}
}

// isLeftOut reports whether an entry of generators, a file or inline, holds only configs of the kinds to leave out.
func (s *scanner) isLeftOut(entry *yaml.Node, dir string) bool {
	data := []byte(entry.Value)
	if real, f, exists := s.reach(path.Join(dir, entry.Value)); exists && !f.Directory {
		data = s.read(real)
	}
	configs := slices.DeleteFunc(documents(data), yamlnode.IsEmpty)
	isOther := func(config *yaml.Node) bool { return !slices.Contains(s.leaveOut, setting(config, "kind")) }
	return len(configs) > 0 && !slices.ContainsFunc(configs, isOther)
}
