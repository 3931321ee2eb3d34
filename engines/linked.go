package engines

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/kustcheck/kustcheck/engines/reference"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
)

// serveArgument makes any program that links this package serve as a linked engine. Kustomize can
// exit, loop or exhaust memory, so even the linked engines run in a child: this same executable.
const serveArgument = "--kustcheck-serve"

// The hook is an init function so that an importer's test binary needs no TestMain.
func init() {
	if len(os.Args) != 3 || os.Args[1] != serveArgument {
		return
	}
	// Initialisation runs locked to the main thread, which would slow every goroutine switch.
	go func() {
		if os.Args[2] == Reference {
			reference.Serve()
		}
		stock.Linked.Serve(Library)
	}()
	select {}
}

var ownSHA256 = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return install.FileSHA256(path)
})

func openLinked(name string) (*adapter, error) {
	a := &adapter{info: Describe(name), args: []string{serveArgument, name}, goVersion: runtime.Version()}
	a.greeting = protocol.Greeting{Operations: []string{"build"}, Options: stock.OptionNames()}
	if name == Reference {
		a.greeting.Operations, a.greeting.Options = reference.Operations(), reference.OptionNames()
	}
	a.info.Hermetic, a.info.Build = true, runtime.Version()
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if module.Path == "sigs.k8s.io/kustomize/api" {
				a.info.Build = module.Path + " " + module.Version + " " + build.GoVersion
			}
		}
	}
	var err error
	if a.path, err = os.Executable(); err != nil {
		return nil, err
	}
	a.info.SHA256, err = ownSHA256()
	return a, err
}
