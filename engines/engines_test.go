package engines

import (
	"context"
	"debug/buildinfo"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestEngines(t *testing.T) {
	RegisterFailHandler(ginkgo.Fail)
	ginkgo.RunSpecs(t, "engines")
}

var _ = ginkgo.Describe("names", func() {
	ginkgo.It("sorts the matrix by the kustomize inside each release", func() {
		want := append(Releases(), Library, Reference, "flux@v1.41.0")
		shuffled := slices.Clone(want)
		slices.Sort(shuffled)
		Expect(slices.SortedFunc(slices.Values(shuffled), Compare)).To(Equal(want))
	})

	ginkgo.DescribeTable("have one spelling",
		func(spec, name, kustomize string) {
			Expect(Describe(spec)).To(Equal(Info{Name: name, KustomizeVersion: kustomize}))
		},
		ginkgo.Entry(nil, "kustomize@5.8.2", "kustomize@v5.8.2", "v5.8.2"),
		ginkgo.Entry(nil, "kubectl@v1.24.3", "kubectl@1.24.3", "v4.5.4"),
		ginkgo.Entry(nil, "kubectl@1.21.14", "kubectl@1.21.14", "v4.1.2"),
		ginkgo.Entry(nil, "kubectl@1.22.0-rc.0", "kubectl@1.22.0-rc.0", "v4.2.0"),
		ginkgo.Entry(nil, "kubectl@1.99.0", "kubectl@1.99.0", ""),
		ginkgo.Entry(nil, "flux@1.41.0", "flux@v1.41.0", ""),
	)
})

var _ = ginkgo.It("links the same modules as the release that library stands for", func(ctx context.Context) {
	skipIfShort()
	release, err := Open(ctx, "kustomize@"+stock.LinkedVersion)
	Expect(err).NotTo(HaveOccurred())
	theirs, err := buildinfo.ReadFile(release.(*binary).path)
	Expect(err).NotTo(HaveOccurred())
	goMod, err := os.ReadFile("../go.mod")
	Expect(err).NotTo(HaveOccurred())
	compared := 0
	for _, module := range theirs.Deps {
		// Official builds take kustomize's own modules from the repository, without a version.
		if module.Replace == nil && behavioural.MatchString(module.Path) && module.Version != "(devel)" {
			Expect(string(goMod)).To(ContainSubstring(module.Path + " " + module.Version))
			compared++
		}
	}
	Expect(compared).To(BeNumerically(">=", 4))
})

func skipIfShort() {
	if testing.Short() {
		ginkgo.Skip("installs a release")
	}
}

var behavioural = regexp.MustCompile(`kustomize/(api|kyaml)$|/yaml(/v\d)?$|json-patch`)

var _ = ginkgo.It("spells flags as an old release does", func() {
	request := Request{Dir: "-app", Options: cases.Options{LoadRestrictor: cases.Unrestricted, Plugins: true}}
	Expect((&binary{info: Info{KustomizeVersion: "v3.8.1"}}).arguments(request)).
		To(Equal([]string{"build", "--load_restrictor=LoadRestrictionsNone", "--enable_alpha_plugins", "--enable-exec", "./-app"}))
	Expect((&binary{info: Info{KustomizeVersion: "v3.2.0"}}).arguments(request)).
		To(Equal([]string{"build", "--load_restrictor=none", "--enable_alpha_plugins", "./-app"}))
	Expect((&binary{kubectl: true}).arguments(request)).
		To(Equal([]string{"kustomize", "--load-restrictor=LoadRestrictionsNone", "--enable-alpha-plugins", "./-app"}))
})

var _ = ginkgo.DescribeTable("a death",
	func(result proc.Result, want string) {
		Expect(death(result)).To(And(HaveField("Status", Crashed), HaveField("Error", want)))
	},
	ginkgo.Entry("by log.Fatal, after a warning",
		proc.Result{Code: 1, Stderr: []byte("2026/01/02 03:04:05 note\n2026/01/02 03:04:05 gave up")}, "fatal: gave up"),
	ginkgo.Entry("by a panic in vendored code", proc.Result{Code: 2, Stderr: []byte(
		"panic: boom\n\ngoroutine 1 [running]:\npanic({0x1})\n\tpanic.go:1\n" +
			"k8s.io/kubernetes/vendor/sigs.k8s.io/kustomize/api/resmap.(*r).Do(0x1)\n\tr.go:2 +0x3\n")},
		"panic: boom (in resmap.(*r).Do)"),
	ginkgo.Entry("in silence", proc.Result{Code: 1, State: "exit status 1"}, "ended with exit status 1"),
)

var _ = ginkgo.DescribeTable("a binary that is not a Go program",
	func(ctx context.Context, answers, kustomize string, kubectl bool) {
		path := filepath.Join(ginkgo.GinkgoT().TempDir(), "tool")
		Expect(os.WriteFile(path, []byte("#!/bin/sh\n"+answers+"\n"), 0o700)).To(Succeed())
		b, err := identify(ctx, "tool", path)
		Expect(err).NotTo(HaveOccurred())
		Expect(b.kubectl).To(Equal(kubectl))
		Expect(b.info).To(And(HaveField("KustomizeVersion", kustomize), HaveField("Hermetic", false)))
	},
	ginkgo.Entry("an official v4", `echo '{Version:kustomize/v4.5.7 GitCommit:56d82a8}'`, "v4.5.7", false),
	ginkgo.Entry("an official v5", `echo v5.4.3`, "v5.4.3", false),
	ginkgo.Entry("a build between releases", `echo v5.8.2-0.20260820165914-12f9e6391464`, "", false),
	ginkgo.Entry("an old kubectl", `echo '{"clientVersion": {"gitVersion": "v1.22.4-eks-1"}}'`, "v4.2.0", true),
)

var _ = ginkgo.It("builds a source checkout as it stands", func(ctx context.Context) {
	checkout := ginkgo.GinkgoT().TempDir()
	files := map[string]string{
		"kustomize/go.mod":  "module sigs.k8s.io/kustomize/kustomize/v5\n\ngo 1.21\n",
		"kustomize/main.go": "package main\n\nfunc main() { println(1) }\n",
	}
	sums := map[string]bool{}
	for range 2 {
		Expect(tree.FromStrings(files).Write(checkout)).To(Succeed())
		engine, err := Open(ctx, checkout)
		Expect(err).NotTo(HaveOccurred())
		sums[engine.Info().SHA256] = true
		Close(engine)
		Expect(engine.(*binary).path).NotTo(BeAnExistingFile())
		files["kustomize/main.go"] = strings.Replace(files["kustomize/main.go"], "1", "2", 1)
	}
	Expect(sums).To(HaveLen(2))
})
