package ignore_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/theory/jsonpath"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/reference/ignore"
)

const (
	fuzzDesired = `{apiVersion: a/v1, kind: A, metadata: {name: a}, spec: {c: [{name: p, i: 1}, {name: q-r, e: []}], s: "x == y"}}`
	fuzzLive    = `{apiVersion: a/v1, kind: A, spec: {c: [{name: q-r, e: [1, null]}, {name: p, i: 2}], s: 1}, status: {},
		metadata: {name: a, managedFields: [{manager: bot, fieldsV1: {"f:spec": {"f:s": {}, "f:c": {'k:{"name":"p"}': {"f:i": {}}}}}}]}}`
)

// FuzzRules reads its input as a JSONPath and as an ignore file. Whatever is accepted must leave its
// arguments alone, give documents that can be written, and change them only if it counts a match.
func FuzzRules(f *testing.F) {
	for _, seed := range []string{
		`$.spec.c[?(@.name == q-r)].e[?@ != null]`, `$..[?@ == "x == y"]`, `$..e[*]`, `$.spec.c[::-1]['name','i']`, `$[?match(@.s, 'x.*')]`,
		"- {group: '*', kind: '{A,B}', jsonPointers: [/spec/c/-1/name], managedFieldsManagers: [bot]}",
		`ignoreDifferences: [{jqPathExpressions: ['.spec.c[] | select(.i > 1)', '.spec.c[].e[]'], jsonPaths: [$.spec.*]}]`,
		application + "  - {group: a, kind: A, jsonPointers: [/spec]}\n",
		settings + "  resource.customizations: |\n    a/A: {ignoreDifferences: 'jsonPointers: [/spec/s]'}\n",
		settings + "  resource.customizations.ignoreDifferences.all: 'managedFieldsManagers: [bot]'\n",
	} {
		f.Add(seed)
	}
	docs, err := manifest.Parse("fuzz", []byte(fuzzDesired+"\n---\n"+fuzzLive))
	if err != nil {
		f.Fatal(err)
	}
	file := filepath.Join(f.TempDir(), "rules.yaml")
	f.Fuzz(func(t *testing.T, input string) {
		if err := os.WriteFile(file, []byte(input), 0o666); err != nil {
			t.Fatal(err)
		}
		if rules, err := ignore.Load(nil, []string{file}); err == nil {
			checkApply(t, rules, docs)
		}
		strict, strictErr := jsonpath.Parse(input)
		rules, err := ignore.Load([]string{input}, nil)
		if err != nil && strictErr == nil {
			t.Fatalf("valid RFC 9535 is refused: %v", err)
		}
		if err == nil && checkApply(t, rules, docs) && strictErr == nil {
			want := len(strict.SelectLocated(docs[0]).Deduplicate()) + len(strict.SelectLocated(docs[1]).Deduplicate())
			if got := rules.Usage()[0].Matches; got != want {
				t.Fatalf("%d matches, and RFC 9535 selects %d", got, want)
			}
		}
	})
}

func checkApply(t *testing.T, rules *ignore.Set, docs []any) (applied bool) {
	before := manifest.Clone(docs)
	desired, live, err := rules.Apply(docs[:1], docs[1:])
	if !manifest.Equal(before, docs) {
		t.Fatal("Apply changed its arguments")
	}
	if err != nil {
		return false
	}
	after, matches := append(manifest.Clone(desired).([]any), live...), 0
	for _, usage := range rules.Usage() {
		matches += usage.Matches
	}
	if same := manifest.Equal(before, after); same != (matches == 0) {
		t.Fatalf("%d matches give %s", matches, manifest.Inline(after))
	}
	written, err := manifest.Encode(after)
	if read, _ := manifest.Parse("written", written); err != nil || manifest.Inline(read) != manifest.Inline(after) {
		t.Fatalf("%s is written as %s (%v)", manifest.Inline(after), written, err)
	}
	return true
}
