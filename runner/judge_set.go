package runner

import (
	"bytes"
	"maps"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// setMisses compares each file as YAML, since a setter implementation may reformat what it rewrites.
func setMisses(c *cases.Case, output string) []string {
	want, got := maps.Clone(c.Files), maps.Clone(c.Files)
	maps.Copy(want, c.WantFiles)
	maps.Copy(got, tree.FromArchive(output))
	var misses []string
	for _, name := range got.Paths() {
		if bytes.Equal(want[name].Data, got[name].Data) {
			continue
		}
		wantDocs, wantErr := manifest.Parse(name, want[name].Data)
		gotDocs, gotErr := manifest.Parse(name, got[name].Data)
		changes := change.Describe(wantDocs, gotDocs, false)
		switch {
		case wantErr != nil:
			misses = append(misses, name+" should not change")
		case gotErr != nil:
			misses = append(misses, "no longer YAML: "+gotErr.Error())
		case changes != "":
			misses = append(misses, name+" differs (expected → actual):\n"+changes)
		}
	}
	return misses
}
