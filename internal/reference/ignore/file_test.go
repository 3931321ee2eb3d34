package ignore_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/reference/ignore"
)

// load words each expression of a file, or its error.
func load(content string) string {
	GinkgoHelper()
	dir := GinkgoT().TempDir() + string(filepath.Separator)
	Expect(os.WriteFile(dir+"f", []byte(content), 0o666)).To(Succeed())
	s, err := ignore.Load(nil, []string{dir + "f"})
	if err != nil {
		return strings.TrimPrefix(err.Error(), dir)
	}
	var lines []string
	for _, u := range s.Usage() {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s [%s] %s", strings.TrimPrefix(u.Origin, dir), u.Expression, u.Scope, u.Note)))
	}
	return strings.Join(lines, "\n")
}

const (
	application = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec:\n  ignoreDifferences:\n"
	settings    = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: argocd-cm}\ndata:\n"
)

var _ = DescribeTable("an ignore file",
	func(content, want string) {
		Expect(load(content)).To(Equal(want))
		Expect(load("\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n"))).To(Equal(want))
	},
	Entry("empty", "# nothing yet\n", ""),
	Entry("a list", "- kind: Pod\n  jsonPaths:\n  - $.a\n  - $.b\n", "f:3 $.a [Pod]\nf:4 $.b [Pod]"),
	Entry("the core group, and no group", "- {group: '', jsonPaths: [$.a]}\n- {jsonPaths: [$.b]}\n", "f:1 $.a [*]\nf:2 $.b []"),
	Entry("a rule that merges a mapping with other keys",
		"shared: &s {kind: Pod, team: a}\nignoreDifferences:\n- {<<: *s, jsonPaths: [$.a]}\n",
		"f:3 $.a [Pod]"),
	Entry("a list under its key, as JSON", `{"ignoreDifferences": [{"namespace": "n", "jsonPointers": ["/a"]}]}`, "f:1 /a [n/*]"),
	Entry("an Application among other resources", "apiVersion: v1\nkind: Namespace\n---\n"+application+
		"  - {group: apps, kind: '*', jqPathExpressions: [.a]}\n", "f:8 .a [*.apps]"),
	Entry("a rule that merges another", "- &r {kind: Pod, jsonPointers: [/a]}\n- {<<: *r, kind: Job}\n", "f:1 /a [Pod]\nf:1 /a [Job]"),
	Entry("an Application's rule with no kind", application+"  - jsonPointers: [/a]\n",
		`f:5 /a [] to Argo CD no kind is no resource; write kind: "*"`),
	Entry("an ApplicationSet in a List",
		"kind: List\nitems:\n- {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, "+
			"spec: {template: {spec: {ignoreDifferences: [{kind: Pod, jsonPointers: [/a]}]}}}}\n", "f:3 /a [Pod]"),
	Entry("argocd-cm, whose newer keys win", settings+`  resource.customizations: |
    apps/Deployment:
      ignoreDifferences: |
        jsonPointers: [/old]
    Service:
      ignoreDifferences: |
        jsonPointers: [/kept]
  resource.customizations.ignoreDifferences.apps_Deployment: |
    jsonPointers: [/new]
  resource.customizations.ignoreDifferences.all: "managedFieldsManagers: [bot]"
`, "f:14 bot []\nf:11 /kept [Service]\nf:13 /new [Deployment.apps]\nf:1 /status []"),
	Entry("status for CRDs only", settings+"  resource.compareoptions: |\n    ignoreResourceStatusField: crd\n",
		"f:6 /status [CustomResourceDefinition.apiextensions.k8s.io]"),
	Entry("status for none", settings+"  resource.compareoptions: 'ignoreResourceStatusField: off'\n", ""),

	Entry("a misspelt key", application+"  - kind: Pod\n    jsonPointer: [/a]\n",
		`f:6: unknown key "jsonPointer"; did you mean "jsonPointers"?`),
	Entry("text for a list", "- jsonPaths: $.a\n", "f:1: expected a list, found text"),
	Entry("a no-break space", "- kind:\u00a0Pod\n", "f:1: a rule is a mapping, such as {jsonPaths: [$.spec.replicas]}; "+
		"the line has a no-break space (U+00A0), where YAML needs an ordinary one"),
	Entry("aliases of a long text", "- jsonPaths: [&a "+strings.Repeat("x", 40000)+strings.Repeat(", *a", 1000)+"]\n",
		"f:1: aliases expand beyond the limit of 32 MiB"),
	Entry("a bare expression", "- $.a\n", "f:1: a rule is a mapping, such as {jsonPaths: [$.spec.replicas]}"),
	Entry("a bad expression in argocd-cm", settings+"  resource.customizations.ignoreDifferences.all: |\n    jsonPointers:\n    - a\n",
		`f:7: invalid JSON Pointer "a": it must start with /`),
	Entry("some other resource", "apiVersion: v1\nkind: Pod\n",
		"f: holds no ignore rules: expected a list of rules, an Argo CD Application or argocd-cm"),
	Entry("not YAML", "a: 1\nb: [\n", "f:2: did not find expected node content"),
)
