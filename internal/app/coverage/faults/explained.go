package faults

import (
	_ "embed" // for explained.tsv
	"strconv"
	"strings"
)

// explainedVersion is the release whose positions explained.tsv holds.
const explainedVersion = "v5.8.2"

// explainedTable has a line for each survivor that no case is expected to catch: its position, the forced value,
// a class and the reason. The lines are model-labelled from the source.
//
//go:embed explained.tsv
var explainedTable string

type faultKey struct {
	position string
	forced   bool
}

// explanations returns the reason for each explained fault of a release. It starts with the class: harmless (no input
// can reveal it), wording (it shows only in words that the gate does not hold) or outside (a case cannot hold its input).
func explanations(version string) map[faultKey]string {
	reasons := map[faultKey]string{}
	if version != explainedVersion {
		return reasons
	}
	for line := range strings.Lines(explainedTable) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 4 {
			forced, _ := strconv.ParseBool(fields[1]) // a test checks the table
			reasons[faultKey{position: fields[0], forced: forced}] = fields[2] + ": " + fields[3]
		}
	}
	return reasons
}
