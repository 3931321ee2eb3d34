package mutate_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/fuzz/internal/mutate"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

func TestMutate(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "mutate")
}

var _ = Describe("Input", func() {
	It("reaches into inline patches and side files, splices, and leaves its arguments alone", func() {
		in := cases.Input{Dir: ".", Files: tree.FromStrings(map[string]string{
			"kustomization.yaml": "patches:\n- patch: |\n    - op: add\n      path: /a\nconfigMapGenerator: [{name: a, envs: [a.env]}]\n",
			"a.env":              "A=1\n",
		})}
		donor := cases.Input{Dir: ".", Files: tree.FromStrings(map[string]string{
			"kustomization.yaml": "crds: [given.yaml]\n",
			"given.yaml":         "a: b\n",
		})}
		before, seen := in.Digest()+donor.Digest(), map[string]bool{}
		for n := range uint64(1500) {
			files := mutate.Input(dice.New(1, n), in, func() cases.Input { return donor }).Files
			k := string(files["kustomization.yaml"].Data)
			seen["inline patch"] = seen["inline patch"] || strings.Contains(k, "    - op: add\n      path: null\n")
			seen["side file"] = seen["side file"] || string(files["a.env"].Data) == "1\n"
			seen["splice"] = seen["splice"] || strings.Contains(k, "spliced-given.yaml") && len(files["spliced-given.yaml"].Data) > 0
		}
		Expect(seen).To(Equal(map[string]bool{"inline patch": true, "side file": true, "splice": true}))
		Expect(in.Digest() + donor.Digest()).To(Equal(before))
	})

	It("takes whatever it has made, and repeats itself", func() {
		chain := func(seed uint64) string {
			d := dice.New(seed, 0)
			in := generate.Input(d)
			for range 12 {
				in = mutate.Input(d, in, func() cases.Input { return generate.Input(d) })
			}
			return in.Digest()
		}
		for seed := range uint64(30) {
			Expect(chain(seed)).To(Equal(chain(seed)))
		}
	})
})
