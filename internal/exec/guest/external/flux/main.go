// Command flux builds a directory as Flux's kustomize-controller does.
package main

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
)

// objectFile, at the root of an input, holds the Flux Kustomization to build with. Without it the spec is empty.
const objectFile = "flux-kustomization.object"

func main() {
	protocol.Main(protocol.Greeting{Name: "flux", Operations: []string{"build"}}, build)
}

func build(request protocol.Request[struct{}]) protocol.Response {
	dir := request.Root + "/" + request.Dir
	object := unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{}}}
	data, err := os.ReadFile(objectFile)
	if err == nil {
		err = yaml.Unmarshal(data, &object.Object)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return protocol.Reply(nil, err)
	}
	// The controller first rewrites the kustomization, or creates one, from the Flux object's spec.
	if _, err := kustomize.NewGenerator(request.Root, object).WriteFile(dir); err != nil {
		return protocol.Reply(nil, err)
	}
	const allowRemoteBases = false
	resources, err := kustomize.SecureBuild(request.Root, dir, allowRemoteBases)
	if err == nil {
		err = substitute(object, resources)
	}
	if err != nil {
		return protocol.Reply(nil, err)
	}
	return protocol.Reply(resources.AsYaml())
}

// substitute uses the object's inline variables alone, since the others take a cluster.
func substitute(object unstructured.Unstructured, resources resmap.ResMap) error {
	if _, has, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "postBuild"); !has {
		return nil
	}
	strategy, _, _ := unstructured.NestedString(object.Object, "spec", "postBuild", "substituteStrategy")
	options := []kustomize.SubstituteOption{kustomize.SubstituteWithDryRun(true), kustomize.SubstituteWithAlways(strategy == "Always")}
	for _, resource := range resources.Resources() {
		if _, err := kustomize.SubstituteVariables(context.Background(), nil, object, resource, options...); err != nil {
			return err
		}
	}
	return nil
}
