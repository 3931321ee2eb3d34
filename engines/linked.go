package engines

import (
	"os"
	"runtime"
	"sync"

	"github.com/kustcheck/kustcheck/engines/reference"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/reference/build"
)

// Any program that links this package can serve as the linked engines.
func init() {
	proc.Role(Library).Serve(func() { protocol.Main(stock.Greeting(Library), stock.Handle) })
	proc.Role(Reference).Serve(reference.Serve)
}

var ownSHA256 = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return install.FileSHA256(path)
})

func openLinked(name string) (*adapter, error) {
	command, err := proc.Role(name).Command()
	if err != nil {
		return nil, err
	}
	a := &adapter{info: Describe(name), command: command, greeting: stock.Greeting(name), goVersion: runtime.Version()}
	if name == Reference {
		if err := build.CheckExtension(); err != nil {
			return nil, err
		}
		a.explain = explained
		a.greeting.Operations = reference.Operations()
		a.greeting.Options = reference.OptionNames()
	}
	a.info.Hermetic = true
	a.info.Build = joinWords(stock.LinkedAPI.Path, stock.LinkedAPI.Version, runtime.Version())
	a.info.SHA256, err = ownSHA256()
	return a, err
}
