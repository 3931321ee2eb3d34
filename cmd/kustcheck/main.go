// Command kustcheck is a conformance suite and fuzzer for kustomize.
package main

import (
	"os"

	"github.com/kustcheck/kustcheck/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
