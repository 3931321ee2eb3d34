package install

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestInstall(t *testing.T) {
	pauses = []time.Duration{time.Millisecond, time.Millisecond, time.Millisecond}
	RegisterFailHandler(Fail)
	RunSpecs(t, "install")
}

func tarball(names ...string) []byte {
	var b bytes.Buffer
	zipped := gzip.NewWriter(&b)
	members := tar.NewWriter(zipped)
	for _, name := range names {
		Expect(members.WriteHeader(&tar.Header{Name: name, Size: 7, Mode: 0o755})).To(Succeed())
		Expect(members.Write([]byte("program"))).To(Equal(7))
	}
	Expect(members.Close()).To(Succeed())
	Expect(zipped.Close()).To(Succeed())
	return b.Bytes()
}

var _ = Describe("a download", func() {
	var (
		kustomize         = Release{Kustomize, "v5.8.2"}
		cache             string
		published, served []byte
		missingBytes      int
		downloads         atomic.Int32
	)
	BeforeEach(func() {
		cache, published, missingBytes = GinkgoT().TempDir(), tarball("kustomize"), 0
		served = published
		downloads.Store(0)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			asset, _ := officialURLs(kustomize, runtime.GOOS, runtime.GOARCH)
			switch {
			case strings.Contains(r.URL.Path, "v5.99.0"):
				http.NotFound(w, r)
			case strings.HasSuffix(r.URL.Path, "/checksums.txt"):
				fmt.Fprintf(w, "%064d  other.tar.gz\n%x  %s\n", 0, sha256.Sum256(published), path.Base(asset))
			case strings.HasSuffix(r.URL.Path, ".sha256"):
				fmt.Fprintf(w, "%x", sha256.Sum256(published))
			default:
				downloads.Add(1)
				w.Header().Set("Content-Length", strconv.Itoa(len(served)))
				_, _ = w.Write(served[:len(served)-missingBytes])
			}
		}))
		DeferCleanup(server.Close)
		GinkgoT().Setenv("KUSTCHECK_CACHE", cache)
		GinkgoT().Setenv("KUSTCHECK_SOURCES", "release")
		GinkgoT().Setenv("KUSTCHECK_RELEASE_MIRROR", server.URL)
	})
	content := func(ctx context.Context, r Release) string {
		GinkgoHelper()
		program, err := Installer{}.Release(ctx, r)
		Expect(err).NotTo(HaveOccurred())
		data, err := os.ReadFile(program.Path)
		Expect(err).NotTo(HaveOccurred())
		Expect(program.SHA256).To(Equal(fmt.Sprintf("%x", sha256.Sum256(data))))
		return string(data)
	}
	expectRefused := func(ctx context.Context, r Release, cause string) {
		GinkgoHelper()
		Expect(Installer{}.Release(ctx, r)).Error().To(MatchError(ContainSubstring(cause)))
		left, _ := filepath.Glob(filepath.Join(cache, programsDir, "*"))
		Expect(left).To(HaveEach(HaveSuffix(".lock")))
	}

	It("happens once, however many runs want it", func(ctx context.Context) {
		var runs sync.WaitGroup
		for range 4 {
			runs.Go(func() {
				defer GinkgoRecover()
				Expect(content(ctx, kustomize)).To(Equal("program"))
			})
		}
		runs.Wait()
		Expect(downloads.Load()).To(BeEquivalentTo(1))
		Expect(CachedReleases()).To(ConsistOf(kustomize))
	})

	It("can be a bare program", func(ctx context.Context) {
		published, served = []byte("kubectl"), []byte("kubectl")
		Expect(content(ctx, Release{Kubectl, "v1.24.3"})).To(Equal("kubectl"))
	})

	It("replaces a damaged copy, and what a killed install left", func(ctx context.Context) {
		content(ctx, kustomize)
		program, _ := Cached(kustomize)
		Expect(os.WriteFile(program.Path, []byte("prog"), 0o700)).To(Succeed())
		partial := filepath.Join(cache, programsDir, ".kustomize@v5.8.2.partial")
		Expect(os.MkdirAll(filepath.Join(partial, "ready", "kustomize"), 0o700)).To(Succeed())
		Expect(content(ctx, kustomize)).To(Equal("program"))
		Expect(partial).NotTo(BeAnExistingFile())
	})

	It("is tried after a source that lacks the tool", func(ctx context.Context) {
		GinkgoT().Setenv("KUSTCHECK_SOURCES", "release,go")
		published, served = []byte("kubectl"), []byte("kubectl")
		Expect(Installer{}.Release(ctx, Release{Kubectl, "v1.24.3"})).To(HaveField("Source", "release"))
	})

	It("is refused with a wrong checksum", func(ctx context.Context) {
		served = tarball("kustomize", "extra")
		expectRefused(ctx, kustomize, "checksum mismatch")
		Expect(downloads.Load()).To(BeEquivalentTo(1))
	})

	It("is refused when truncated", func(ctx context.Context) {
		missingBytes = 10
		expectRefused(ctx, kustomize, "the download broke off")
	})

	It("is refused if a path escapes the archive", func(ctx context.Context) {
		published = tarball("kustomize", "../../kustomize")
		served = published
		expectRefused(ctx, kustomize, "a path that escapes")
	})

	It("says so for a version that does not exist", func(ctx context.Context) {
		expectRefused(ctx, Release{Kustomize, "v5.99.0"}, "404 Not Found")
	})

	It("names a cache that cannot be written, and a misspelt source", func(ctx context.Context) {
		GinkgoT().Setenv("KUSTCHECK_SOURCES", "relase")
		expectRefused(ctx, kustomize, `unknown source "relase"`)
		GinkgoT().Setenv("KUSTCHECK_CACHE", os.DevNull)
		Expect(Installer{}.Release(ctx, kustomize)).Error().To(MatchError(ContainSubstring("KUSTCHECK_CACHE moves the cache")))
	})
})

var _ = It("takes the program from a zip file", func() {
	dir := GinkgoT().TempDir()
	var b bytes.Buffer
	members := zip.NewWriter(&b)
	member, _ := members.Create("windows-amd64/helm.exe")
	Expect(member.Write([]byte("program"))).To(Equal(7))
	Expect(members.Close()).To(Succeed())
	Expect(os.WriteFile(filepath.Join(dir, "a.zip"), b.Bytes(), 0o600)).To(Succeed())
	Expect(extractZip(filepath.Join(dir, "a.zip"), "helm", filepath.Join(dir, "out"))).To(Succeed())
	Expect(os.ReadFile(filepath.Join(dir, "out"))).To(BeEquivalentTo("program"))
})

var _ = DescribeTable("official assets",
	func(spec, goos, want string) {
		GinkgoT().Setenv("KUSTCHECK_RELEASE_MIRROR", "")
		r, err := ParseRelease(spec)
		Expect(err).NotTo(HaveOccurred())
		asset, _ := officialURLs(r, goos, "amd64")
		Expect(asset).To(HaveSuffix(want))
	},
	Entry(nil, "kustomize@5.8.2", "linux", "/releases/download/kustomize%2Fv5.8.2/kustomize_v5.8.2_linux_amd64.tar.gz"),
	Entry(nil, "kustomize@v5.8.2", "windows", "_windows_amd64.zip"),
	Entry(nil, "kustomize@v4.5.7", "windows", "_windows_amd64.tar.gz"),
	Entry(nil, "kubectl@1.24.3", "windows", "/release/v1.24.3/bin/windows/amd64/kubectl.exe"),
	Entry(nil, "helm@3.19.0", "darwin", "/helm-v3.19.0-darwin-amd64.tar.gz"),
)
