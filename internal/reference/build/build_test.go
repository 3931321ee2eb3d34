package build_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/reference/build"
)

func TestExtended(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "extended")
}

func written(files map[string]string) string {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	Expect(tree.FromStrings(files).Write(dir)).To(Succeed())
	return dir
}

func asText(resources resmap.ResMap, err error) (string, error) {
	text, err := stock.AsYAML(resources, err)
	return string(text), err
}

func library(dir string) (text string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return asText(stock.Build(filesys.MakeFsOnDisk(), dir, stock.Options{}))
}

func reference(dir string) (string, error) { return asText(build.Request{Dir: dir}.Run()) }

func inJSON(v any) string {
	text, err := json.Marshal(v)
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

type object = map[string]any

// scenario is a random tree, and a plain model of what patching does to each resource's spec.
type scenario struct {
	random *rand.Rand
	files  map[string]string
	specs  []object
	// fails is set once the model meets an append whose list has no parent.
	fails bool
}

func (s *scenario) randomList(into object, key string) {
	switch s.random.IntN(5) {
	case 0:
		into[key] = nil
	case 1:
		into[key] = []any{}
	case 2, 3:
		into[key] = []any{"old"}
	}
}

// randomPatch returns operations, and applies them in the model to the specs that it targets.
func (s *scenario) randomPatch(targets []object) []any {
	var ops []any
	for range 1 + s.random.IntN(3) {
		nested := s.random.IntN(4) == 0
		key := []string{"p", "a/b"}[s.random.IntN(2)]
		value := any([]string{"null", "new", "é😀"}[s.random.IntN(3)])
		op := object{"op": "add", "path": "/spec/" + strings.ReplaceAll(key, "/", "~1"), "value": value}
		if nested {
			op["path"] = "/spec/inner" + strings.TrimPrefix(op["path"].(string), "/spec")
		}
		appends := nested || s.random.IntN(4) > 0
		if appends {
			op["path"] = op["path"].(string) + "/-"
		} else {
			op["value"] = [][]any{nil, {value}}[s.random.IntN(2)]
		}
		for _, parent := range targets {
			if nested {
				parent, _ = parent["inner"].(object)
			}
			list, _ := parent[key].([]any)
			switch {
			case parent == nil:
				s.fails = true
			case appends:
				parent[key] = append(list, value)
			case len(op["value"].([]any)) == 0:
				parent[key] = nil
			default:
				parent[key] = []any{value}
			}
		}
		ops = append(ops, op)
	}
	return ops
}

// addLayer puts a kustomization with one patch, in a random form, on top of the directory below.
func (s *scenario) addLayer(dir, below string) {
	target, targets := object{"kind": "Widget", "name": "w.*"}, s.specs
	if i := s.random.IntN(2 * len(s.specs)); i < len(s.specs) {
		target["name"], targets = fmt.Sprint("w", i), s.specs[i:i+1]
	}
	text := inJSON(s.randomPatch(targets))
	entry := object{"target": target, "patch": text}
	k, owner := object{"resources": []string{"../" + below}, "nameSuffix": "-x", "buildMetadata": []string{"transformerAnnotations"}}, dir
	patching := k
	if s.random.IntN(3) == 0 {
		owner = dir + "/part"
		patching = object{"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"}
		k["components"] = []string{"part"}
	}
	if s.random.IntN(2) == 0 {
		s.files[owner+"/ops.json"], entry = text, object{"target": target, "path": "ops.json"}
	}
	if field := []string{"patches", "patchesJson6902", "transformers"}[s.random.IntN(3)]; field != "transformers" {
		patching[field] = []any{entry}
	} else {
		entry["apiVersion"], entry["kind"], entry["metadata"] = "builtin", "PatchTransformer", object{"name": "t"}
		s.files[owner+"/t.yaml"], patching[field] = inJSON(entry), []string{"t.yaml"}
	}
	s.files[owner+"/kustomization.yaml"] = inJSON(patching)
	s.files[dir+"/kustomization.yaml"] = inJSON(k)
}

func newScenario(seed uint64) (s *scenario, top string) {
	s = &scenario{random: rand.New(rand.NewPCG(seed, 0)), files: map[string]string{"l0/kustomization.yaml": "resources: [r.yaml]"}}
	for i := range 1 + s.random.IntN(3) {
		spec := object{}
		s.randomList(spec, "p")
		s.randomList(spec, "a/b")
		if s.random.IntN(5) > 0 {
			spec["inner"] = object{}
			s.randomList(spec["inner"].(object), "p")
		}
		s.specs = append(s.specs, spec)
		widget := object{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": object{"name": fmt.Sprint("w", i)}, "spec": spec}
		s.files["l0/r.yaml"] += "---\n" + inJSON(widget) + "\n"
	}
	top = "l0"
	for layer := range 1 + s.random.IntN(2) {
		below := top
		top = fmt.Sprint("l", layer+1)
		s.addLayer(top, below)
	}
	return s, top
}

var _ = Describe("an append", func() {
	It("is library's wherever library succeeds, and append-or-create elsewhere", func() {
		outcomes := map[string]int{}
		for seed := range uint64(300) {
			s, top := newScenario(seed)
			dir, about := written(s.files)+"/"+top, fmt.Sprintf("seed %d: %v", seed, s.files)
			stockText, stockErr := library(dir)
			text, err := reference(dir)
			switch {
			case stockErr == nil:
				outcomes["stock"]++
				Expect(text).To(Equal(stockText), about)
			case s.fails:
				outcomes["no parent"]++
				Expect(err).To(MatchError(MatchRegexp(`Widget.example.com w\d\S* has no /spec/inner`)), about)
				continue
			default:
				outcomes["created"]++
			}
			Expect(err).NotTo(HaveOccurred(), about)
			docs, err := manifest.Parse("output", []byte(text))
			Expect(docs, err).To(HaveLen(len(s.specs)))
			for i, doc := range docs {
				Expect(manifest.Field(doc, "spec")).To(Equal(s.specs[i]), about)
			}
		}
		Expect(outcomes).To(And(HaveLen(3), HaveEach(BeNumerically(">=", 20))))
	})

	It("renders as if the base had declared the list, transformer annotations included", func() {
		withSpec := func(spec string) string {
			return written(map[string]string{
				"r.yaml": "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: " + spec + "}",
				"kustomization.yaml": `{resources: [r.yaml], buildMetadata: [originAnnotations, transformerAnnotations], patches: [{target: {kind: Pod},
  patch: '[{"op": "add", "path": "/spec/l/-", "value": "x"}, {"op": "replace", "path": "/metadata/name", "value": "b"}]'}]}`,
			})
		}
		want, err := library(withSpec("{l: []}"))
		Expect(want, err).To(ContainSubstring("kind: PatchTransformer"))
		Expect(reference(withSpec("{}"))).To(Equal(want))
		Expect(library(withSpec("{}"))).Error().To(MatchError(ContainSubstring("missing path")), "the extension must not outlast its build")
	})

	It("replaces a null that is an element of a list", func() {
		Expect(reference(written(map[string]string{
			"r.yaml": "{apiVersion: v1, kind: A, metadata: {name: a}, rows: [null, [x]]}",
			"kustomization.yaml": `{resources: [r.yaml], patches: [{target: {kind: A},
  patch: '[{"op": "add", "path": "/rows/0/-", "value": "z"}]'}]}`,
		}))).To(HaveSuffix("rows:\n- - z\n- - x\n"))
	})
})

var _ = It("keeps every digit and character through a patch from outside", func() {
	dir := written(map[string]string{
		"kustomization.yaml": "resources: [r.yaml]",
		"r.yaml":             "{apiVersion: v1, kind: A, metadata: {name: a}, big: 9007199254740993}",
	})
	patch := build.Patch{Target: "kind=A", Text: `[{"op": "add", "path": "/l/-", "value": "on <é>"}]`}
	Expect(asText(build.Request{Dir: dir, Patches: []build.Patch{patch}}.Run())).
		To(ContainSubstring("big: 9007199254740993\nkind: A\nl:\n- on <é>\n"))
})
