// Command coverage answers build requests, and writes coverage counters to the directory in its argument.
package main

import (
	"errors"
	"log"
	"os"
	"runtime/coverage"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
)

func main() {
	protocol.Main(stock.Greeting("coverage"), func(request protocol.Request[stock.Options]) protocol.Response {
		// Go's own exit hook writes nothing when kustomize panics.
		defer func() {
			if err := errors.Join(coverage.WriteCountersDir(os.Args[1]), coverage.WriteMetaDir(os.Args[1])); err != nil {
				log.Print(err)
			}
		}()
		return stock.Handle(request)
	})
}
