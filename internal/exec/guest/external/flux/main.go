// Command flux builds a directory as Flux's kustomize-controller does.
package main

import (
	"github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
)

func main() {
	protocol.Main(protocol.Greeting{Name: "flux", Operations: []string{"build"}}, build)
}

func build(request protocol.Request[struct{}]) protocol.Response {
	dir := request.Root + "/" + request.Dir
	// The controller first rewrites the kustomization, or creates one, from the Flux object's spec.
	object := unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{}}}
	if _, err := kustomize.NewGenerator(request.Root, object).WriteFile(dir); err != nil {
		return protocol.Reply(nil, err)
	}
	const allowRemoteBases = false
	resources, err := kustomize.SecureBuild(request.Root, dir, allowRemoteBases)
	if err != nil {
		return protocol.Reply(nil, err)
	}
	return protocol.Reply(resources.AsYaml())
}
