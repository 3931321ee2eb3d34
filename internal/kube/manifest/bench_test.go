package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// BenchmarkChanges finds and words n changes. Ten times as many should take about ten times as long.
func BenchmarkChanges(bench *testing.B) {
	deep := strings.Repeat("[", 10)
	for _, shape := range []struct{ name, start, element, end string }{
		{"keys", "data:\n", "  k%d: v%d\n", ""},
		{"items", "args:\n", "- a%d-%d\n", ""},
		{"named-items", "env:\n", "- {name: n%d, value: v%d}\n", ""},
		{"nested-items", deep, "a%d-%d,", strings.ReplaceAll(deep, "[", "]")},
		{"lines", "text: |\n", "  %d %d\n", ""},
		{"one-line", "text: ", "%d-%d", ""},
		{"generated-names", "", "---\n{kind: Job, metadata: {generateName: a-}, task: t%d, v: %d}\n", ""},
	} {
		for _, n := range []int{5000, 50000} {
			bench.Run(fmt.Sprintf("%s/%d", shape.name, n), func(bench *testing.B) {
				var sides [2][]any
				for version := range sides {
					text := []byte(shape.start)
					for i := range n {
						text = fmt.Appendf(text, shape.element, i, version)
					}
					var err error
					if sides[version], err = manifest.Parse("in", append(text, shape.end...)); err != nil {
						bench.Fatal(err)
					}
				}
				for bench.Loop() {
					manifest.Describe(manifest.Diff(sides[0], sides[1]))
				}
			})
		}
	}
}
