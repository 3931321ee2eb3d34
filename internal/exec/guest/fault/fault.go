// Package fault is compiled into a kustomize whose every condition goes through At. Variables choose what that
// does, so one build serves for all faults.
//
// This file may import only the standard library.
package fault

import (
	"fmt"
	"os"
	"strconv"
	"sync"
)

// The variables.
const (
	// ForceVariable holds the Number of the fault to plant.
	ForceVariable = "KUSTCHECK_FAULT"
	// TraceVariable names a file. It gets a line with the Number of each fault that would have changed the run's path.
	TraceVariable = "KUSTCHECK_FAULT_TRACE"
	// ListVariable makes the program print its conditions, and exit.
	ListVariable = "KUSTCHECK_FAULT_LIST"
)

// Number identifies the fault that forces a condition to a value. It is never 0.
func Number(condition int, forced bool) int {
	if forced {
		return 2*condition + 2
	}
	return 2*condition + 1
}

var (
	planted, _ = strconv.Atoi(os.Getenv(ForceVariable))
	trace, _   = os.OpenFile(os.Getenv(TraceVariable), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600) // nil without the variable
	traced     sync.Map
)

// At returns the value that a condition is to have.
func At(condition int, value bool) bool {
	opposite := Number(condition, !value)
	if trace != nil {
		// Written at once, since kustomize may exit or panic.
		if _, seen := traced.LoadOrStore(opposite, true); !seen {
			fmt.Fprintln(trace, opposite)
		}
	}
	return value != (planted == opposite)
}

// Offer is called at start-up with the list of conditions.
func Offer(conditions string) {
	if os.Getenv(ListVariable) != "" {
		fmt.Print(conditions)
		os.Exit(0)
	}
}
