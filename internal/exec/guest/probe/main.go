// Command probe builds the fuzzer's inputs. Its code is in package child, since a main package that is
// instrumented would add its own blocks to kustomize's.
package main

import "github.com/kustcheck/kustcheck/internal/exec/guest/probe/child"

func main() { child.Serve() }
