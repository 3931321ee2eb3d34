package change_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

func built(output string) engines.Response {
	return engines.Response{Status: engines.OK, Output: output}
}
func failed(cause string) engines.Response {
	return engines.Response{Status: engines.Failed, Error: cause}
}

var _ = DescribeTable("Same",
	func(a, b engines.Response, same bool) { Expect(change.Same(a, b)).To(Equal(same)) },
	Entry("overlooks formatting", built("a: [1]\n"), built("a:\n- 1\n"), true),
	Entry("sees a type", built("a: 1\n"), built("a: '1'\n"), false),
	Entry("sees the order of documents", built("a: 1\n---\nb: 1\n"), built("b: 1\n---\na: 1\n"), false),
	Entry("overlooks the layers around a cause", failed("missing metadata.name in object"),
		failed("accumulating resources: accumulation err='accumulating resources from 'base': '<root>/base' must resolve to a file': "+
			"recursed accumulation of path '<root>/base': missing metadata.name in object"), true),
	Entry("overlooks a Component's quoting", failed(`unable to find field "x" in replacement target`),
		failed(`accumulating components: accumulateDirectory: `+
			`"recursed accumulation of path '<root>/c': unable to find field \"x\" in replacement target"`), true),
	Entry("sees another cause", failed("must specify the target name"), failed("wrong node kind"), false),
	Entry("takes all runaways for one", engines.Response{Status: engines.TimedOut},
		engines.Response{Status: engines.Crashed, Error: engines.OutOfMemory}, true),
)

var _ = DescribeTable("Differences",
	func(from, to string, want ...string) {
		var symptoms []string
		for _, d := range change.Differences(built(from), built(to)) {
			symptoms = append(symptoms, d.Symptom)
		}
		Expect(symptoms).To(ConsistOf(want))
	},
	Entry("words types", "{a: 1, b: x}", "{a: '1', b: x, c: null}", "a number becomes a string", "null is added"),
	Entry("keeps a lost hash, and not the reference that follows it",
		"{kind: A, metadata: {name: a-2456789bcd}}\n---\n{kind: B, ref: a-2456789bcd}",
		"{kind: A, metadata: {name: a}}\n---\n{kind: B, ref: a}", "a name's hash comes or goes"),
	Entry("keeps changed content, and not its hash",
		"{kind: A, metadata: {name: a-2456789bcd}, x: p}", "{kind: A, metadata: {name: a-dcb9876542}, x: q}", "a string changes"),
)
