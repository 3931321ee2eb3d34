package crash

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/reference/build"
)

var _ = DescribeTable("a crash of our own is not blamed on the input",
	func(ctx context.Context, kind Kind, crash func()) {
		death := new(Watch).Run(func(filesys.FileSystem) { crash() })
		Expect(death).To(HaveField("Kind", kind))
		Expect(Scene{}.Explain(ctx, death)).Error().To(MatchError(ErrOurs))
	},
	Entry("a panic", Panics, func() { panic("a bug") }),
	Entry("a panic in the standard library", Panics, func() { time.NewTicker(0) }),
	Entry("an exit", Exits, func() { log.Fatal("a bug") }),
)

func chainOfTypes(n int) string {
	crd := "T0: {Schema: {properties: {apiVersion: {}, kind: {}, metadata: {}, spec: {$ref: T1}}}}\n"
	for i := 1; i < n; i++ {
		crd += fmt.Sprintf("T%d: {Schema: {properties: {next: {$ref: T%d, x-kubernetes-annotation: ''}}}}\n", i, i+1)
	}
	return crd
}

var _ = DescribeTable("a build that ends is left alone, however often it is looked at",
	func(kustomization, spec, other string) {
		request := build.Request{Dir: GinkgoT().TempDir()}
		Expect(tree.FromStrings(map[string]string{
			"kustomization.yaml": "resources: [r.yaml]\n" + kustomization,
			"r.yaml":             "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: demo}\nspec: " + spec,
			"other.yaml":         other,
		}).Write(request.Dir)).To(Succeed())
		var err error
		watch := Watch{interval: time.Millisecond}
		Expect(watch.Run(func(disk filesys.FileSystem) { _, err = stock.AsYAML(request.RunOn(disk)) })).To(BeNil())
		Expect(err).NotTo(HaveOccurred())
	},
	Entry("deep nesting", "", strings.Repeat("[", 2000)+strings.Repeat("]", 2000), ""),
	Entry("many aliases", "", "[&a ["+strings.Repeat("x, ", 100)+"], "+strings.Repeat("*a, ", 200)+"]", ""),
	Entry("a cycle in a file that is only data", "configMapGenerator: [{name: a, files: [other.yaml]}]", "{}", "a: &a [*a]"),
	Entry("a long chain of types", "crds: [other.yaml]", "{}", chainOfTypes(300)),
	Entry("elements created in nested lists",
		"replacements: [{sourceValue: x, targets: [{select: {kind: Widget}, options: {create: true}, fieldPaths: ['spec"+
			strings.Repeat(".list.[name=a]", 200)+".value']}]}]", "{}", ""),
)

var _ = It("splits reports from warnings", func() {
	running := reportMark + `{"Kind": "is still running", "Last": "a"}` + "\n"
	last, warnings := Reported("one\n" + running + "two\n" + reportMark + `{"Kind": "panics"}` + "\npanic: the trace\n")
	Expect(last).To(Equal(&Death{Kind: Panics}))
	Expect(warnings).To(Equal("one\ntwo\n"))
})
