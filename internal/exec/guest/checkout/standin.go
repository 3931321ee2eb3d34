package main

// kustcheckMain stands in for a checkout's main function, so that main.go is compiled and linted here.
func kustcheckMain() { kustcheckExit(0) }
