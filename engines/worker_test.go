package engines

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// onlyWorkers stands in for the real engine, so that a request that falls back to it fails the test.
type onlyWorkers struct{ Engine }

func (onlyWorkers) Run(context.Context, Request) (Response, error) {
	return Response{}, errors.New("the worker did not answer")
}

var _ = ginkgo.DescribeTable("workers give each build its own warnings",
	func(ctx context.Context, spec string, printsDeprecations bool) {
		if spec != Library && spec != Reference {
			skipIfShort()
		}
		engine, err := Opener{Workers: true}.Open(ctx, spec)
		Expect(err).NotTo(HaveOccurred())
		defer Close(engine)
		w := engine.(*workers)
		w.real = onlyWorkers{w.real}

		// Kustomize prints a deprecation to os.Stderr, and an unused variable with the log package.
		const quiet = "configMapGenerator: [{name: c}]\nnamePrefix: a-\n"
		const noisy = quiet + "vars: [{name: UNUSED, objref: {apiVersion: v1, kind: ConfigMap, name: c}}]\n"
		root := ginkgo.GinkgoT().TempDir()
		files := tree.FromStrings(map[string]string{"quiet/kustomization.yaml": quiet, "noisy/kustomization.yaml": noisy})
		Expect(files.Write(root)).To(Succeed())
		warnings := func(dir string) string {
			limits := Limits{Time: time.Minute, Memory: 1 << 30, Output: 1 << 20}
			response, err := engine.Run(ctx, Request{Operation: cases.Build, Root: root, Dir: dir, Limits: limits})
			Expect(response, err).To(HaveField("Status", OK))
			return response.Warnings
		}
		for range 100 {
			printed := warnings("noisy")
			Expect(printed).To(HaveSuffix("never replaced: UNUSED\n"))
			Expect(strings.Contains(printed, "'vars' is deprecated")).To(Equal(printsDeprecations))
			Expect(warnings("quiet")).To(BeEmpty())
		}
	},
	ginkgo.Entry(nil, Library, true),
	ginkgo.Entry(nil, Reference, true),
	ginkgo.Entry(nil, "kustomize@v5.8.2", true),
	ginkgo.Entry(nil, "kustomize@v4.5.7", false),
)
