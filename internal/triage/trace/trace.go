// Package trace reads Go stack traces.
package trace

import (
	"regexp"
	"slices"
	"strings"
)

var frame = regexp.MustCompile(`(?m)^(\S+)\(.*\)\n\t`)

// functions lists the frames outside the standard library, innermost first, as package.Function.
func functions(trace string) []string {
	var names []string
	for _, match := range frame.FindAllStringSubmatch(trace, -1) {
		name := match[1]
		if host, _, nested := strings.Cut(name, "/"); nested && strings.Contains(host, ".") || strings.HasPrefix(name, "main.") {
			names = append(names, strings.ReplaceAll(name[strings.LastIndex(name, "/")+1:], "%2e", ".")) // as the linker spells a dot
		}
	}
	return names
}

// Site names the innermost function outside the standard library, as " (in package.Function)", or
// returns "".
func Site(trace string) string { return site(functions(trace)) }

func site(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " (in " + names[0] + ")"
}

// recursion is more calls of one function than any finite build of a small input has on its stack.
const recursion = 12

// Endless is Site for a goroutine that does not end, given its traces over time. It names the function
// that calls itself, or else the innermost one that every trace is still in.
func Endless(traces []string) string {
	if len(traces) == 0 {
		return ""
	}
	common := functions(traces[len(traces)-1])
	calls := map[string]int{}
	var recursive []string
	for _, name := range common {
		if calls[name]++; calls[name] == recursion {
			recursive = append(recursive, name)
		}
	}
	if slices.Sort(recursive); len(recursive) > 0 { // sorted, since a trace may end anywhere in the cycle
		return site(recursive)
	}
	for _, trace := range traces {
		names, shared := functions(trace), 0
		for shared < min(len(names), len(common)) && names[len(names)-1-shared] == common[len(common)-1-shared] {
			shared++
		}
		common = common[len(common)-shared:]
	}
	return site(common)
}
