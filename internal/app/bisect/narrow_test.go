package bisect

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/app/corpus"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// publisher serves stand-in releases of kustomize, their git tags, and a module proxy's list of them.
type publisher struct{ *http.ServeMux }

// release publishes a program that always renders one kind.
func (p publisher) release(version, kind string) {
	script := fmt.Sprintf("#!/bin/sh\necho '{apiVersion: v1, kind: %s, metadata: {name: a}}'\n", kind)
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	members := tar.NewWriter(zipped)
	Expect(members.WriteHeader(&tar.Header{Name: "kustomize", Size: int64(len(script)), Mode: 0o755})).To(Succeed())
	Expect(io.WriteString(members, script)).To(Equal(len(script)))
	Expect(members.Close()).To(Succeed())
	Expect(zipped.Close()).To(Succeed())
	dir := "/kubernetes-sigs/kustomize/releases/download/kustomize%2F" + version + "/"
	name := fmt.Sprintf("kustomize_%s_%s_%s.tar.gz", version, runtime.GOOS, runtime.GOARCH)
	p.serve(dir+name, archive.String())
	p.serve(dir+"checksums.txt", fmt.Sprintf("%x  %s\n", sha256.Sum256(archive.Bytes()), name))
}

func (p publisher) tags(tags ...string) {
	var refs strings.Builder
	for _, tag := range tags {
		fmt.Fprintf(&refs, "%040d\trefs/tags/%s\n", 1, tag)
	}
	p.serve("/kubernetes-sigs/kustomize/info/refs", refs.String())
}

func (p publisher) serve(path, content string) {
	p.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) })
}

var _ = Describe("narrowing", func() {
	var p publisher
	BeforeEach(func() {
		p = publisher{http.NewServeMux()}
		server := httptest.NewServer(p)
		DeferCleanup(server.Close)
		for name, value := range map[string]string{
			"KUSTCHECK_CACHE": GinkgoT().TempDir(), "KUSTCHECK_SOURCES": "release", "KUSTCHECK_RELEASE_MIRROR": server.URL,
			"GOPROXY": server.URL, "GOSUMDB": "off", "GOMODCACHE": GinkgoT().TempDir(), "GOPRIVATE": "", "GONOPROXY": "",
		} {
			GinkgoT().Setenv(name, value)
		}
	})
	// publish releases v9.0.0, v9.1.0 and so on, one for each letter. A dash is a tag without a download.
	publish := func(kinds string) {
		tags := []string{"api/v9.0.5", "v9.0.6", "kustomize/v9.1.0-rc.1", "kustomize/latest"}
		for minor, kind := range kinds {
			version := fmt.Sprintf("v9.%d.0", minor)
			tags = append(tags, "kustomize/"+version)
			if kind != '-' {
				p.release(version, string(kind))
			}
		}
		p.tags(tags...)
	}
	narrow := func(ctx context.Context, from, to string) *report {
		dir := GinkgoT().TempDir()
		Expect(tree.FromStrings(map[string]string{"kustomization.yaml": "namePrefix: a-\n"}).Write(dir)).To(Succeed())
		j := Job{Subject: corpus.Subject{Name: dir}, From: "kustomize@" + from, To: "kustomize@" + to, Narrow: true}
		result, err := j.Run(ctx, &job.Console{Stderr: io.Discard})
		Expect(err).NotTo(HaveOccurred())
		return result.Report.(*report)
	}
	change := func(last, first string, exact bool, untried ...string) OmegaMatcher {
		return And(HaveField("Last", "kustomize@"+last), HaveField("First", "kustomize@"+first),
			HaveField("Precision.Exact", exact), HaveField("Precision.Untried", HaveExactElements(untried)))
	}

	It("finds the release by halves", func(ctx context.Context) {
		publish("AAAAAAAAAAABBBBBB")
		found := narrow(ctx, "v9.0.0", "v9.16.0")
		Expect(found.Changes).To(HaveExactElements(change("v9.10.0", "v9.11.0", true)))
		Expect(found.Engines).To(HaveLen(2 + 4))
		Expect(found.Warnings).To(BeEmpty())
	})

	It("finds each change that it comes across, backwards too", func(ctx context.Context) {
		publish("ABBBBBCC")
		Expect(narrow(ctx, "v9.7.0", "v9.0.0").Changes).To(HaveExactElements(change("v9.6.0", "v9.5.0", true), change("v9.1.0", "v9.0.0", true)))
	})

	It("steps over a release that cannot be installed", func(ctx context.Context) {
		publish("AAA-ABB")
		found := narrow(ctx, "v9.0.0", "v9.6.0")
		Expect(found.Changes).To(HaveExactElements(change("v9.4.0", "v9.5.0", true)))
		Expect(found.Warnings).To(HaveExactElements(HavePrefix("the bisection leaves out kustomize@v9.3.0: cannot install")))
	})

	It("names the releases that the change may hide in", func(ctx context.Context) {
		publish("AA--BB")
		found := narrow(ctx, "v9.0.0", "v9.5.0")
		Expect(found.Changes).To(HaveExactElements(change("v9.1.0", "v9.4.0", false, "kustomize@v9.2.0", "kustomize@v9.3.0")))
		Expect(found.Changes[0].Precision.Note).To(ContainSubstring("may have come with kustomize@v9.2.0, kustomize@v9.3.0"))
	})

	It("is not exact without a list of the releases", func(ctx context.Context) {
		p.release("v9.0.0", "A")
		p.release("v9.1.0", "B")
		found := narrow(ctx, "v9.0.0", "v9.1.0")
		Expect(found.Changes).To(HaveExactElements(change("v9.0.0", "v9.1.0", false)))
		Expect(found.Warnings).To(HaveExactElements(HavePrefix("cannot list the releases of kustomize: git tags:")))
	})

	It("falls back on the module proxy, and tries what its list implies", func(ctx context.Context) {
		GinkgoT().Setenv("KUSTCHECK_SOURCES", "release,go")
		versions := []string{"v9.0.0", "v9.1.0", "v9.1.1", "v9.1.2", "v9.2.0"}
		for i, version := range versions {
			p.release(version, "AABBB"[i:i+1])
		}
		const module = "/sigs.k8s.io/kustomize/kustomize/v9/@v/"
		p.serve(module+"list", "v9.0.0\nv9.1.2\nv9.2.0\n")
		p.serve(module+"v9.2.0.info", `{"Version": "v9.2.0"}`)
		found := narrow(ctx, "v9.0.0", "v9.2.0")
		Expect(found.Changes).To(HaveExactElements(And(change("v9.1.0", "v9.1.1", true), HaveField("Precision.ListedBy", "go"))))
	})
})
