// Command argocd normalizes desired and live objects as Argo CD's controller does before it compares
// them. Argo CD's own settings manager reads argocd-cm, from an in-memory cluster.
package main

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/argo/diff"
	"github.com/argoproj/argo-cd/v3/util/argo/normalizers"
	"github.com/argoproj/argo-cd/v3/util/settings"
	"github.com/argoproj/gitops-engine/pkg/utils/kube"
	openapi "github.com/google/gnostic-models/openapiv2"
	"github.com/sirupsen/logrus"
	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/kubernetes/fake"
	models "k8s.io/kube-openapi/pkg/util/proto"
	"sigs.k8s.io/kustomize/kyaml/openapi/kubernetesapi"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
)

type options struct {
	IgnoreFiles []string `json:"ignoreFiles"`
}

type object = *unstructured.Unstructured

func main() {
	logrus.SetLevel(logrus.WarnLevel)
	greeting := protocol.Greeting{Name: "argocd", Operations: []string{"diff"}, Options: []string{"ignoreFiles"}}
	protocol.Main(greeting, func(request protocol.Request[options]) protocol.Response {
		var r rules
		for _, name := range request.Options.IgnoreFiles {
			if err := r.read(name); err != nil {
				return protocol.Reply(nil, err)
			}
		}
		return protocol.Reply(r.normalize())
	})
}

func readObjects(name string) ([]object, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	documents, err := kube.SplitYAML(data)
	var objects []object
	for _, document := range documents {
		if !document.IsList() {
			objects = append(objects, document)
			continue
		}
		_ = document.EachListItem(func(item runtime.Object) error {
			objects = append(objects, item.(object))
			return nil
		})
	}
	return objects, err
}

type rules struct {
	ignores   []v1alpha1.ResourceIgnoreDifferences
	overrides map[string]v1alpha1.ResourceOverride
}

func (r *rules) read(name string) error {
	objects, err := readObjects(name)
	if err != nil {
		return err
	}
	for _, o := range objects {
		switch o.GetKind() {
		case "Application":
			var app v1alpha1.Application
			err = runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &app)
			r.ignores = append(r.ignores, app.Spec.IgnoreDifferences...)
		case "ConfigMap":
			r.overrides, err = readSettings(o)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readSettings(o object) (map[string]v1alpha1.ResourceOverride, error) {
	var configMap corev1.ConfigMap
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &configMap); err != nil {
		return nil, err
	}
	configMap.Namespace, configMap.Labels = "argocd", map[string]string{"app.kubernetes.io/part-of": "argocd"}
	return settings.NewSettingsManager(context.Background(), fake.NewSimpleClientset(&configMap), "argocd").GetResourceOverrides()
}

func (r *rules) normalize() ([]byte, error) {
	desired, err := readObjects("desired.yaml")
	if err != nil {
		return nil, err
	}
	live, err := readObjects("live.yaml")
	if err != nil {
		return nil, err
	}
	output := map[string][]object{"desired": {}, "live": {}}
	for _, p := range pair(desired, live) {
		parser, err := schemaFor(p.live)
		if err != nil {
			return nil, err
		}
		config, err := diff.NewDiffConfigBuilder().WithNoCache().WithGVKParser(parser).
			WithDiffSettings(r.ignores, r.overrides, false, normalizers.IgnoreNormalizerOpts{}).Build()
		if err != nil {
			return nil, err
		}
		result, err := diff.Normalize([]object{p.live}, []object{p.desired}, config)
		if err != nil {
			return nil, err
		}
		for side, o := range map[string]object{"desired": result.Targets[0], "live": result.Lives[0]} {
			if o != nil {
				output[side] = append(output[side], o)
			}
		}
	}
	return json.Marshal(output)
}

// versions are one resource on both sides. Either may be nil.
type versions struct{ desired, live object }

func pair(desired, live []object) []versions {
	var pairs []versions
	for _, o := range desired {
		pairs = append(pairs, versions{desired: o})
	}
	for _, o := range live {
		i := slices.IndexFunc(pairs, func(p versions) bool {
			return p.live == nil && kube.GetResourceKey(p.desired) == kube.GetResourceKey(o)
		})
		if i >= 0 {
			pairs[i].live = o
		} else {
			pairs = append(pairs, versions{live: o})
		}
	}
	return pairs
}

// schemaFor stands in for the OpenAPI document that the controller gets from a cluster, with the one
// that kustomize embeds. Only managed fields need it. Other kinds get Argo CD's deduced schema.
func schemaFor(live object) (*managedfields.GvkParser, error) {
	if live == nil || len(live.GetManagedFields()) == 0 {
		return nil, nil
	}
	var document openapi.Document
	data := kubernetesapi.OpenAPIMustAsset["v1.21.2"]("kubernetesapi/v1_21_2/swagger.pb")
	if err := proto.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	definitions, err := models.NewOpenAPIData(&document)
	if err != nil {
		return nil, err
	}
	parser, err := managedfields.NewGVKParser(definitions, false)
	if err != nil || parser.Type(live.GroupVersionKind()) == nil {
		return nil, err
	}
	return parser, nil
}
