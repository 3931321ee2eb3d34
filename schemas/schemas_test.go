// Package schemas_test keeps the published JSON Schemas true to what kustcheck reads and writes.
package schemas_test

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/tools/txtar"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/repo"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/reports"
	"github.com/kustcheck/kustcheck/runner"
)

func TestSchemas(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "schemas")
}

func must[T any](v T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return v
}

func schema(name string) *jsonschema.Schema {
	return must(jsonschema.NewCompiler().Compile(name + ".json"))
}

func yamlValue(text []byte) any { return must(manifest.Parse("yaml", text))[0] }

// expectSameKeys walks a schema beside the Go type that it describes.
func expectSameKeys(s *jsonschema.Schema, t reflect.Type, tag string) {
	GinkgoHelper()
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		if t.Kind() == reflect.Slice {
			s = s.Items2020
		}
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || s.Properties == nil {
		return
	}
	var keys []string
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get(tag), ","); key != "" && key != "-" {
			keys = append(keys, key)
			Expect(s.Properties).To(HaveKey(key), t.String())
			expectSameKeys(s.Properties[key], field.Type, tag)
		}
	}
	Expect(slices.Collect(maps.Keys(s.Properties))).To(ConsistOf(keys), t.String())
}

var _ = It("names the same keys as the Go types", func() {
	expectSameKeys(schema("case-header").Properties["options"], reflect.TypeFor[cases.Options](), "yaml")
	expectSameKeys(schema("case-header").Properties["expect"], reflect.TypeFor[cases.Expect](), "yaml")
	expectSameKeys(schema("config"), reflect.TypeFor[repo.Config](), "yaml")
	expectSameKeys(schema("results"), reflect.TypeFor[reports.Run](), "json")
})

var _ = It("accepts the corpus and its results, and refuses a misspelt key", func() {
	corpus, store, header := must(cases.Builtin()), must(golden.Builtin()), schema("case-header")
	var results []runner.Result
	for _, c := range corpus {
		Expect(header.Validate(yamlValue(txtar.Parse(must(c.Format())).Comment))).To(Succeed(), c.ID)
		results = append(results, store.Results(c)...)
	}
	run := must(reports.NewRun(corpus, []engines.Info{engines.Describe(engines.Library)}, results))
	rendered := must(reports.Render(run, reports.JSON, reports.Style{}))
	Expect(schema("results").Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(rendered))))).To(Succeed())

	Expect(header.Validate(yamlValue([]byte("{title: T, basis: observed, expect: {eror: x}}")))).NotTo(Succeed())
	Expect(schema("config").Validate(yamlValue([]byte("{build: [{paths: [a/**], helm: true}]}")))).To(Succeed())
	Expect(schema("config").Validate(yamlValue([]byte("{build: [{path: a}]}")))).NotTo(Succeed())
})
