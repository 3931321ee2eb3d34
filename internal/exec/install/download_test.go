package install

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func zipped(name string) []byte {
	var b bytes.Buffer
	members := zip.NewWriter(&b)
	member, _ := members.Create(name)
	Expect(member.Write([]byte("program"))).To(Equal(7))
	Expect(members.Close()).To(Succeed())
	return b.Bytes()
}

// mirror serves assets by their paths, each beside its checksum. It answers the first requests for an asset with faults.
type mirror struct {
	sync.Mutex
	assets   map[string][]byte
	faults   []http.HandlerFunc
	requests int
}

func (m *mirror) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.Lock()
	defer m.Unlock()
	var sums strings.Builder
	for name, data := range m.assets {
		if r.URL.Path == path.Dir(name)+"/checksums.txt" || r.URL.Path == name+".sha256" {
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), path.Base(name))
		}
	}
	if sums.Len() > 0 {
		fmt.Fprint(w, sums.String())
		return
	}
	m.requests++
	switch {
	case m.requests <= len(m.faults):
		m.faults[m.requests-1](w, r)
	case m.assets[r.URL.Path] == nil:
		http.NotFound(w, r)
	default:
		_, _ = w.Write(m.assets[r.URL.Path])
	}
}

func (m *mirror) asked() int {
	m.Lock()
	defer m.Unlock()
	return m.requests
}

var _ = Describe("an official build", func() {
	const releases = "/kubernetes-sigs/kustomize/releases/download/"
	var m *mirror
	var log *bytes.Buffer
	BeforeEach(func() {
		m, log = &mirror{assets: map[string][]byte{}}, new(bytes.Buffer)
		server := httptest.NewUnstartedServer(m)
		server.Config.SetKeepAlivesEnabled(false) // on a reused connection, the client itself would try again
		server.Start()
		DeferCleanup(server.Close)
		GinkgoT().Setenv("KUSTCHECK_RELEASE_MIRROR", server.URL)
	})
	fetch := func(ctx context.Context, spec, platform string) (string, error) {
		r, err := ParseRelease(spec)
		Expect(err).NotTo(HaveOccurred())
		goos, goarch, _ := strings.Cut(platform, "/")
		dir := GinkgoT().TempDir()
		err = Installer{Log: log}.downloadFor(ctx, r, goos, goarch, filepath.Join(dir, "dest"), dir)
		data, _ := os.ReadFile(filepath.Join(dir, "dest"))
		return string(data), err
	}

	DescribeTable("is found under its own tag and name",
		func(ctx context.Context, spec, platform, asset, member string) {
			switch path.Ext(asset) {
			case ".gz":
				m.assets[releases+asset] = tarball(member)
			case ".zip":
				m.assets[releases+asset] = zipped(member)
			default:
				m.assets[releases+asset] = []byte("program")
			}
			Expect(fetch(ctx, spec, platform)).To(Equal("program"))
		},
		Entry(nil, "kustomize@v1.0.11", "darwin/amd64", "v1.0.11/kustomize_1.0.11_darwin_amd64", ""),
		Entry(nil, "kustomize@v2.0.3", "windows/amd64", "v2.0.3/kustomize_2.0.3_windows_amd64.exe", ""),
		Entry(nil, "kustomize@v3.2.0", "linux/amd64", "v3.2.0/kustomize_3.2.0_linux_amd64", ""),
		Entry(nil, "kustomize@v3.2.1", "linux/amd64", "kustomize/v3.2.1/kustomize_kustomize.v3.2.1_linux_amd64", ""),
		Entry(nil, "kustomize@v3.2.3", "darwin/arm64", "kustomize/v3.2.3/kustomize_kustomize.v3.2.3_darwin_amd64", ""),
		Entry(nil, "kustomize@v3.3.0", "linux/amd64", "kustomize/v3.3.0/kustomize_v3.3.0_linux_amd64.tar.gz", "kustomize"),
		Entry(nil, "kustomize@v4.5.7", "windows/amd64", "kustomize/v4.5.7/kustomize_v4.5.7_windows_amd64.tar.gz", "kustomize.exe"),
		Entry(nil, "kustomize@v5.1.1", "darwin/arm64", "kustomize/v5.1.1/kustomize_v5.1.1_darwin_amd64.tar.gz", "kustomize"),
		Entry(nil, "kustomize@v5.2.0", "linux/amd64", "kustomize/v5.2.0/kustomize_v5.2.0_linux_amd64.tar.gz", "output/kustomize"),
		Entry(nil, "kustomize@v5.2.0", "windows/amd64", "kustomize/v5.2.0/kustomize_v5.2.0_windows_amd64.zip", "output/kustomize"),
		Entry(nil, "kustomize@v5.2.1", "windows/amd64", "kustomize/v5.2.1/kustomize_v5.2.1_windows_amd64.zip", "kustomize"),
		Entry(nil, "kustomize@v5.3.0", "windows/arm64", "kustomize/v5.3.0/kustomize_v5.3.0_windows_arm64.zip", "kustomize.exe"),
	)

	It("is the one for amd64 only on arm64, and only if that has none", func(ctx context.Context) {
		m.assets["/release/v1.20.3/bin/darwin/amd64/kubectl"] = []byte("amd64")
		m.assets["/release/v1.21.0/bin/darwin/amd64/kubectl"] = []byte("amd64")
		m.assets["/release/v1.21.0/bin/darwin/arm64/kubectl"] = []byte("arm64")
		Expect(fetch(ctx, "kubectl@1.21.0", "darwin/arm64")).To(Equal("arm64"))
		Expect(log.String()).NotTo(ContainSubstring("emulation"))
		Expect(fetch(ctx, "kubectl@1.20.3", "darwin/arm64")).To(Equal("amd64"))
		Expect(log.String()).To(ContainSubstring("emulation"))
		Expect(fetch(ctx, "kubectl@1.20.3", "darwin/s390x")).Error().To(MatchError(ContainSubstring("404")))
	})

	Describe("whose download fails", func() {
		status := func(code int) http.HandlerFunc {
			return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
		}
		hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
		cutShort := func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "more than the whole program")
		}
		BeforeEach(func() { m.assets["/release/v1.24.3/bin/linux/arm64/kubectl"] = []byte("program") })

		DescribeTable("in passing is tried again",
			func(ctx context.Context, faults ...http.HandlerFunc) {
				m.faults = faults
				Expect(fetch(ctx, "kubectl@1.24.3", "linux/arm64")).To(Equal("program"))
				Expect(strings.Count(log.String(), "trying again")).To(Equal(len(faults)))
			},
			Entry("a busy server", status(500), status(503), status(429)),
			Entry("a cut connection", http.HandlerFunc(hangUp), http.HandlerFunc(cutShort)),
		)

		It("is given up after four tries, without taking another platform's", func(ctx context.Context) {
			m.faults = []http.HandlerFunc{status(502), status(502), status(502), status(502)}
			Expect(fetch(ctx, "kubectl@1.24.3", "linux/arm64")).Error().To(MatchError(HaveSuffix("502 Bad Gateway (tried 4 times)")))
			Expect(m.asked()).To(Equal(4))
		})

		It("for good is not tried again", func(ctx context.Context) {
			Expect(fetch(ctx, "kubectl@1.99.0", "linux/amd64")).Error().To(MatchError(HaveSuffix("404 Not Found")))
			Expect(m.asked()).To(Equal(1))
		})
	})
})

var _ = It("passes on conda's reason, without its progress", func(ctx context.Context) {
	if runtime.GOOS == "windows" {
		Skip("the client is a shell script")
	}
	// As micromamba does, it says nothing at all under --quiet.
	const client = `#!/bin/sh
case "$*" in *--quiet*) exit 1 ;; esac
echo Resolving Environment
echo 'kustomize ==5.99.0 does not exist' >&2
exit 1
`
	dir := GinkgoT().TempDir()
	Expect(os.WriteFile(filepath.Join(dir, "micromamba"), []byte(client), 0o700)).To(Succeed())
	GinkgoT().Setenv("PATH", dir)
	Expect(Installer{}.fromConda(ctx, Release{Kustomize, "v5.99.0"}, filepath.Join(dir, "dest"), dir)).
		To(MatchError("exit status 1: kustomize ==5.99.0 does not exist"))
})
