// Command worker answers build requests with the library of the kustomize release that it is compiled against.
package main

import (
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
)

func main() { protocol.Main(stock.Greeting("worker"), stock.Handle) }
