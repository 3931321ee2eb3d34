package generate_test

import (
	"reflect"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/fuzz/internal/generate"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

func TestGenerate(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "generate")
}

// fieldsOf lists the dotted YAML fields of a type.
func fieldsOf(t reflect.Type, prefix string) (fields []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return []string{strings.TrimSuffix(prefix, ".")}
	}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case !field.IsExported():
		case name == "":
			fields = append(fields, fieldsOf(field.Type, prefix)...)
		case strings.Count(prefix, ".") == 1:
			fields = append(fields, prefix+name)
		default:
			fields = append(fields, fieldsOf(field.Type, prefix+name+".")...)
		}
	}
	return fields
}

var _ = Describe("Input", func() {
	It("gives the same tree for the same seed and number, and another for another", func() {
		for n := range uint64(100) {
			Expect(generate.Input(dice.New(1, n)).Digest()).To(Equal(generate.Input(dice.New(1, n)).Digest()))
		}
		Expect(generate.Input(dice.New(1, 1)).Digest()).NotTo(Equal(generate.Input(dice.New(2, 1)).Digest()))
	})

	It("reaches every offline field, and nothing outside its tree", func() {
		missing := map[string]bool{}
		for _, field := range fieldsOf(reflect.TypeFor[types.Kustomization](), "") {
			if !strings.HasPrefix(field, "helm") {
				missing[field] = true
			}
		}
		Expect(missing).To(HaveKey("replacements.sourceValue"))
		// The older field for JSON patches ignores its options.
		delete(missing, "patchesJson6902.options")
		for n := uint64(0); n < 5000 && (n < 500 || len(missing) > 0); n++ {
			in := generate.Input(dice.New(1, n))
			reach := kustomization.ScanTree(in.Files, in.Dir)
			Expect(reach.Remotes).To(BeEmpty())
			Expect(reach.Escape(tree.Mount, false)).To(BeEmpty())
			Expect(in.Options.Plugins || in.Options.Helm || reach.Helm).To(BeFalse())
			survey := kustomization.NewSurvey(in.Files)
			for field := range missing {
				if survey.Uses(field) {
					delete(missing, field)
				}
			}
		}
		Expect(missing).To(BeEmpty())
	})
})
