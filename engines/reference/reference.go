// Package reference is kustcheck's own implementation: stock kustomize plus what the founding
// reports ask for. docs/reference.md describes the extensions.
package reference

import (
	"maps"
	"slices"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
)

type request = protocol.Request[cases.Options]

// operations run in the request's root directory.
var operations = map[string]func(request) ([]byte, error){
	string(cases.Build): handleBuild,
	string(cases.Diff):  handleDiff,
	string(cases.Set):   handleSet,
}

// Operations lists the operations that Serve answers.
func Operations() []string { return slices.Sorted(maps.Keys(operations)) }

// OptionNames lists the options that Serve honours.
func OptionNames() []string {
	return append(stock.OptionNames(),
		"patches", "kustomizationMerge", "kustomizationPatch", "ignore", "ignoreFiles", "setters", "settersFrom")
}

// Serve speaks the engine protocol on stdin and stdout, and exits when stdin ends.
func Serve() {
	greeting := protocol.Greeting{Name: "reference", KustomizeVersion: stock.LinkedVersion, Operations: Operations(), Options: OptionNames()}
	protocol.Main(greeting, func(r request) protocol.Response { return protocol.Reply(operations[r.Operation](r)) })
}
