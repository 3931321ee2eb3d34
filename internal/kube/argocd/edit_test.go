package argocd_test

import (
	"context"
	_ "embed"
	"maps"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/mod/semver"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/argocd"
	"github.com/kustcheck/kustcheck/runner"
)

//go:embed testdata/application.txtar
var application string

func TestArgoCD(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "argocd")
}

// Each case of testdata/edits has the commands that Argo CD runs for the options in its options.yaml. They follow
// util/kustomize/kustomize.go at Argo CD v3.5.1, and run on the files of testdata/application.txtar.
var _ = Describe("The options of spec.source.kustomize", func() {
	list, err := cases.Load("testdata/edits")
	if err != nil {
		panic(err)
	}
	for _, c := range list {
		It("do what `kustomize edit` does: "+c.Title, func(ctx context.Context) {
			if testing.Short() {
				Skip("needs releases")
			}
			for _, product := range []string{"argocd@v2.14", "argocd@v3.5"} {
				checkEdits(ctx, c, product)
			}
		})
	}
})

func checkEdits(ctx context.Context, c *cases.Case, product string) {
	engine, err := engines.Open(ctx, product)
	Expect(err).NotTo(HaveOccurred())
	run := func(input cases.Input) engines.Response {
		outcome, err := new(runner.Runner).Execute(ctx, engine, input)
		Expect(err).NotTo(HaveOccurred())
		return outcome.Response
	}
	files := tree.FromArchive(application)
	maps.Copy(files, c.Files)
	unedited := run(cases.Input{Files: files})
	Expect(unedited.Status).To(Equal(engines.OK), unedited.Error)

	var options argocd.Kustomize
	Expect(yaml.UnmarshalStrict(c.Files["options.yaml"].Data, &options)).To(Succeed())
	editor := argocd.Editor{Env: argocd.Environment{"ARGOCD_APP_NAME": "shop"}, Release: engine.Info().KustomizeVersion}
	editor.Exists = func(name string) bool { return len(tree.Under(files, name)) > 0 }
	ours := maps.Clone(files)
	edited, refusal := options.Apply(files["kustomization.yaml"].Data, editor)
	ours["kustomization.yaml"] = cases.File{Data: edited}

	edits := run(cases.Input{Operation: cases.Commands, Files: files, Options: c.Options})
	if c.Expect.Error != "" && semver.Compare(editor.Release, c.FixedIn) >= 0 {
		Expect(edits.Error).To(MatchRegexp(c.Expect.Error))
		Expect(refusal).To(HaveOccurred())
		return
	}
	Expect(edits.Status).To(Equal(engines.OK), edits.Error)
	Expect(refusal).NotTo(HaveOccurred())
	maps.Copy(files, tree.FromArchive(edits.Output))
	want := run(cases.Input{Files: files})
	Expect(want.Output).NotTo(BeElementOf("", unedited.Output), want.Error)
	Expect(run(cases.Input{Files: ours}).Output).To(Equal(want.Output), product)
}
