package runner_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/runner"
)

var _ = Describe("absolute paths", func() {
	const (
		absolute = "options: {absolutePaths: true, loadRestrictor: none}\n"
		podFile  = "-- pod.yaml --\n" + pod
		deep     = "dir: a/b\n-- a/b/kustomization.yaml --\nresources: "
	)

	It("are spelled out only where the case asks", func(ctx context.Context) {
		files := listing("<root>/pod.yaml") + podFile + wantPod
		Expect(judged(ctx, engines.Library, absolute+files)).To(HaveField("Verdict", runner.Pass))
		Expect(judged(ctx, engines.Library, files).Error).To(ContainSubstring("no such file"))
	})

	It("are spelled out in a command, and marked again in the files that it writes", func(ctx context.Context) {
		const header = "operation: commands\noptions: {absolutePaths: true, commands: [edit add resource <root>/pod.yaml]}\n"
		wanted := after + "# why\nnamespace: a\nresources:\n- <root>/pod.yaml\n"
		Expect(judged(ctx, "kustomize@v5.8.2", header+before+podFile+wanted)).To(HaveField("Reason", ""))
	})

	DescribeTable("do not lead out of the case",
		func(ctx context.Context, text, reason string) {
			result := judged(ctx, engines.Library, "expect: {noCrash: true}\n"+text)
			Expect(result).To(And(HaveField("Verdict", runner.Skipped), HaveField("Reason", ContainSubstring(reason))))
		},
		Entry("by climbing from the top", absolute+deep+"[<root>/../x]\n", "lies outside"),
		Entry("by a base that only the whole path finds",
			absolute+deep+"[x<root>/../../y]\n-- a/b/x/tmp/y/kustomization.yaml --\nresources: [http://a.example/p]\n", "needs the network"),
		Entry("by a command", "operation: commands\noptions: {absolutePaths: true, commands: [build -o <root>/../x]}\n"+deep+"[]\n",
			"could lie outside"),
	)
})
