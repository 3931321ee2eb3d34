package reference

import (
	"fmt"
	"os"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
)

func handleDiff(r request) ([]byte, error) {
	rules, err := ignore.Load(r.Options.Ignore, r.Options.IgnoreFiles)
	if err != nil {
		return nil, err
	}
	desired, err := readObjects(cases.DesiredFile)
	if err != nil {
		return nil, err
	}
	live, err := readObjects(cases.LiveFile)
	if err != nil {
		return nil, err
	}
	if desired, live, err = rules.Apply(desired, live); err != nil {
		return nil, err
	}
	for _, usage := range rules.Usage() {
		if warning := usage.Warning(); warning != "" {
			fmt.Fprintln(os.Stderr, warning)
		}
	}
	return manifest.Encode([]any{map[string]any{"desired": desired, "live": live}})
}

func readObjects(name string) ([]any, error) {
	data, err := text.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return manifest.ParseObjects(name, data)
}
