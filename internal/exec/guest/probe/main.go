// Command probe is added to the main package of an instrumented kustomize, whose own main function becomes
// kustcheckMain.
package main

import "github.com/kustcheck/kustcheck/internal/exec/guest/probe/child"

// kustcheckExit replaces os.Exit in kustomize's main.go.
var kustcheckExit = child.Exit

func main() { child.Main(kustcheckMain) }
