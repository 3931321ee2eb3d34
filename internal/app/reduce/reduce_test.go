package reduce

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/runner"
)

func TestReduce(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "reduce")
}

// fake is an engine that answers from the text of an input's kustomization.
type fake struct {
	name   string
	answer func(kustomization string) engines.Response
}

func (f fake) Info() engines.Info { return engines.Info{Name: f.name} }

func (f fake) Run(_ context.Context, request engines.Request) (engines.Response, error) {
	data, err := os.ReadFile(filepath.Join(request.Root, "kustomization.yaml"))
	return f.answer(string(data)), err
}

func input(kustomization string) cases.Input {
	return cases.Input{Files: tree.FromStrings(map[string]string{"kustomization.yaml": kustomization})}
}

var (
	// echoing fails with its input, and printing builds it.
	echoing  = fake{name: "echoing", answer: func(k string) engines.Response { return engines.Response{Status: engines.Failed, Error: k} }}
	printing = fake{name: "printing", answer: func(k string) engines.Response { return engines.Response{Status: engines.OK, Output: k} }}
	fixed    = fake{name: "fixed", answer: func(string) engines.Response { return printing.answer("kind: A\nv: 1\n---\nkind: B\n") }}
)

func observed(ctx context.Context, match, kustomization string, list ...engines.Engine) (*fault, error) {
	return observe(ctx, &runner.Runner{}, list, input(kustomization), regexp.MustCompile(match))
}

var _ = Describe("a fault", func() {
	It("is an error's cause with its names, whatever lies around it", func(ctx context.Context) {
		f, err := observed(ctx, "", `recursed accumulation of path 'base': no field "a"`, echoing)
		Expect(err).NotTo(HaveOccurred())
		Expect(f.keeps(ctx, input(`no field "b"`))).To(BeFalse())
		Expect(f.keeps(ctx, input(`no field "a"`))).To(BeTrue())
		Expect(f.asCase()).To(SatisfyAll(HaveField("Expect.Error", `no field "a"`), HaveField("Files", input(`no field "a"`).Files)))
	})

	It("is the difference that --match chooses", func(ctx context.Context) {
		f, err := observed(ctx, "v: 1", "kind: A\nv: '1'\nw: 2\n---\nkind: B\n", fixed, printing)
		Expect(err).NotTo(HaveOccurred())
		Expect(f.String()).To(Equal("From fixed to printing, a number becomes a string"))
		Expect(f.asCase().Expect.Order).To(BeFalse())
	})

	It("pins the order if nothing else differs", func(ctx context.Context) {
		f, err := observed(ctx, "", "kind: B\n---\nkind: A\nv: 1\n", fixed, printing)
		Expect(err).NotTo(HaveOccurred())
		Expect(f.asCase().Expect.Order).To(BeTrue())
	})

	It("is refused where nothing is wrong", func(ctx context.Context) {
		Expect(observed(ctx, "", "kind: A", printing)).Error().To(MatchError(ContainSubstring("it builds on printing")))
		Expect(observed(ctx, "", "{kind: A, v: 1}\n---\nkind: B", fixed, printing)).Error().To(MatchError(HaveSuffix("do the same")))
	})
})
