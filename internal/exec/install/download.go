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
)

// errNotPublished says that a release's checksums list no build for a platform.
var errNotPublished = errors.New("no checksum is published")

func (in Installer) fromDownload(ctx context.Context, r Release, dest, scratch string) error {
	return in.downloadFor(ctx, r, runtime.GOOS, runtime.GOARCH, dest, scratch)
}

// downloadFor takes the amd64 build on arm64 if there is no other, as kustomize's own installer does:
// Rosetta, Windows and qemu run it.
func (in Installer) downloadFor(ctx context.Context, r Release, goos, goarch, dest, scratch string) error {
	err := in.downloadBuild(ctx, r, goos, goarch, dest, scratch)
	status, isStatus := errors.AsType[*statusError](err)
	missing := errors.Is(err, errNotPublished) || isStatus && status.code == http.StatusNotFound
	if !missing || goarch != "arm64" {
		return err
	}
	in.logf("%s: found no build for %s/arm64; trying the one for amd64, which needs emulation", r, goos)
	if fallbackErr := in.downloadBuild(ctx, r, goos, "amd64", dest, scratch); fallbackErr != nil {
		return fmt.Errorf("for arm64: %w\nfor amd64: %w", err, fallbackErr)
	}
	return nil
}

// downloadBuild fetches an official build and checks it against the published SHA-256.
func (in Installer) downloadBuild(ctx context.Context, r Release, goos, goarch, dest, scratch string) error {
	assetURL, checksumsURL := officialURLs(r, goos, goarch)
	name := path.Base(assetURL)
	asset, checksums := filepath.Join(scratch, name), filepath.Join(scratch, "checksums")
	in.logf("%s: downloading %s", r, assetURL)
	if err := in.Download(ctx, checksumsURL, checksums); err != nil {
		return err
	}
	want, err := publishedChecksum(checksums, name)
	if err != nil {
		return err
	}
	if err := in.Download(ctx, assetURL, asset); err != nil {
		return err
	}
	got, err := FileSHA256(asset)
	switch {
	case err != nil:
		return err
	case got != want:
		return fmt.Errorf("%s: checksum mismatch: published %s, downloaded %s", name, want, got)
	case strings.HasSuffix(name, ".tar.gz"):
		return extractTar(asset, r.Tool, dest)
	case strings.HasSuffix(name, ".zip"):
		return extractZip(asset, r.Tool, dest)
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
	return "", fmt.Errorf("%w for %s", errNotPublished, asset)
}

// checkMember refuses a path that escapes its archive. Members are never written under their own
// names, but an archive that tries is not one to run anything from.
func checkMember(name string) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("the archive holds a path that escapes it: %q", name)
	}
	return nil
}

// isProgram takes either name on any system: the Windows zips of kustomize v5.2 hold no .exe.
func isProgram(member, program string) bool {
	return strings.TrimSuffix(path.Base(member), ".exe") == program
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
		if isProgram(member.Name, program) && member.Typeflag == tar.TypeReg {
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
		if isProgram(member.Name, program) && member.Mode().IsRegular() {
			content, err := member.Open()
			if err != nil {
				return err
			}
			outcome = errors.Join(writeExecutable(dest, content), content.Close())
		}
	}
	return outcome
}
