package corpus

import (
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Echo is the output of an engine that does nothing but print the resource files that the built kustomization lists.
func Echo(in cases.Input) string {
	reach := kustomization.ScanTree(in.Files, in.Dir)
	var printed []string
	for _, use := range reach.Uses {
		if use.From == reach.Dir && use.Role == kustomization.Resource && use.Exists {
			printed = append(printed, string(text.Decode(in.Files[tree.Rel(tree.Mount, use.Target)].Data)))
		}
	}
	return strings.Join(printed, "\n---\n")
}
