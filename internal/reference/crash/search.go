package crash

import (
	"maps"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
	"github.com/kustcheck/kustcheck/internal/reference/build"
)

// search leaves out parts of an input for as long as its build dies in the same way. Unlike the
// reducer of cases, it never moves or respells anything, so what remains still has its place.
type search struct {
	*trier
	whole trial
	// death is that of the input as it now stands.
	death *Death
	// files holds each file that the search has come to.
	files map[string]*part
	// edits are the patches and merges from outside the directory.
	edits []edit
}

// edit is text that a Request holds, and where it goes.
type edit struct {
	*part
	in func(*build.Request) *string
}

func editsOf(r build.Request) []edit {
	var edits []edit
	add := func(name string, in func(*build.Request) *string) {
		if content := *in(&r); content != "" {
			edits = append(edits, edit{part: parseFile(name, []byte(content)), in: in})
		}
	}
	add(build.MergeName, func(r *build.Request) *string { return &r.KustomizationMerge })
	add(build.PatchName, func(r *build.Request) *string { return &r.KustomizationPatch })
	for i, patch := range r.Patches {
		add(patch.Name, func(r *build.Request) *string { return &r.Patches[i].Text })
	}
	return edits
}

// try builds the input as it now stands.
func (s *search) try() outcome {
	variant := trial{Request: s.whole.Request, Shown: map[string][]byte{}}
	maps.Copy(variant.Shown, s.whole.Shown)
	for name, file := range s.files {
		if file.removed || len(file.children) > 0 {
			variant.Shown[name] = file.content()
		}
	}
	variant.Request.Patches = slices.Clone(variant.Request.Patches)
	for _, e := range s.edits {
		*e.in(&variant.Request) = string(e.content())
	}
	variant.Request.Patches = slices.DeleteFunc(variant.Request.Patches, func(p build.Patch) bool { return p.Text == "" })
	return s.run(variant)
}

func (s *search) stillDies() bool {
	d := s.try().Death
	if d == nil || d.signature() != s.death.signature() {
		return false
	}
	s.death = d
	return true
}

// remove leaves parts out for good if the build dies without them.
func (s *search) remove(parts ...*part) bool {
	for _, p := range parts {
		p.removed = true
	}
	if s.stillDies() {
		return true
	}
	for _, p := range parts {
		p.removed = false
	}
	return false
}

// reached returns the edits, and the files that the build still reads, in that order.
func (s *search) reached() []*part {
	var list []*part
	for _, e := range s.edits {
		list = append(list, e.part)
	}
	for _, name := range s.death.Read {
		// A file of a remote base is gone with its clone, and the reference to that base stands for it.
		if _, err := os.Stat(name); err == nil && s.files[name] != nil {
			list = append(list, s.files[name])
		}
	}
	return list
}

// prune removes all that the death does not need. Files go in the order of the build, since each
// entry that a kustomization loses takes whole files with it.
func (s *search) prune() {
	for _, e := range editsOf(s.whole.Request) {
		s.edits = append(s.edits, e)
		s.pruneFile(e.part)
	}
	for s.err == nil {
		at := slices.IndexFunc(s.death.Read, func(name string) bool { return s.files[name] == nil })
		if at < 0 {
			break
		}
		name := s.death.Read[at]
		s.files[name] = parseFile(name, contentOf(name, s.whole.Shown))
		s.pruneFile(s.files[name])
	}
	// What a later file lost can free a part of an earlier one, and the other way round.
	for again := true; again; {
		again = false
		for _, file := range s.reached() {
			again = s.pruneUnder(file) || again
		}
	}
}

func (s *search) pruneFile(file *part) {
	if len(file.children) > 0 && !s.stillDies() { // the death depends on how the file is written
		file.children = nil
	}
	if len(file.children) == 0 && len(file.data) > 0 {
		s.remove(file)
	}
	s.pruneUnder(file)
}

// pruneUnder removes children in runs of falling length, and then goes on into those that stay.
func (s *search) pruneUnder(p *part) (pruned bool) {
	if s.err != nil || pullsChart(p) {
		return false
	}
	optional := func() []*part { return slices.DeleteFunc(p.kept(), isFixed) }
	for size := len(optional()); size > 0; size = min(size/2, len(optional())) {
		for _, run := range slices.Backward(slices.Collect(slices.Chunk(optional(), size))) {
			pruned = s.remove(run...) || pruned
		}
	}
	for _, child := range p.kept() {
		pruned = s.pruneUnder(child) || pruned
	}
	return pruned
}

// pullsChart finds the settings without which helm would fetch a chart anew, into the user's directory.
func pullsChart(p *part) bool {
	return yamlnode.IsMap(p.node) && len(yamlnode.Settings(p.node, "repo"))+len(yamlnode.Settings(p.node, "chartRepoUrl")) > 0
}

// isFixed reports whether a part has to stay: it says where charts are, or which object a document is.
func isFixed(p *part) bool {
	if yamlnode.IsMap(p.node) && len(yamlnode.Settings(p.node, "chartHome")) > 0 && p.key != nil {
		return true
	}
	if p.key == nil {
		return false
	}
	isName := p.node.Kind == yaml.ScalarNode && p.node.ShortTag() == "!!str" && p.node.Value != ""
	switch p.key.Value {
	case "chartHome":
		return true
	case "apiVersion", "kind":
		return isName && p.parent.isDocument()
	case "metadata":
		return yamlnode.Text(p.node, "name") != "" && p.parent.isDocument()
	case "name":
		return isName && p.parent.key != nil && p.parent.key.Value == "metadata" && p.parent.parent.isDocument()
	}
	return false
}
