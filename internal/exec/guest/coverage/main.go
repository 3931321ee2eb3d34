// Command coverage answers build requests, and writes coverage counters to the directory in its argument.
package main

import (
	"os"
	"runtime/coverage"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
)

// writeCounters ignores errors, since the parent reports counters that are missing.
func writeCounters(dir string) {
	_ = coverage.WriteCountersDir(dir)
	_ = coverage.WriteMetaDir(dir)
}

func main() {
	protocol.Main(stock.Greeting("coverage"), func(request protocol.Request[stock.Options]) protocol.Response {
		// Go's own exit hook writes nothing when kustomize panics.
		defer writeCounters(os.Args[1])
		return stock.Handle(request)
	})
}
