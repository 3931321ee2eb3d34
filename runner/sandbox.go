package runner

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// RootMark stands for the directory of an input's files in errors and warnings, and in an input with AbsolutePaths.
const RootMark = kustomization.RootMark

// inSandbox writes the files to a private directory, asks the engine, and removes the directory.
func (r *Runner) inSandbox(ctx context.Context, engine engines.Engine, request engines.Request, in cases.Input) (engines.Response, error) {
	files, served := in.Split()
	files, err := withFunctions(files, in.Options.Functions)
	if err != nil {
		return engines.Response{}, err
	}
	for _, parent := range tempDirs(request, files) {
		request.Root, err = writePrivately(parent, files)
		if err == nil {
			break
		}
	}
	if err != nil {
		return engines.Response{}, err
	}
	private := filepath.Dir(request.Root)
	defer removeAll(private)
	if in.Options.AbsolutePaths {
		if files, request.Options, err = expandRootMarks(request.Root, files, in.Options); err != nil {
			return engines.Response{}, err
		}
	}
	env, stop, err := startStandIns(ctx, request.Root, in.Options, served)
	if err != nil {
		return engines.Response{}, err
	}
	defer stop()
	request.Env = env
	response, err := engine.Run(ctx, request)
	if err != nil {
		return engines.Response{}, err
	}
	if request.Operation.ChangesFiles() && response.Status == engines.OK {
		if response.Output, err = changedFiles(files, request.Root); err != nil {
			return engines.Response{}, err
		}
	}
	marks := []string{request.Root, RootMark, private, "<tmp>"}
	if request.Helm != "" {
		marks = append(marks, request.Helm, "helm")
	}
	if in.Options.Served != nil {
		marks = append(marks, r.git.path, "git")
	}
	for _, field := range []*string{&response.Output, &response.Error, &response.Warnings} {
		for i := 0; i < len(marks); i += 2 {
			*field = strings.ReplaceAll(*field, marks[i], marks[i+1])
		}
	}
	return response, nil
}

// writePrivately returns the root of the files, which is the only entry of a new private directory.
func writePrivately(parent string, files cases.Tree) (string, error) {
	if dir, err := tree.DiskPath(parent); err == nil { // the paths in kustomize's errors have their links resolved
		parent = tree.HostPath(dir)
	}
	private, err := os.MkdirTemp(parent, "kustcheck-")
	if err != nil {
		return "", fmt.Errorf("no private directory for a build: %w", err)
	}
	root := filepath.Join(private, "case")
	err = os.Mkdir(root, 0o777)
	if err == nil {
		err = files.Write(root)
	}
	if err != nil {
		removeAll(private)
		return "", fmt.Errorf("writing a build's files: %w", err)
	}
	return root, nil
}

// tempDirs lists where to try. On a disk, a small build's files cost as much as the build, so they go
// to memory. That is often small and noexec, which rules out builds that download or run programs.
func tempDirs(request engines.Request, files cases.Tree) []string {
	const memory, small = "/dev/shm", 64 << 10
	needsDisk := request.AllowRemote || request.Options.Helm || request.Options.Plugins
	if runtime.GOOS != "linux" || os.Getenv("TMPDIR") != "" || needsDisk || files.Size() > small {
		return []string{os.TempDir()}
	}
	return []string{memory, os.TempDir()}
}

// removeAll also removes directories that the engine made read-only.
func removeAll(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}

// changedFiles lists the files under root that differ from before. A deleted file shows as empty.
func changedFiles(before cases.Tree, root string) (string, error) {
	after, err := tree.ReadRegular(root)
	if err != nil {
		return "", err
	}
	for name, f := range before {
		if _, kept := after[name]; !kept && f.Symlink == "" && !f.Directory {
			after[name] = cases.File{}
		}
	}
	var changed txtar.Archive
	for _, name := range after.Paths() {
		if old, existed := before[name]; !existed || !bytes.Equal(old.Data, after[name].Data) {
			changed.Files = append(changed.Files, txtar.File{Name: name, Data: after[name].Data})
		}
	}
	return string(txtar.Format(&changed)), nil
}
