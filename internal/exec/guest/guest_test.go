package guest_test

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/exec/guest"
)

func TestGuest(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "guest")
}

var (
	linter = flag.String("linter", "", "the absolute path of golangci-lint; `make lint-guests` sets it")
	guests = flag.String("guests", "", "the external guests to compile and lint: strategic-merge, or an adapter's NAME@VERSION")
)

var _ = Describe("a program", func() {
	It("gets its release through the linker", func() {
		program := guest.Worker.Program("v4.5.7")
		Expect(program.Name).To(Equal("worker@v4.5.7"))
		Expect(program.Requires).To(Equal("sigs.k8s.io/kustomize/kustomize/v4@v4.5.7"))
		Expect(program.BuildFlags).To(ConsistOf(HaveSuffix("/internal/exec/guest/stock.release=v4.5.7")))
	})

	It("imports the major version that was asked for", func() {
		program := guest.Adapters["argocd"].Program("v2.14.1")
		Expect(program.Requires).To(Equal("github.com/argoproj/argo-cd/v2@v2.14.1"))
		Expect(string(program.Files["main.go"].Data)).To(And(ContainSubstring("argo-cd/v2/util"), Not(ContainSubstring("argo-cd/v3"))))
	})

	It("holds every package of this project that it imports", func() {
		all := []guest.Guest{guest.Worker, guest.Coverage, guest.StrategicMerge}
		for _, adapter := range guest.Adapters {
			all = append(all, *adapter)
		}
		ownImport := regexp.MustCompile(`"github.com/kustcheck/kustcheck/(.*)"`)
		for _, g := range all {
			files := g.Program("v5.8.2").Files
			Expect(string(files["main.go"].Data)).To(ContainSubstring("\nfunc main()"))
			for name, file := range files {
				for _, match := range ownImport.FindAllStringSubmatch(string(file.Data), -1) {
					Expect(files).To(HaveKey(HavePrefix(match[1]+"/")), name)
				}
			}
		}
	})
})

var _ = It("compiles and lints the guests in -guests against their modules", func(ctx context.Context) {
	if *guests == "" {
		Skip("`make lint-guests` runs this")
	}
	config, err := filepath.Abs("../../../.golangci.yml")
	Expect(err).NotTo(HaveOccurred())
	for spec := range strings.FieldsSeq(*guests) {
		program := guest.StrategicMerge.Program(guest.KubernetesVersion)
		if name, version, _ := strings.Cut(spec, "@"); name != "strategic-merge" {
			Expect(guest.Adapters).To(HaveKey(name))
			program = guest.Adapters[name].Program(version)
		}
		lint := exec.CommandContext(ctx, *linter, "run", "--allow-parallel-runners", "--config", config, ".")
		lint.Dir = GinkgoT().TempDir()
		lint.Env = append(os.Environ(), "GOFLAGS=-trimpath") // so that it reuses what was just compiled
		Expect(program.Compile(ctx, lint.Dir, os.DevNull)).To(Succeed(), spec)
		output, err := lint.CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), "%s:\n%s", spec, output)
	}
})
