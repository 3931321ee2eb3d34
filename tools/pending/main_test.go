package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
)

func TestPending(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "pending")
}

var _ = It("lists, by engine, the cases that are new, edited or recorded for others only", func() {
	c := &corpus.Corpus{Cases: []*cases.Case{{ID: "whole"}, {ID: "a.new"}, {ID: "edited"}, {ID: "some"}}}
	digest, all := c.Cases[0].Digest(), map[string]golden.Record{"library": {}, "neighbour": {}}
	c.Store = golden.Store{
		"whole":  {Digest: digest, Records: all},
		"edited": {Digest: "earlier", Records: all},
		"some":   {Digest: digest, Records: map[string]golden.Record{"library": {}}},
	}
	Expect(pending(c, []string{"library", "kustomize@v5.8.2"})).To(HaveExactElements(
		`kustomize@v5.8.2 ^(whole|a\.new|edited|some)$`, `library ^(a\.new|edited)$`, `neighbour ^(a\.new|edited|some)$`))
	c.Cases = c.Cases[:1]
	Expect(pending(c, []string{"library"})).To(BeEmpty())
})

// The script runs in a directory of its own, where the programs that it calls only note the call.
var _ = DescribeTable(".ci/goldens",
	func(args, lacking, failing string, succeeds bool, want ...string) {
		if runtime.GOOS == "windows" {
			Skip("needs bash")
		}
		dir := GinkgoT().TempDir()
		script, err := os.ReadFile("../../.ci/goldens")
		Expect(err).NotTo(HaveOccurred())
		const noting = `call="${0##*/} $*"; echo "$call" >> calls; case $call in *"$FAILING"*) exit 1; esac; echo "$call" >> succeeded`
		lister := "printf '" + lacking + `' | while read -r e f; do grep -qs "engine $e " succeeded || echo "$e $f"; done; [ "$FAILING" != go ]`
		programs := map[string]string{".ci/goldens": string(script), "bin/go": lister, "bin/make": noting, "bin/kustcheck": noting}
		for name, content := range programs {
			Expect(os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777)).To(Succeed())
			Expect(os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+content), 0o700)).To(Succeed())
		}
		cmd := exec.Command("bash", append([]string{filepath.Join(dir, ".ci/goldens")}, strings.Fields(args)...)...)
		cmd.Env = []string{"PATH=" + filepath.Join(dir, "bin") + ":" + os.Getenv("PATH"), "FAILING=" + failing}
		output, err := cmd.CombinedOutput()
		Expect(err == nil).To(Equal(succeeds), "%s", output)
		calls, _ := os.ReadFile(filepath.Join(dir, "calls")) // there is no file without a call
		Expect(strings.TrimSpace(string(calls))).To(Equal(strings.Join(want, "\n")))
	},
	Entry("checks everything on main", "check", "", "none", true, "make gate", "make docs-check"),
	Entry("fails main for any missing golden", "check", `e ^(a)$\n`, "none", false),
	Entry("is as strict with a complete pull request", "check --pull-request", "", "docs-check", false, "make gate", "make docs-check"),
	Entry("lets a pull request lack releases", "check --pull-request", `e ^(a)$\n`, "none", true, "make gate FLAGS=--allow-pending"),
	Entry("still gates that pull request", "check --pull-request", `e ^(a)$\n`, "gate", false, "make gate FLAGS=--allow-pending"),
	Entry("does not let it lack a default engine", "check --pull-request", `e ^(a)$\nreference ^(a)$\n`, "none", false),
	Entry("fails if it cannot tell", "check --pull-request", "", "go", false),
	Entry("refuses another flag", "check --pull", "", "none", false),
	Entry("records nothing if nothing lacks", "record", "", "none", true),
	Entry("records what lacks", "record", `e ^(a)$\n`, "none", true,
		"make helm", "kustcheck run --update --engine e --focus ^(a)$", "make docs"),
	Entry("records the rest where one engine fails", "record", `e ^(a)$\nf ^(a|b)$\n`, "--engine e", false, "make helm",
		"kustcheck run --update --engine e --focus ^(a)$", "kustcheck run --update --engine f --focus ^(a|b)$", "make docs"),
)
