package reference

import (
	"fmt"
	"os"

	"github.com/kustcheck/kustcheck/internal/reference/setters"
)

func handleSet(r request) ([]byte, error) {
	values, err := setters.Load(r.Options.SettersFrom, r.Options.Setters)
	if err != nil {
		return nil, err
	}
	plan, err := setters.NewPlan(r.Dir, values)
	if err != nil {
		return nil, err
	}
	for _, warning := range plan.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	return nil, plan.Write()
}
