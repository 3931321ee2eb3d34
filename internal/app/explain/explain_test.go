package explain_test

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/golden"
	"github.com/kustcheck/kustcheck/internal/app/explain"
	"github.com/kustcheck/kustcheck/runner"
)

func TestExplain(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "explain")
}

type indexed struct {
	corpus []*cases.Case
	store  golden.Store
	index  *explain.Index
}

var builtin = sync.OnceValue(func() (k indexed) {
	var err error
	k.corpus, err = cases.Builtin()
	Expect(err).NotTo(HaveOccurred())
	k.store, err = golden.Builtin()
	Expect(err).NotTo(HaveOccurred())
	k.index = explain.New(k.corpus, k.store)
	return k
})

func first(text string) string {
	if matches := builtin().index.Match(text); len(matches) > 0 {
		return matches[0].Case.ID
	}
	return ""
}

// wrappers are how the tools that embed kustomize pass its errors on.
var wrappers = []func(string) string{
	func(cause string) string { return "Error: " + cause },
	func(cause string) string { return "error: " + cause },
	func(cause string) string {
		return "ComparisonError: Failed to load target state: failed to generate manifest for source 1 of 1: rpc error: code = Unknown desc = " +
			"`kustomize build <path to cached source>/apps/shop` failed exit status 1: Error: " + cause
	},
	func(cause string) string {
		line, _ := json.Marshal(map[string]string{"level": "error", "msg": "Reconciliation failed after 1.2s, next try in 10m0s",
			"error": "kustomize build failed: " + cause})
		return string(line)
	},
}

var _ = DescribeTable("the founding reports' errors, however they are wrapped",
	func(cause, want string) {
		for _, wrap := range wrappers {
			Expect(first(wrap(cause))).To(Equal(want), wrap(cause))
		}
	},
	Entry(nil, `add operation does not apply: doc is missing path: "/spec/template/spec/containers/0/env/-": missing value`,
		"append/missing-env"),
	Entry(nil, `doc is missing path: "/spec/template/spec/containers/0/env/-": missing value`, "append/missing-env"),
	Entry(nil, "wrong Node Kind for spec.containers.env expected: MappingNode was SequenceNode: "+
		"value: {- name: VARIABLE1\n- name: VARIABLE2}",
		"replacements/wildcard-create"),
	Entry(nil, "cannot support create option in a multi-value target", "replacements/wildcard-create"),
	Entry(nil, "input resource list must contain only KRM resources: groups/gpu.yaml: resource must have `apiVersion`",
		"setters/bare-patch-file"),
	Entry(nil, "replace operation does not apply: doc is missing path: /spec/rules/0/host: missing value",
		"outside-patches/kustomization-patch-meant-for-resource"),
)

var _ = DescribeTable("what is not kustomize's matches nothing",
	func(text string) { Expect(first(text)).To(BeEmpty()) },
	Entry(nil, "The connection to the server localhost:8080 was refused - did you specify the right host or port?"),
	Entry(nil, `Error from server (Forbidden): pods is forbidden: `+
		`User "dev" cannot list resource "pods" in API group "" in the namespace "shop"`),
	Entry(nil, "Back-off pulling image"),
	Entry(nil, "error"),
	Entry(nil, "the kettle is empty"),
	Entry(nil, wrappers[2]("the disk quota was exceeded while cloning")),
)

var inputName = regexp.MustCompile(`(?m)^\s*(?:- )?name: ([a-z]{3,})$`)

// renamed gives a case's resources and files other names.
func renamed(c *cases.Case) cases.Input {
	var words []string
	for _, name := range c.Files.Paths() {
		for _, m := range inputName.FindAllStringSubmatch(string(c.Files[name].Data), -1) {
			words = append(words, m[1])
		}
	}
	names := regexp.MustCompile(`(name: |name=)(` + strings.Join(words, "|") + `)\b`)
	files := regexp.MustCompile(`\b([a-z-]+)\.yaml\b`)
	rename := func(s string) string {
		return strings.ReplaceAll(files.ReplaceAllString(s, "shop-$1.yml"), "shop-kustomization.yml", "kustomization.yaml")
	}
	input := c.Input
	input.Files = cases.Tree{}
	for name, f := range c.Files {
		f.Data = []byte(rename(names.ReplaceAllString(string(f.Data), "${1}billing-${2}x")))
		input.Files[rename(name)] = f
	}
	return input
}

var _ = It("finds the case again from the real error of an input with other names", func(ctx context.Context) {
	k := builtin()
	library, err := engines.Open(ctx, engines.Library)
	Expect(err).NotTo(HaveOccurred())
	errorOf := func(c *cases.Case) string { return k.store[c.ID].Records[engines.Library].Error }
	var tried, exact int
	var misses []string
	for _, c := range k.corpus {
		// What is served is declared by its files' names, and its commits by their hashes.
		if errorOf(c) == "" || c.Options.Helm || c.Timeout != 0 || c.Options.Served != nil {
			continue
		}
		outcome, err := new(runner.Runner).Execute(ctx, library, renamed(c))
		Expect(err).NotTo(HaveOccurred())
		if outcome.Error == "" {
			continue
		}
		pasted := wrappers[tried%len(wrappers)](strings.ReplaceAll(outcome.Error, runner.RootMark, "/home/dev/deploy/overlays/prod"))
		matches := k.index.Match(pasted)
		// Several cases can share one message, and then only one of them can be first.
		at := slices.IndexFunc(matches, func(m explain.Match) bool { return m.Case == c })
		switch {
		case at == 0:
			exact++
		case at < 0:
			misses = append(misses, fmt.Sprintf("%s: %q gave %q", c.ID, outcome.Error, first(pasted)))
		}
		tried++
	}
	AddReportEntry("renamed errors", fmt.Sprintf("%d tried, %d ranked first, %d not found", tried, exact, len(misses)))
	Expect(exact).To(BeNumerically(">=", max(20, tried*2/3)))
	Expect(len(misses)).To(BeNumerically("<=", tried/20), strings.Join(misses, "\n"))
})
