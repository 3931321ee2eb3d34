package install

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

var condaPackages = map[string]string{Kustomize: "kustomize", Kubectl: "kubernetes-client", Helm: "kubernetes-helm"}

// fromConda has the user's conda client fetch the package, so that its mirrors and credentials
// apply. The client checks the package against the channel's SHA-256.
func (in Installer) fromConda(ctx context.Context, r Release, dest, scratch string) error {
	client := ""
	for _, name := range []string{"conda", "mamba", "micromamba"} { // the last is the quickest
		if _, err := exec.LookPath(name); err == nil {
			client = name
		}
	}
	if client == "" {
		return errors.New("none of micromamba, mamba and conda is on the PATH")
	}
	in.logf("%s: fetching from conda-forge with %s", r, client)
	prefix := filepath.Join(scratch, "env")
	private := []string{
		"MAMBA_ROOT_PREFIX=" + filepath.Join(scratch, "root"), "CONDA_PKGS_DIRS=" + filepath.Join(scratch, "pkgs"),
		"CONDA_REGISTER_ENVS=false", "MAMBA_REGISTER_ENVS=false",
	}
	// With --quiet, micromamba would not say why it failed.
	if _, err := runTool(ctx, scratch, private, client, "create", "--yes", "--no-deps", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", condaPackages[r.Tool]+"=="+r.bareVersion()); err != nil {
		return err
	}
	for _, dir := range []string{"bin", "Library/bin"} {
		if f, err := os.Open(filepath.Join(prefix, dir, executable(r.Tool))); err == nil {
			defer f.Close()
			return writeExecutable(dest, f)
		}
	}
	return errors.New("the package holds no " + r.Tool)
}

// maxProgramSize is ten times the largest kubectl.
const maxProgramSize = 600 << 20

var errTooLarge = errors.New("the file is larger than any release")

func writeExecutable(dest string, r io.Reader) error {
	f, err := os.OpenFile(dest, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o777)
	if err != nil {
		return err
	}
	n, err := io.Copy(f, io.LimitReader(r, maxProgramSize+1))
	if err == nil && n > maxProgramSize {
		err = errTooLarge
	}
	return errors.Join(err, f.Sync(), f.Close())
}
