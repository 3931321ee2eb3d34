package pull

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/exec/git"
	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
)

func file(remote remotes.Remote) fetcher {
	return func(ctx context.Context, pin remotes.Pin, dest string) (remotes.Pin, error) {
		err := install.Installer{}.Download(ctx, remote.Address, dest)
		if err == nil && remote.Base && pin.SHA256 == "" {
			err = checkManifests(dest)
		}
		if err != nil {
			return pin, err
		}
		pin.SHA256, err = install.FileSHA256(dest)
		return pin, errors.Join(err, os.Chmod(dest, 0o666))
	}
}

// checkManifests tells a file from the web page of a repository, or of a login.
func checkManifests(name string) error {
	data, err := text.ReadFile(name)
	if err != nil {
		return err
	}
	docs, err := manifest.ParseObjects("it", data)
	if err != nil || slices.ContainsFunc(docs, func(doc any) bool { return manifest.Text(doc, "kind") == "" }) {
		return errors.New("what it gives is no Kubernetes manifest")
	}
	return nil
}

func clone(repository remotes.Repository) fetcher {
	return func(ctx context.Context, pin remotes.Pin, dest string) (_ remotes.Pin, err error) {
		if err := os.Mkdir(dest, 0o777); err != nil {
			return pin, err
		}
		fetch := git.Fetch{URL: repository.URL, Ref: repository.Ref, Commit: pin.Commit, NoSubmodules: repository.NoSubmodules}
		if pin.Commit, err = fetch.Into(ctx, dest); err != nil {
			return pin, err
		}
		return pin, removeEscapes(dest)
	}
}

// removeEscapes deletes the links that lead out of a directory. In a copy, they would lead to the user's files.
func removeEscapes(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // only read
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink == 0 {
			return err
		}
		if _, err := root.Stat(name); err != nil {
			return root.Remove(name)
		}
		return nil
	})
}

// helmFinder returns a function that gives the path of a helm, and installs one if there is none.
func helmFinder(console *job.Console) func(context.Context) (string, error) {
	var once sync.Once
	var program install.Program
	var err error
	return func(ctx context.Context) (string, error) {
		once.Do(func() {
			if found := install.Helms(ctx); len(found) > 0 {
				program.Path = found[0].Path
				return
			}
			program, err = install.Installer{Log: console.Stderr}.Release(ctx, install.PinnedHelms()[0])
		})
		return program.Path, err
	}
}

// chart pulls with the user's own settings for helm, which hold the logins to registries.
func (p *puller) chart(remote remotes.Remote) fetcher {
	return func(ctx context.Context, pin remotes.Pin, dest string) (remotes.Pin, error) {
		helm, err := p.helm(ctx)
		if err != nil {
			return pin, err
		}
		scratch := filepath.Dir(dest)
		args := []string{"pull", "--destination=" + scratch, "--version=" + cmp.Or(pin.Resolved, remote.Version)}
		if strings.HasPrefix(remote.Address, "oci://") {
			args = append(args, "--", strings.TrimSuffix(remote.Address, "/")+"/"+remote.Chart)
		} else {
			args = append(args, "--repo="+remote.Address, "--", remote.Chart)
		}
		if _, err := proc.RunTool(ctx, proc.Command{Path: helm, Args: args, Dir: scratch, Env: os.Environ()}); err != nil {
			return pin, err
		}
		archives, err := os.ReadDir(scratch)
		if err != nil || len(archives) != 1 {
			return pin, errors.Join(err, errors.New("helm gave no archive"))
		}
		archive := filepath.Join(scratch, archives[0].Name())
		if pin.SHA256, err = install.FileSHA256(archive); err != nil {
			return pin, err
		}
		files, err := unpack(archive)
		if err != nil {
			return pin, fmt.Errorf("its archive: %w", err)
		}
		about, _ := manifest.Parse("Chart.yaml", files["Chart.yaml"].Data) // helm reports a bad one when it inflates the chart
		pin.Resolved = manifest.Text(append(about, nil)[0], "version")
		return pin, errors.Join(os.Mkdir(dest, 0o777), files.Write(dest))
	}
}

// unpack returns the regular files of a chart's archive, without the directory that holds them all.
func unpack(archive string) (tree.Tree, error) {
	packed, err := os.Open(archive)
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	unzipped, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	files := tree.Tree{}
	entries := tar.NewReader(io.LimitReader(unzipped, text.MaxFileSize))
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files, files.Check()
		}
		if err != nil {
			return nil, err
		}
		if _, name, inside := strings.Cut(path.Clean(header.Name), "/"); inside && header.Typeflag == tar.TypeReg {
			data, err := io.ReadAll(entries)
			if err != nil {
				return nil, err
			}
			files[name] = tree.File{Data: data}
		}
	}
}
