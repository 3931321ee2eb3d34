package build_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/build"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

var _ = It("fetches from a server, even one on this machine, only if it may", func(ctx context.Context) {
	const pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n"
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, pod)
	}))
	defer server.Close()
	j := build.Job{Timeout: time.Minute}
	j.Request.Dir = GinkgoT().TempDir()
	Expect(tree.FromStrings(map[string]string{"kustomization.yaml": "resources: ['" + server.URL + "/pod.yaml']"}).Write(j.Request.Dir)).
		To(Succeed())
	console := &job.Console{Stderr: io.Discard}

	Expect(j.Run(ctx, console)).Error().To(MatchError(ContainSubstring("needs the network for " + server.URL)))
	Expect(requests.Load()).To(BeZero())
	j.AllowRemote = true
	Expect(j.Run(ctx, console)).To(Equal(job.Result{Data: []byte(pod)}))
})
