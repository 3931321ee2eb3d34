package failure

import (
	"regexp"
	"slices"
	"strings"
)

// LogPrefix matches the time stamp with which Go's log package and klog start a line.
var LogPrefix = regexp.MustCompile(`(?m)^(\d{4}/\d\d/\d\d \d\d:\d\d:\d\d|[IWEF]\d{4} [\d:.]+ +\d+ \S+\]) `)

// fatalPrefix starts the message of a program that ended by log.Fatal.
const fatalPrefix = "fatal: "

// Fatal returns the message of a program that ended by log.Fatal, or "" if stderr has no log line.
func Fatal(stderr string) string {
	lines := LogPrefix.FindAllStringIndex(stderr, -1)
	if lines == nil {
		return ""
	}
	return fatalPrefix + stderr[lines[len(lines)-1][1]:]
}

var goTrace = regexp.MustCompile(`(?m)^((?:panic: |fatal error: )(?s:.*?))\n(?:\[signal .*\n)?\n(?s:.*?)^goroutine \d+ .*:\n`)

// Panicked returns the message, with its site, of a Go program that panicked, or "" if stderr has no
// stack trace.
func Panicked(stderr string) string {
	at := goTrace.FindStringSubmatchIndex(stderr)
	if at == nil {
		return ""
	}
	return WithSite(stderr[at[2]:at[3]], stderr[at[1]:])
}

// WithSite adds to a crash's message the innermost function of a stack that is not the standard library's.
func WithSite(message, stack string) string { return withFirst(message, functions(stack)) }

func withFirst(message string, functions []string) string {
	if len(functions) == 0 {
		return message
	}
	return message + " (in " + functions[0] + ")"
}

// storedSite reads what withFirst wrote. A closure counts as the function around it.
var storedSite = regexp.MustCompile(` \(in (\S+?)(\.func\d.*)?\)$`)

func cutSite(message string) (rest, site string) {
	at := storedSite.FindStringSubmatchIndex(message)
	if at == nil {
		return message, ""
	}
	return message[:at[0]], message[at[2]:at[3]]
}

// Frame is one call on a stack.
type Frame struct {
	// Function is package.Function, and Position is FILE:LINE as the stack has it.
	Function, Position string
}

var frame = regexp.MustCompile(`(?m)^(\S+)\(.*\)\n\t(\S*)`)

// Frames lists the calls outside the standard library, innermost first.
func Frames(stack string) (frames []Frame) {
	for _, match := range frame.FindAllStringSubmatch(stack, -1) {
		name := match[1]
		host, _, nested := strings.Cut(name, "/")
		if nested && strings.Contains(host, ".") || strings.HasPrefix(name, "main.") {
			name = strings.ReplaceAll(name[strings.LastIndex(name, "/")+1:], "%2e", ".") // as the linker spells a dot
			frames = append(frames, Frame{Function: name, Position: match[2]})
		}
	}
	return frames
}

func functions(stack string) (names []string) {
	for _, f := range Frames(stack) {
		names = append(names, f.Function)
	}
	return names
}

// recursion is more calls of one function than any finite build of a small input has on its stack.
const recursion = 12

// WithEndlessSite is WithSite for a goroutine that does not end, given its stacks over time. It names
// the function that calls itself, or else the innermost one that every stack is still in.
func WithEndlessSite(message string, stacks []string) string {
	if len(stacks) == 0 {
		return message
	}
	common := functions(stacks[len(stacks)-1])
	calls := map[string]int{}
	var recursive []string
	for _, name := range common {
		calls[name]++
		if calls[name] == recursion {
			recursive = append(recursive, name)
		}
	}
	if len(recursive) > 0 {
		slices.Sort(recursive) // a stack may end anywhere in the cycle
		return withFirst(message, recursive)
	}
	for _, stack := range stacks {
		names, shared := functions(stack), 0
		for shared < min(len(names), len(common)) && names[len(names)-1-shared] == common[len(common)-1-shared] {
			shared++
		}
		common = common[len(common)-shared:]
	}
	return withFirst(message, common)
}
