package kubernetes_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/fuzz/internal/kubernetes"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

func TestKubernetes(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "kubernetes")
}

func pod(spec string) any {
	docs, err := manifest.Parse("pod", []byte("{apiVersion: v1, kind: Pod, spec: "+spec+"}"))
	Expect(docs, err).To(HaveLen(1))
	return docs[0]
}

var _ = It("merges containers by name, and has no answer for an invalid object", func(ctx context.Context) {
	if testing.Short() {
		Skip("builds Kubernetes' merge")
	}
	merger, err := kubernetes.Open(ctx, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	defer merger.Close()
	object := pod("{containers: [{name: a, image: old}, {name: b}]}")
	Expect(merger.Merge(ctx, object, pod("{containers: [{name: a, image: new}]}"))).
		To(Equal(pod("{containers: [{name: a, image: new}, {name: b}]}")))
	Expect(merger.Merge(ctx, object, pod("{noSuchField: 1}"))).To(BeNil())
	Expect(merger.Merge(ctx, object, pod("{priority: .inf}"))).To(BeNil())
})
