// Command strategic-merge applies strategic merge patches with Kubernetes' own code and types.
package main

import (
	"bytes"
	"encoding/json"

	apps "k8s.io/api/apps/v1"
	batch "k8s.io/api/batch/v1"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	rbac "k8s.io/api/rbac/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
)

func main() {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(apps.AddToScheme, batch.AddToScheme, core.AddToScheme, networking.AddToScheme, rbac.AddToScheme)
	if err := groups.AddToScheme(scheme); err != nil {
		panic(err)
	}
	protocol.Loop(func(request struct{ Object, Patch json.RawMessage }) json.RawMessage {
		return merge(scheme, request.Object, request.Patch)
	})
}

// merge returns null unless the object is valid for its type before and after the patch.
func merge(scheme *runtime.Scheme, object, patch []byte) json.RawMessage {
	defer func() { _ = recover() }() // the library panics on some malformed patches
	typed := decode(scheme, object)
	if typed == nil {
		return nil
	}
	merged, err := strategicpatch.StrategicMergePatch(object, patch, typed)
	if err != nil || decode(scheme, merged) == nil {
		return nil
	}
	return merged
}

func decode(scheme *runtime.Scheme, object []byte) runtime.Object {
	var kind meta.TypeMeta
	if json.Unmarshal(object, &kind) != nil {
		return nil
	}
	typed, err := scheme.New(kind.GroupVersionKind())
	decoder := json.NewDecoder(bytes.NewReader(object))
	decoder.DisallowUnknownFields()
	if err != nil || decoder.Decode(typed) != nil {
		return nil
	}
	return typed
}
