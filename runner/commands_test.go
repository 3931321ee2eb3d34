package runner_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/runner"
)

const (
	typed  = "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"
	before = "-- kustomization.yaml --\n" + typed + "# why\nnamespace: a\n"
	after  = "-- want/kustomization.yaml --\n" + typed
)

func commands(list string) string {
	return "operation: commands\noptions: {commands: [" + list + "]}\n"
}

var _ = Describe("commands", func() {
	set := commands("edit set namespace b, edit set nameprefix p-")
	DescribeTable("are judged by the files afterwards",
		func(ctx context.Context, text string, verdict runner.Verdict, reason string) {
			result := judged(ctx, "kustomize@v5.8.2", text)
			Expect(result.Reason).To(MatchRegexp(reason))
			Expect(result.Verdict).To(Equal(verdict))
		},
		Entry("whatever their quoting and blank lines", set+before+after+"\n# why\nnamespace: 'b'\nnamePrefix: p-\n", runner.Pass, "^$"),
		Entry("with their values", set+before+after+"# why\nnamespace: c\nnamePrefix: p-\n", runner.Fail, `\+namespace: b`),
		Entry("their order", set+before+after+"namePrefix: p-\n# why\nnamespace: b\n", runner.Fail, "differs"),
		Entry("their comments", set+before+after+"namespace: b\nnamePrefix: p-\n", runner.Fail, `\+# why`),
		Entry("and the places of those", set+before+after+"namespace: b\n# why\nnamePrefix: p-\n", runner.Fail, "differs"),
		Entry("of which no other may change", "expect: {same: true}\n"+set+before, runner.Fail, "kustomization.yaml differs"),
		Entry("or appear", "expect: {same: true}\n"+commands("create")+twoKinds, runner.Fail, "kustomization.yaml should not be written"),
		Entry("or be missing", commands("edit set namespace a")+before+"-- want/x --\n", runner.Fail, "x should be written"),
		Entry("even with no content", "expect: {same: true}\n"+commands("build -o out.yaml")+"-- kustomization.yaml --\nresources: []\n",
			runner.Fail, "out.yaml should not be written"),
		Entry("and stop at a failure", "expect: {error: already exists}\n"+commands("create, edit set namespace b")+before, runner.Pass, "^$"),
	)

	DescribeTable("do not run if they could leave the case",
		func(ctx context.Context, command, files, reason string) {
			result := judged(ctx, engines.Library, "expect: {noCrash: true}\n"+commands(command)+files)
			Expect(result).To(HaveField("Verdict", runner.Skipped))
			Expect(result.Reason).To(ContainSubstring(reason))
		},
		Entry("by a destination", "localize . ../out", before, "names ../out"),
		Entry("by an absolute path", "build -o /out.yaml", before, "names /out.yaml"),
		Entry("by a flag's value", "edit add configmap c --from-file=key=../x", before, "names ../x"),
		Entry("by an element of a list", `'create --resources=a,"/x"'`, before, "names /x"),
		Entry("by a remote", "edit add resource github.com/a/b", before, "needs the network"),
		Entry("by way of a link", "build -o a/l/../x", "files: {a/l: {symlink: ..}}\n"+before, "names a/l/../x"),
		Entry("by a kustomization that an edit could add", "edit add resource a",
			before+"-- a/Kustomization --\nresources: [../../x]\n", "reads ../../x"),
		Entry("by a config that an edit could add", "edit add transformer t.yaml",
			before+"-- t.yaml --\npath: http://a.example/p\n", "needs the network"),
	)

	It("take a patch and a literal for text", func(ctx context.Context) {
		const edits = `'edit add patch --kind Pod --patch ''[{"op":"remove","path":"/spec"}]''', edit add configmap c --from-literal=dir=/etc`
		Expect(judged(ctx, "kustomize@v5.8.2", "expect: {text: dir=/etc}\n"+commands(edits)+before+after).Output).To(ContainSubstring(`"/spec"`))
	})

	It("take an image for text, though it looks like an SSH URL", func(ctx context.Context) {
		result := judged(ctx, "kustomize@v5.8.2", commands("edit set image api@sha256:12")+before+after)
		Expect(result.Output).To(ContainSubstring("digest: sha256:12"))
	})

	It("are unsupported by the library and by kubectl", func(ctx context.Context) {
		for _, spec := range []string{engines.Library, "kubectl@1.24.3"} {
			Expect(judged(ctx, spec, set+before+after)).To(And(HaveField("Verdict", runner.Unsupported), HaveField("NotRun", true)))
		}
	})
})
