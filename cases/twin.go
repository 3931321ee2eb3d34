package cases

import (
	"maps"
	"path"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

const twinDir = "twin/"

// Twin says how a near copy of a case's input differs from it. An engine that refuses the input has to
// accept the copy, so that refusing everything never passes.
type Twin struct {
	// Dir and Options replace the input's, if they are set.
	Dir     string   `yaml:"dir,omitempty"`
	Options *Options `yaml:"options,omitempty"`
	// Without names the files to leave out.
	Without []string `yaml:"without,omitempty,flow"`
	// Files are added to the input's, or replace them. A case holds them under twin/.
	Files Tree `yaml:"-"`
}

// Of returns the twin of an input.
func (t Twin) Of(in Input) Input {
	if t.Dir != "" {
		in.Dir = t.Dir
	}
	if t.Options != nil {
		in.Options = *t.Options
	}
	in.Files = maps.Clone(in.Files)
	for _, name := range t.Without {
		delete(in.Files, name)
	}
	maps.Copy(in.Files, t.Files)
	return in
}

// takeFiles moves the entries under twin/ from files to the twin.
func (t *Twin) takeFiles(files Tree) {
	t.Files = tree.Under(files, path.Clean(twinDir))
	maps.DeleteFunc(files, func(name string, _ File) bool { return strings.HasPrefix(name, twinDir) })
}

func (c *Case) validateTwin(f *faults) {
	f.when(c.Expect.Refusal && c.Twin == nil, "expect.refusal",
		"a refusal needs a twin that succeeds: add twin: {} to the header, and the files that differ under twin/")
	if c.Twin == nil {
		return
	}
	f.when(!c.Expect.AcceptsError(), "twin", "a twin needs expect.refusal, expect.error or expect.noCrash")
	for _, name := range c.Twin.Without {
		_, exists := c.Files[name]
		f.when(!exists, "twin.without", "twin: the case has no file %q to leave out", name)
	}
	twin := Case{Input: c.Twin.Of(c.Input)}
	f.when(twin.Input.Digest() == c.Input.Digest(), "twin", "the twin is the same as the input: put the files that differ under twin/")
	f.check("twin", twin.Files.Check())
	var inTwin faults
	twin.validateInput(&inTwin)
	if inTwin.first != nil {
		f.when(true, "twin."+inTwin.first.key, "twin: %s", inTwin.first.cause)
	}
}
