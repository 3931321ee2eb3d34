package coverage

import (
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// reach says what a kustomization field does across layers. Both are lists of aspects, separated by spaces.
type reach struct {
	field string
	// leaves is what the field hands to the layers above it. meets is what it reads or overwrites of those below.
	leaves, meets string
}

// A patch can write any of patchable, and can select or be merged by any of selectable.
const (
	patchable  = "name labels annotations image count body"
	selectable = patchable + " namespace generated chart"
)

// reaches holds every field that acts across layers. Besides parts of an object, the aspects are generated (an
// object that awaits its hash), chart (one that helm made), specs (field specs), schema, vars, origin and order.
var reaches = []reach{
	{field: "namespace", leaves: "namespace", meets: "namespace name generated chart specs schema"},
	{field: "namePrefix", leaves: "name", meets: "name namespace generated chart specs vars"},
	{field: "nameSuffix", leaves: "name", meets: "name namespace generated chart specs vars"},
	{field: "labels", leaves: "labels", meets: "labels generated chart specs"},
	{field: "commonLabels", leaves: "labels", meets: "labels generated chart specs"},
	{field: "commonAnnotations", leaves: "annotations", meets: "annotations generated chart specs"},
	{field: "images", leaves: "image", meets: "image chart specs"},
	{field: "replicas", leaves: "count", meets: "count name chart specs"},
	{field: "patches", leaves: patchable, meets: selectable + " schema vars"},
	{field: "patchesStrategicMerge", leaves: "body", meets: "name namespace body generated chart schema"},
	{field: "patchesJson6902", leaves: "name body", meets: "name namespace body generated chart"},
	{field: "replacements", leaves: patchable, meets: selectable + " vars"},
	{field: "transformers", leaves: "name namespace labels", meets: "name namespace labels generated chart"},
	{field: "validators", meets: "body"},
	{field: "vars", leaves: "vars", meets: "vars name namespace body generated specs"},
	{field: "configMapGenerator", leaves: "generated", meets: "generated name namespace labels annotations body"},
	{field: "secretGenerator", leaves: "generated", meets: "generated name namespace labels annotations body"},
	{field: "generatorOptions", leaves: "options", meets: "generated options"},
	{field: "generators", leaves: "generated", meets: "generated"},
	{field: "helmCharts", leaves: "chart", meets: "chart"},
	{field: "configurations", leaves: "specs", meets: "specs name generated"},
	{field: "crds", leaves: "specs", meets: "specs name generated"},
	{field: "openapi", leaves: "schema", meets: "schema body"},
	{field: "buildMetadata", leaves: "origin", meets: "origin name generated chart"},
	{field: "sortOptions", leaves: "order", meets: "order"},
}

// Pair is a field of one kustomization, and a field of another that works on the first one's output.
type Pair struct {
	Below string `json:"below"`
	Above string `json:"above"`
}

// Pairs lists the pairs that can interact: the lower field leaves something that the upper one meets.
func Pairs() (pairs []Pair) {
	for _, below := range reaches {
		for _, above := range reaches {
			met := func(aspect string) bool { return slices.Contains(strings.Fields(above.meets), aspect) }
			if slices.ContainsFunc(strings.Fields(below.leaves), met) {
				pairs = append(pairs, Pair{Below: below.field, Above: above.field})
			}
		}
	}
	return pairs
}

// deepLayers is the number of kustomizations from which a case counts as layered.
const deepLayers = 3

// Layering is how well a corpus covers what happens between kustomizations.
type Layering struct {
	// Layered counts the cases that build three or more kustomizations.
	Layered int `json:"layeredCases"`
	Pairs   int `json:"pairs"`
	// UnheldPairs are the Pairs that no case holds.
	UnheldPairs []Pair `json:"unheldPairs"`
}

// MeasureLayering reads the inputs, and runs nothing.
func MeasureLayering(corpus []*cases.Case) Layering {
	l := Layering{Pairs: len(Pairs()), UnheldPairs: Pairs()}
	for _, c := range corpus {
		if c.Operation != cases.Build {
			continue
		}
		layers := kustomization.Layers(c.Files, c.Dir)
		if len(layers) >= deepLayers {
			l.Layered++
		}
		l.UnheldPairs = slices.DeleteFunc(l.UnheldPairs, func(pair Pair) bool { return holds(layers, pair) })
	}
	return l
}

func holds(layers []*kustomization.Layer, pair Pair) bool {
	return slices.ContainsFunc(layers, func(above *kustomization.Layer) bool {
		return above.Uses(pair.Above) && slices.ContainsFunc(above.Below, func(below *kustomization.Layer) bool { return below.Uses(pair.Below) })
	})
}

// byLowerField gives a line for each lower field, with the fields above it.
func byLowerField(pairs []Pair) (lines []string) {
	for i, pair := range pairs {
		if i == 0 || pair.Below != pairs[i-1].Below {
			lines = append(lines, pair.Below+" under: "+pair.Above)
		} else {
			lines[len(lines)-1] += ", " + pair.Above
		}
	}
	return lines
}
