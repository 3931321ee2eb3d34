package main

// kustcheckMain stands in for kustomize's main function, so that main.go is compiled and linted here.
func kustcheckMain() { kustcheckExit(0) }
