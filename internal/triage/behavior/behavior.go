// Package behavior says when two builds did the same, and names what a build did in words that
// survive the reduction of its input.
package behavior

import (
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// RanAway reports whether a build hit a limit on time, memory or stack. Which one an endless
// recursion hits first depends on the machine.
func RanAway(r engines.Response) bool {
	return r.Status == engines.TimedOut || r.Status == engines.Crashed && (r.Error == engines.OutOfMemory || r.Error == engines.StackOverflow)
}

// Died reports whether a build ended with neither output nor an ordinary error.
func Died(r engines.Response) bool {
	return r.Status == engines.Crashed || r.Status == engines.TimedOut
}

// Same reports whether two builds gave the same documents in the same order, or failed for the same
// cause. Warnings, formatting and the context around an error's cause do not count.
func Same(a, b engines.Response) bool {
	switch {
	case RanAway(a) || RanAway(b):
		return RanAway(a) == RanAway(b)
	case a.Status != b.Status:
		return false
	case a.Status == engines.OK:
		return a.Output == b.Output || sameDocuments(a.Output, b.Output)
	}
	x, y := Shape(a.Error), Shape(b.Error)
	return a.Status == engines.Unsupported || strings.HasSuffix(x, y) || strings.HasSuffix(y, x)
}

func sameDocuments(a, b string) bool {
	from, fromErr := manifest.Parse("output", []byte(a))
	to, toErr := manifest.Parse("output", []byte(b))
	return fromErr == nil && toErr == nil && manifest.Equal(from, to)
}
