package install

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/mod/semver"
)

// officialURLs returns where a release and its checksum are published. KUSTCHECK_RELEASE_MIRROR
// replaces the scheme and host.
func officialURLs(r Release, goos, goarch string) (asset, checksums string) {
	origin := func(official string) string {
		if mirror := os.Getenv("KUSTCHECK_RELEASE_MIRROR"); mirror != "" {
			return strings.TrimSuffix(mirror, "/")
		}
		return official
	}
	archive, suffix := ".tar.gz", ""
	if goos == "windows" {
		archive, suffix = ".zip", ".exe"
	}
	switch r.Tool {
	case Kubectl:
		asset = fmt.Sprintf("%s/release/%s/bin/%s/%s/kubectl%s", origin("https://dl.k8s.io"), r.Version, goos, goarch, suffix)
		return asset, asset + ".sha256"
	case Helm:
		asset = fmt.Sprintf("%s/helm-%s-%s-%s%s", origin("https://get.helm.sh"), r.Version, goos, goarch, archive)
		return asset, asset + ".sha256sum"
	}
	if semver.Compare(r.Version, firstZippedKustomize) < 0 {
		archive = ".tar.gz"
	}
	dir := origin("https://github.com") + "/kubernetes-sigs/kustomize/releases/download/kustomize%2F" + r.Version
	return fmt.Sprintf("%s/kustomize_%s_%s_%s%s", dir, r.Version, goos, goarch, archive), dir + "/checksums.txt"
}

// firstZippedKustomize is the first release whose Windows build is a zip file.
const firstZippedKustomize = "v5.2.0"

// fromDownload fetches the official build and checks it against the published SHA-256.
func (in Installer) fromDownload(ctx context.Context, r Release, dest, scratch string) error {
	assetURL, checksumsURL := officialURLs(r, runtime.GOOS, runtime.GOARCH)
	name := path.Base(assetURL)
	asset, checksums := filepath.Join(scratch, name), filepath.Join(scratch, "checksums")
	in.logf("%s: downloading %s", r, assetURL)
	if err := in.download(ctx, checksumsURL, checksums); err != nil {
		return err
	}
	want, err := publishedChecksum(checksums, name)
	if err != nil {
		return err
	}
	if err := in.download(ctx, assetURL, asset); err != nil {
		return err
	}
	got, err := FileSHA256(asset)
	switch {
	case err != nil:
		return err
	case got != want:
		return fmt.Errorf("%s: checksum mismatch: published %s, downloaded %s", name, want, got)
	case strings.HasSuffix(name, ".tar.gz"):
		return extractTar(asset, executable(r.Tool), dest)
	case strings.HasSuffix(name, ".zip"):
		return extractZip(asset, executable(r.Tool), dest)
	}
	return os.Rename(asset, dest)
}

// publishedChecksum reads sha256sum's format, or a lone checksum.
func publishedChecksum(file, asset string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) == 1 || len(fields) == 2 && strings.TrimPrefix(fields[1], "*") == asset {
			return strings.ToLower(fields[0]), nil
		}
	}
	return "", fmt.Errorf("no checksum is published for %s", asset)
}

// stallTime ends a download during which nothing arrives.
const stallTime = time.Minute

func (in Installer) download(ctx context.Context, url, dest string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallTime, func() { cancel(fmt.Errorf("nothing arrived for %s", stallTime)) })
	defer stall.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", url, response.Status)
	}
	var received int64
	total := response.ContentLength
	reported := time.Now()
	err = writeExecutable(dest, io.TeeReader(response.Body, progressFunc(func(n int) {
		stall.Reset(stallTime)
		received += int64(n)
		if time.Since(reported) > 2*time.Second {
			reported = time.Now()
			in.logf("  %d of %d MB", received>>20, max(total, received)>>20)
		}
	})))
	if err != nil {
		return fmt.Errorf("%s: the download broke off: %w", url, err)
	}
	return nil
}

type progressFunc func(n int)

func (f progressFunc) Write(p []byte) (int, error) {
	f(len(p))
	return len(p), nil
}

// checkMember refuses a path that escapes its archive. Members are never written under their own
// names, but an archive that tries is not one to run anything from.
func checkMember(name string) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("the archive holds a path that escapes it: %q", name)
	}
	return nil
}

func extractTar(archive, program, dest string) error {
	f, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer f.Close()
	unzipped, err := gzip.NewReader(f)
	if err != nil {
		return err
	}
	outcome := errors.New("the archive holds no " + program)
	members := tar.NewReader(unzipped)
	for {
		member, err := members.Next()
		if errors.Is(err, io.EOF) {
			return outcome
		}
		if err == nil {
			err = checkMember(member.Name)
		}
		if err != nil {
			return err
		}
		if path.Base(member.Name) == program && member.Typeflag == tar.TypeReg {
			outcome = writeExecutable(dest, members)
		}
	}
}

func extractZip(archive, program, dest string) error {
	members, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer members.Close()
	outcome := errors.New("the archive holds no " + program)
	for _, member := range members.File {
		if err := checkMember(member.Name); err != nil {
			return err
		}
		if path.Base(member.Name) == program && member.Mode().IsRegular() {
			content, err := member.Open()
			if err != nil {
				return err
			}
			outcome = errors.Join(writeExecutable(dest, content), content.Close())
		}
	}
	return outcome
}
