package job

import (
	"fmt"
	"slices"

	"github.com/kustcheck/kustcheck/engines"
)

// Recorded returns the name under which an engine's results are found among names. For a release of Argo CD
// or Flux that is the engine that stands for it, and note says so. Any other name may be missing from names.
func Recorded(spec string, names []string) (name, note string, err error) {
	name = engines.Describe(spec).Name
	if product, _ := engines.Product(spec); product == nil && slices.Contains(names, name) {
		return name, "", nil
	}
	product, err := engines.Unbundle(spec)
	switch {
	case product == nil:
		return name, "", err
	case product.Unrestricted && slices.Contains(names, name):
		return name, product.String(), nil
	}
	name, note = engines.StandIn(product.Engine, names), product.String()
	switch {
	case name == "":
		return "", "", fmt.Errorf("%s, and nothing is recorded here for that or another patch of it; "+
			"`kustcheck run --engine %s --format json` makes results to report on", note, product.Engine)
	case name == product.Engine:
		note += "; using that"
	case engines.Describe(name).KustomizeVersion == engines.Describe(product.Engine).KustomizeVersion:
		note += fmt.Sprintf(", for which nothing is recorded; %s stands in, which has that kustomize", name)
	default:
		note += fmt.Sprintf(", for which nothing is recorded; %s stands in, and may differ from it", name)
	}
	if product.Unrestricted {
		note += " (recorded with the restrictor on)"
	}
	return name, note, nil
}
