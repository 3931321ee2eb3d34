package reference

import (
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kustcheck/kustcheck/engines/internal/translate"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/reference/crash"
)

// handleBuild ends the process if kustomize dies. The engine that started it then finds out why.
func handleBuild(r request) (output []byte, err error) {
	var watch crash.Watch
	death := watch.Run(func(disk filesys.FileSystem) { output, err = stock.AsYAML(translate.Build(r).RunOn(disk)) })
	if death != nil {
		death.Exit()
	}
	return output, err
}
