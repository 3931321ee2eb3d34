package change_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/triage/change"
)

// object writes a document. id is "Kind name" or "Kind namespace/name".
func object(id, fields string) string {
	kind, name, _ := strings.Cut(id, " ")
	if namespace, rest, found := strings.Cut(name, "/"); found {
		name = rest + ", namespace: " + namespace
	}
	return fmt.Sprintf("{kind: %s, metadata: {name: %s}, %s}\n---\n", kind, name, fields)
}

const renamed = "A resource is renamed"

var _ = Describe("a field that changes as a name does", func() {
	both := func(kind, fields string) (from, to string) {
		side := func(name string) string {
			return object(kind+" "+name, "") + object("Holder h", strings.ReplaceAll(fields, "NAME", name))
		}
		return side("nginx"), side("httpd")
	}

	DescribeTable("is folded if it refers to that kind", func(kind, fields string) {
		causes := between(both(kind, fields))
		Expect(titles(causes)).To(Equal(renamed))
		Expect(change.DescribeCauses(causes...)).To(HaveSuffix("followed by 1 reference"))
	},
		Entry(nil, "ServiceAccount", "spec: {serviceAccountName: NAME}"),
		Entry(nil, "Issuer", "spec: {issuerRef: {kind: Issuer, name: NAME}}"),
		Entry(nil, "Secret", "rules: [{resources: [secrets], resourceNames: [NAME]}]"),
		Entry(nil, "Namespace", "spec: {service: {name: s, namespace: NAME}}"),
	)

	DescribeTable("is shown otherwise", func(kind, fields string) {
		from, to := both(kind, fields)
		Expect(titles(between(from, to))).To(MatchRegexp("^" + renamed + "; .* is changed$"))
	},
		Entry("an image", "ServiceAccount", "spec: {containers: [{name: c, image: NAME}]}"),
		Entry("a label", "Service", "spec: {selector: {app: NAME}}"),
		Entry("a reference to another kind", "ConfigMap", "spec: {serviceAccountName: NAME}"),
		Entry("another kind beside the name", "Issuer", "spec: {issuerRef: {kind: ClusterIssuer, name: NAME}}"),
		Entry("another group", "Issuer", "spec: {issuerRef: {kind: Issuer, group: other.io, name: NAME}}"),
		Entry("a rule for other resources", "Secret", "rules: [{resources: [pods], resourceNames: [NAME]}]"),
		Entry("a value that is no namespace", "Namespace", "data: {team: NAME}"),
	)

	It("is shown if it refers into another namespace", func() {
		side := func(name string) string {
			return object("Secret a/"+name, "") + object("Pod b/p", "spec: {secretName: "+name+"}")
		}
		Expect(titles(between(side("x"), side("z")))).To(Equal(renamed + "; spec.secretName is changed"))
	})

	It("is shown if it is an image that ends like a generated name", func() {
		side := func(name string) string { return object("ConfigMap "+name, "") + object("Pod p", "image: r/"+name) }
		Expect(titles(between(side(hashed), side(rehashed)))).To(HaveSuffix("; image is changed"))
	})

	It("is shown if a rule ignores the name", func() {
		from, to := both("ServiceAccount", "spec: {serviceAccountName: NAME}")
		Expect(titles(between(from, to, "$.metadata.name"))).To(Equal("spec.serviceAccountName is changed"))
	})

	It("follows a resource into its new namespace", func() {
		side := func(namespace string) string {
			return object("ServiceAccount "+namespace+"/s", "") +
				object("ClusterRoleBinding b", "subjects: [{kind: ServiceAccount, name: s, namespace: "+namespace+"}]")
		}
		Expect(titles(between(side("a"), side("b")))).To(Equal("A resource's namespace changes"))
	})

	It("is folded wherever the linked kustomize would update it", func() {
		dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/kustomize/api").Output()
		Expect(err).NotTo(HaveOccurred())
		source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "internal/konfig/builtinpluginconsts/namereference.go"))
		Expect(err).NotTo(HaveOccurred())
		var table struct {
			NameReference []struct {
				Kind       string
				FieldSpecs []struct{ Path string } `yaml:"fieldSpecs"`
			} `yaml:"nameReference"`
		}
		Expect(yaml.Unmarshal([]byte(strings.Split(string(source), "`")[1]), &table)).To(Succeed())
		Expect(len(table.NameReference)).To(BeNumerically(">", 10))
		for _, row := range table.NameReference {
			for _, spec := range row.FieldSpecs {
				from, to := both(row.Kind, "spec: {}")
				Expect(titles(between(from+holding(spec.Path, row.Kind, "nginx"), to+holding(spec.Path, row.Kind, "httpd")))).
					To(Equal(renamed), "%s in %s", row.Kind, spec.Path)
			}
		}
	})
})

// holding writes a document with a name at the path of a field spec, and with what Kubernetes requires beside it.
func holding(path, kind, name string) string {
	keys := strings.Split(strings.ReplaceAll(path, `\/`, "|"), "/")
	if slices.Contains([]string{"subjects", "service", "configMap"}, keys[len(keys)-1]) {
		keys = append(keys, "name")
	}
	for _, key := range slices.Backward(keys) {
		name = "{" + strings.ReplaceAll(key, "|", "/") + ": " + name + "}"
		switch {
		case key == "resourceNames":
			name = "{resources: [" + strings.ToLower(kind) + "s], " + name[1:]
		case key == "name" && slices.Contains([]string{"subjects", "roleRef", "scaleTargetRef"}, keys[len(keys)-2]):
			name = "{kind: " + kind + ", " + name[1:]
		}
	}
	return name
}

var _ = Describe("a dangling reference", func() {
	pod := func(id, name string) string {
		return object(id, "spec: {containers: [{name: c, envFrom: [{configMapRef: {name: "+name+"}}]}]}")
	}
	settings := object("ConfigMap "+hashed, "")

	It("takes the place of the changed field, and says what follows", func() {
		causes := between(settings+pod("Pod p", hashed), settings+pod("Pod p", "a"))
		Expect(causes).To(ConsistOf(HaveField("Dangling", true)))
		Expect(change.DescribeCauses(causes...)).To(Equal(`Pod p
  ! spec.containers[name=c].envFrom[0].configMapRef.name: "a-f7cbh6d2dk" → "a" (DANGLING: the output has no ConfigMap a)`))
		Expect(change.DanglingIn(causes...)).To(ConsistOf(SatisfyAll(
			HaveField("Target", manifest.ID{Kind: "ConfigMap", Name: hashed}), HaveField("Consequence", "new pods will not start"))))
	})

	DescribeTable("is found", func(from, to string, ignored ...string) {
		causes := between(from, to, ignored...)
		Expect(change.DanglingIn(causes...)).To(HaveLen(1))
		Expect(causes[0].Dangling).To(BeTrue())
	},
		Entry("when its resource is removed", settings+pod("Pod p", hashed), pod("Pod p", hashed)),
		Entry("when it is left behind by a rename, even an ignored one",
			settings+pod("Pod p", hashed), object("ConfigMap "+rehashed, "")+pod("Pod p", hashed), "$.metadata.name"),
		Entry("when its resource moves", object("ConfigMap a/c", "")+pod("Pod a/p", "c"), object("ConfigMap b/c", "")+pod("Pod a/p", "c")),
		Entry("when its holder moves", object("ConfigMap a/c", "")+pod("Pod a/p", "c"), object("ConfigMap a/c", "")+pod("Pod b/p", "c")),
		Entry("in a list that is keyed by the name",
			object("Secret "+hashed, "")+object("Pod p", "imagePullSecrets: [{name: "+hashed+"}]"),
			object("Secret "+hashed, "")+object("Pod p", "imagePullSecrets: [{name: new}, {name: a}]")),
	)

	DescribeTable("is not claimed", func(from, to string, ignored ...string) {
		Expect(change.DanglingIn(between(from, to, ignored...)...)).To(BeEmpty())
	},
		Entry("for one that never named a resource of the output", pod("Pod p", "x"), pod("Pod p", "z")),
		Entry("for one that follows the rename", settings+pod("Pod p", hashed), object("ConfigMap a", "")+pod("Pod p", "a")),
		Entry("for one that turns to an unchanged resource",
			settings+object("ConfigMap b", "v: 1")+pod("Pod p", hashed), object("ConfigMap b", "v: 1")+pod("Pod p", "b")),
		Entry("if its holder is gone too", settings+pod("Pod p", hashed), ""),
		Entry("if the namespace is left open", object("ConfigMap a/c", "")+pod("Pod a/p", "c"), object("ConfigMap a/c", "")+pod("Pod p", "c")),
		Entry("for a new one before an old one",
			object("Secret s", "")+object("Pod p", "imagePullSecrets: [{name: s}]"),
			object("Secret s", "")+object("Pod p", "imagePullSecrets: [{name: outside}, {name: s}]")),
		Entry("if its own field is ignored", settings+pod("Pod p", hashed), pod("Pod p", hashed), "$..envFrom"),
	)

	It("shows a masked name masked", func() {
		renderings, err := change.Read(object("ConfigMap walrus", "")+pod("Pod p", "walrus"), object("ConfigMap x", "")+pod("Pod p", "walrus"))
		Expect(err).NotTo(HaveOccurred())
		changes, err := renderings.Between(change.Masking(func(docs []any) []any {
			return manifest.MapScalars(docs, func(v any) any { return strings.ReplaceAll(v.(string), "walrus", "MASK") }).([]any)
		}))
		Expect(err).NotTo(HaveOccurred())
		Expect(changes.Dangling()).To(ConsistOf(SatisfyAll(HaveField("Name", "MASK"), HaveField("Target.Name", "MASK"))))
		Expect(change.DescribeCauses(changes.Causes()...)).NotTo(ContainSubstring("walrus"))
	})
})

// BenchmarkRenames has a case for each pairing rule. The time for a resource must not grow with their number.
func BenchmarkRenames(b *testing.B) {
	user := func(id, name string) string {
		return object(id, "spec: {configMapName: "+name+", args: [--c="+name+"]}")
	}
	hash := map[string]string{"a": hashed[1:], "b": rehashed[1:]}
	shapes := map[string]func(side, i string) string{
		"one hash": func(side, i string) string {
			return object("ConfigMap c"+i+hash[side], "v: "+side) + user("Pod p"+i, "c"+i+hash[side])
		},
		"one name in many namespaces": func(side, i string) string {
			return object("ConfigMap n"+i+"/c"+hash[side], "v: "+side) + user("Pod n"+i+"/p", "c"+hash[side])
		},
		"namespace": func(side, i string) string { return object("ConfigMap "+side+"/c"+i, "v: "+side) },
		"content":   func(side, i string) string { return object("ConfigMap "+side+i, "v: "+i) + user("Pod p"+i, side+i) },
		"affix, edited": func(side, i string) string {
			return object("A "+map[string]string{"b": "x-"}[side]+"c"+i, "k: 1, v"+i+": "+side)
		},
		"last of a kind": func(side, i string) string { return object("K"+i+" "+side, "k: 1, v: "+side) },
		"unpaired":       func(side, i string) string { return object("A "+side+i, "k: 1, v: "+side) },
		"dangling":       func(side, i string) string { return object("ConfigMap "+side+i, "v: "+i) + user("Pod p"+i, "a"+i) },
	}
	for name, shape := range shapes {
		for _, n := range []int{1000, 8000} {
			var from, to strings.Builder
			for i := range n {
				from.WriteString(shape("a", fmt.Sprint(i)))
				to.WriteString(shape("b", fmt.Sprint(i)))
			}
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					renderings, err := change.Read(from.String(), to.String())
					if err != nil {
						b.Fatal(err)
					}
					changes, _ := renderings.Between()
					change.DescribeCauses(changes.Causes()...)
					changes.Symptoms()
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/rename")
			})
		}
	}
}
