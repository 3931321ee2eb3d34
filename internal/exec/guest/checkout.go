package guest

import (
	"bytes"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// CheckoutWorkerArgument makes a program that was built with CheckoutWorker a worker.
const CheckoutWorkerArgument = "kustcheck-worker"

// CheckoutRequest is a command line for a checkout's worker. checkout/main.go has a copy of it.
type CheckoutRequest struct {
	Dir  string
	Args []string
}

// CheckoutAnswer is what a process would have done. Its Code is -1 if only a process can tell.
type CheckoutAnswer struct {
	Code           int
	Stdout, Stderr []byte
}

// CheckoutWorker returns the files to lay over a checkout's main package, given its main.go.
func CheckoutWorker(main []byte) tree.Tree {
	worker, _ := mains.ReadFile("checkout/main.go") // it is embedded
	return tree.Tree{"main.go": {Data: withoutMain(main)}, "kustcheck_worker.go": {Data: worker}}
}

// withoutMain makes room in kustomize's main.go for another main function. Its own becomes kustcheckMain, and
// exits through kustcheckExit.
func withoutMain(main []byte) []byte {
	main = bytes.Replace(main, []byte("\nfunc main()"), []byte("\nfunc kustcheckMain()"), 1)
	if exit := []byte("os.Exit("); bytes.Contains(main, exit) {
		main = bytes.ReplaceAll(main, exit, []byte("kustcheckExit("))
		main = append(main, "\nvar _ = os.Exit\n"...) // the import may have had no other use
	}
	return main
}
