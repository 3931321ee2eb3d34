package reduce_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/triage/reduce"
	"github.com/kustcheck/kustcheck/runner"
)

func TestReduce(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "reduce")
}

func contents(in cases.Input) map[string]string {
	files := map[string]string{}
	for name, f := range in.Files {
		files[name] = string(f.Data)
	}
	return files
}

// printing is the property that a real build succeeds and prints all of the words.
func printing(ctx context.Context, words ...string) func(context.Context, cases.Input) (bool, error) {
	library, err := engines.Opener{Workers: true}.Open(ctx, engines.Library)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(engines.Close, library)
	return func(ctx context.Context, in cases.Input) (bool, error) {
		outcome, err := new(runner.Runner).Execute(ctx, library, in)
		for _, word := range words {
			if !strings.Contains(outcome.Output, word) {
				return false, err
			}
		}
		return true, err
	}
}

const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n"

var layered = cases.Input{Dir: "prod", Options: cases.Options{Reorder: "none"}, Files: tree.FromStrings(map[string]string{
	"prod/kustomization.yaml": "# production\nresources: [../base]\nnamespace: prod\n" +
		"patches:\n- target: {kind: ConfigMap, version: v1}\n  patch: |\n" +
		"    - {op: add, path: /data/noise, value: x}\n    - {op: copy, from: /data/needle, path: /data/copied}\n",
	"base/kustomization.yaml": "resources: [a.yaml, b.yaml]\n",
	"base/a.yaml": "\uFEFF" + strings.ReplaceAll(configMap+"  labels: {hay: stack}\ndata:\n  hay: stack\n  needle: found\n",
		"\n", "\r\n"),
	"base/b.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: b}\n",
	"unused.txt":  "never read\n",
})}

var _ = Describe("Input", func() {
	It("flattens layers, and shrinks files, inline patches and options", func(ctx context.Context) {
		before := layered.Digest()
		small, err := reduce.Input(ctx, layered, printing(ctx, "copied: found"))
		Expect(err).NotTo(HaveOccurred())
		Expect(small.Dir).To(Equal("."))
		Expect(small.Options).To(BeZero())
		Expect(contents(small)).To(Equal(map[string]string{
			"kustomization.yaml": "resources: [a.yaml]\npatches:\n- target: {}\n  patch: |\n" +
				"    - {op: copy, from: /data/needle, path: /data/copied}\n",
			"a.yaml": configMap + "data:\n  needle: found\n",
		}))
		Expect(layered.Digest()).To(Equal(before))
	})

	It("keeps a layer that the property needs", func(ctx context.Context) {
		small, err := reduce.Input(ctx, cases.Input{Files: tree.FromStrings(map[string]string{
			"kustomization.yaml":      "resources: [base]\nnamePrefix: outer-\n",
			"base/kustomization.yaml": "resources: [a.yaml]\nnamePrefix: inner-\n",
			"base/a.yaml":             configMap,
		})}, printing(ctx, "outer-inner-a"))
		Expect(err).NotTo(HaveOccurred())
		Expect(small.Files).To(HaveLen(3))
	})

	It("takes an object out of its List", func(ctx context.Context) {
		small, err := reduce.Input(ctx, cases.Input{Files: tree.FromStrings(map[string]string{
			"kustomization.yaml": "resources: [a.yaml]\n",
			"a.yaml":             "apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: a\n",
		})}, printing(ctx, "apiVersion: v1\nkind: ConfigMap"))
		Expect(err).NotTo(HaveOccurred())
		Expect(contents(small)).To(HaveKeyWithValue("a.yaml", configMap))
	})

	It("shrinks text that is not YAML by lines", func(ctx context.Context) {
		small, err := reduce.Input(ctx, cases.Input{Files: tree.FromStrings(map[string]string{
			"kustomization.yaml": "configMapGenerator:\n- {name: a, envs: [a.env]}\n",
			"a.env":              "A=1\nB=2\nC=3\n",
		})}, printing(ctx, `B: "2"`))
		Expect(err).NotTo(HaveOccurred())
		Expect(contents(small)).To(HaveKeyWithValue("a.env", "B=2\n"))
	})

	It("ends on YAML that grows each time that it is written", func(ctx context.Context) {
		_, err := reduce.Input(ctx, cases.Input{Files: tree.FromStrings(map[string]string{
			"kustomization.yaml": "resources: [a.yaml]\n",
			"a.yaml":             configMap + "data:\n  a: >\n    one\n      two\n    three\n",
		})}, printing(ctx, "one", "  two", "three", "\n\n"))
		Expect(err).NotTo(HaveOccurred())
	})

	It("never asks twice, and returns its best input beside an error", func(ctx context.Context) {
		asked, broken := map[string]bool{}, errors.New("broken")
		keeps := printing(ctx, "copied: found")
		small, err := reduce.Input(ctx, layered, func(ctx context.Context, in cases.Input) (bool, error) {
			Expect(asked).NotTo(HaveKey(in.Digest()))
			asked[in.Digest()] = true
			if len(asked) == 20 {
				return true, broken
			}
			return keeps(ctx, in)
		})
		Expect(err).To(MatchError(broken))
		Expect(asked).To(HaveLen(20))
		Expect(small.Files).NotTo(HaveKey("unused.txt"))
		Expect(keeps(ctx, small)).To(BeTrue())
	})
})
